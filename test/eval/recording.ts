// Replies by prompt: taken down from any model, and played back for the golden tier.
import { createHash } from 'node:crypto';
import { addUsage, NO_USAGE, type Usage } from '../../src/core/budget';
import { BureauError, messageOf, type Cause } from '../../src/core/errors';
import type { Meter, ModelRequest, Models } from '../../src/core/ports';

export interface Recorded {
  /** The hash of the prompt. */
  prompt: string;
  role: string;
  model: string;
  /** A model's failure is part of its record. */
  outcome: { reply: unknown } | { kind: Cause; message: string };
  usage: Usage;
  ms: number;
}

export interface Recording {
  /** The model and window of each role, since prompts are sized to fit. */
  roles: Record<string, { name: string; window: number }>;
  calls: Recorded[];
}

function hashOf({ system, user }: ModelRequest<unknown>) {
  return createHash('sha256').update(`${system}\0${user}`).digest('hex').slice(0, 16);
}

export function recorder(models: Models, recording: Recording): Models {
  const describe: Models['describe'] = async (role, preferred) =>
    (recording.roles[role] = await models.describe(role, preferred));
  return {
    describe,
    async ask(request) {
      const { name } = await describe(request.role, request.preferred);
      let usage = NO_USAGE;
      const meter: Meter = {
        async reserve(most) {
          const settle = await request.meter.reserve(most);
          return (model, spent) => {
            usage = addUsage(usage, spent);
            settle(model, spent);
          };
        },
      };
      const startedAt = performance.now();
      const note = (model: string, outcome: Recorded['outcome']) => {
        const [prompt, ms] = [hashOf(request), Math.round(performance.now() - startedAt)];
        recording.calls.push({ prompt, role: request.role, model, outcome, usage, ms });
      };
      try {
        const answer = await models.ask({ ...request, meter });
        note(answer.model, { reply: answer.reply });
        return answer;
      } catch (error) {
        const kind = error instanceof BureauError ? error.kind : 'model';
        note(name, { kind, message: messageOf(error) });
        throw error;
      }
    },
  };
}

/** A team may carry on past a failed call, so a miss is noted in `unrecorded` as well as thrown. */
export function player(golden: Recording, played: Recording, unrecorded: string[]): Models {
  const unplayed = [...golden.calls];
  const miss = (role: string): never => {
    unrecorded.push(role);
    throw new BureauError('setup', `The prompt of the ${role} was not recorded.`);
  };
  return {
    describe: async (role) => golden.roles[role] ?? miss(role),
    async ask(request) {
      const index = unplayed.findIndex(({ prompt }) => prompt === hashOf(request));
      if (index < 0) miss(request.role);
      const [call] = unplayed.splice(index, 1);
      played.calls.push(call);
      (await request.meter.reserve(call.usage))(call.model, call.usage);
      if ('kind' in call.outcome) throw new BureauError(call.outcome.kind, call.outcome.message);
      const { success, data } = request.schema.safeParse(call.outcome.reply);
      return success ? { reply: data, model: call.model } : miss(request.role);
    },
  };
}
