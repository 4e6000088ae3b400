import { t } from '@vscode/l10n';
import { BureauError, type Cause } from '../core/errors';
import type { ModelRequest, Models } from '../core/ports';
import { Fault } from './fault';
import type { Model } from './model';
import { ASSUMED_WINDOW } from './window';

/** A role's first choice, then the user's fallbacks. Throws a `setup` error when there is none. */
export type Lineup = (role: string, preferred?: string) => [Model, ...Model[]];

export function createModels(lineup: Lineup): Models {
  return {
    async describe(role, preferred) {
      const [first] = lineup(role, preferred);
      // Why a server cannot be asked is for the call to report, which may also have a fallback.
      const profile = await first.profile().catch(() => ({ window: ASSUMED_WINDOW }));
      return { name: first.backend.name, window: profile.window };
    },
    ask: async (request) => climb(lineup(request.role, request.preferred), request),
  };
}

async function climb<T>(
  models: Model[],
  request: ModelRequest<T>,
): Promise<{ reply: T; model: string }> {
  const faults: Fault[] = [];
  const story: string[] = [];
  for (const model of models) {
    const { name, endpoint } = model.backend;
    if (story.length > 0) {
      request.onText?.('');
      request.onWait?.(t`Falling back to ${name}. ${story.at(-1)!}`);
    }
    try {
      return { reply: await model.ask(request), model: name };
    } catch (error) {
      request.signal.throwIfAborted();
      if (!(error instanceof Fault)) throw error;
      faults.push(error);
      story.push(t`${name} at ${endpoint}: ${error.message}`);
      // The first choice is working: it needs a smaller prompt, not a substitute.
      if (error.kind === 'overflow' && model === models[0]) break;
    }
  }
  throw new BureauError(causeOf(faults), story.join('\n'));
}

function causeOf(faults: Fault[]): Cause {
  if (faults.some(({ kind }) => kind === 'overflow')) return 'overflow';
  return faults.every(({ kind }) => kind === 'setup' || kind === 'unreachable') ? 'setup' : 'model';
}
