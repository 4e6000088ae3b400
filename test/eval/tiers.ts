// Where replies come from. A run uses one tier, and its report names it.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { modelsFromEnvironment } from '../../src/cli/environment';
import { BureauError } from '../../src/core/errors';
import { writeFiles } from '../support/desk';
import { startEndpoint } from '../support/endpoint';
import { SINGLE_ROLE } from './contenders';
import { player, recorder, type Recording } from './recording';
import { blankRun, play, type Entry, type Run } from './run';
import { SCRIPTS } from './scripts';

export interface Tier {
  name: 'scripted' | 'golden' | 'live';
  /** Whose replies these are. */
  source: string;
  run(entry: Entry): Promise<Run>;
  /** What makes the command fail. A real model's weak work is a result, not a regression. */
  regressions(run: Run): string[];
}

/** It goes through the real client and a loopback endpoint. */
export const scripted: Tier = {
  name: 'scripted',
  source: 'model-written scripts, which say nothing of quality',
  async run(entry) {
    const { team, single } = SCRIPTS[entry.task.name];
    const alone = () => single(entry.task);
    const endpoint = await startEndpoint(
      entry.contender === 'team' ? team : { composer: alone, reviewer: alone },
    );
    const env = { OPENAI_BASE_URL: endpoint.url, OPENAI_API_KEY: 'x', BUREAU_MODEL: 'scripted' };
    const run = blankRun(entry);
    await play(run, recorder(modelsFromEnvironment(env), run.recording));
    await endpoint.close();
    return run;
  },
  regressions({ task, contender, unmet, reworks, citations, recording }) {
    const expected = contender === 'team' ? SCRIPTS[task.name] : { reworks: 0, mostCalls: 1 };
    const calls = recording.calls.length;
    return [
      ...unmet,
      ...(reworks === expected.reworks ? [] : [`${reworks} reworks, not ${expected.reworks}`]),
      ...(calls <= expected.mostCalls ? [] : [`${calls} calls, over ${expected.mostCalls}`]),
      ...(citations.cited === citations.claims ? [] : ['a figure lost its citation']),
    ];
  },
};

export async function live(): Promise<Tier> {
  const models = modelsFromEnvironment(process.env);
  const { name } = await models.describe(SINGLE_ROLE);
  return {
    name: 'live',
    source: name,
    run(entry) {
      const run = blankRun(entry);
      return play(run, recorder(models, run.recording));
    },
    regressions: ({ recording }) =>
      recording.calls.flatMap(({ outcome }) =>
        'kind' in outcome && outcome.kind === 'setup' ? outcome.message : [],
      ),
  };
}

interface GoldenSet {
  version: 1;
  note: string;
  model: string;
  recordedOn: string;
  runs: Record<string, Recording & { isComplete: boolean }>;
}

const GOLDEN = join(__dirname, 'golden');
const keyOf = ({ task, contender }: Entry) => `${task.name} ${contender}`;

export async function saveGolden(name: string, model: string, runs: Run[]) {
  const set: GoldenSet = {
    version: 1,
    note: 'Model-written replies, recorded by the live tier.',
    model,
    recordedOn: new Date().toISOString().slice(0, 10),
    runs: Object.fromEntries(
      runs.map((run) => [keyOf(run), { isComplete: run.unmet.length === 0, ...run.recording }]),
    ),
  };
  // Laid out as the lint expects, so that it can be committed as it is.
  const { format, resolveConfig } = await import('prettier');
  const options = { ...(await resolveConfig(__filename)), parser: 'json' };
  writeFiles(GOLDEN, { [`${name}.json`]: await format(JSON.stringify(set), options) });
}

export function golden(name: string): Tier {
  const file = join(GOLDEN, `${name}.json`);
  if (!existsSync(file))
    throw new BureauError('usage', `There is no ${file}. Record it with --live --record ${name}.`);
  const set = JSON.parse(readFileSync(file, 'utf8')) as GoldenSet;
  return {
    name: 'golden',
    source: `${set.model}, recorded on ${set.recordedOn}`,
    run(entry) {
      const run = blankRun(entry);
      const recorded = set.runs[keyOf(entry)] ?? { roles: {}, calls: [] };
      return play(run, player(recorded, run.recording, run.unrecorded));
    },
    regressions(run) {
      if (run.unrecorded.length > 0) return ['unrecorded: record the set again'];
      return set.runs[keyOf(run)]?.isComplete ? run.unmet : [];
    },
  };
}
