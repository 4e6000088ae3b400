// One contender's attempt at one task, and how it is judged.
import { messageOf } from '../../src/core/errors';
import type { Models } from '../../src/core/ports';
import { citationsIn } from './citations';
import { CONTENDERS, type Work } from './contenders';
import type { Recording } from './recording';
import type { Task } from './tasks';

export interface Entry {
  task: Task;
  contender: keyof typeof CONTENDERS;
}

export interface Run extends Entry, Work {
  /** The constraints that the result misses, or why there is no result. */
  unmet: string[];
  /** The roles whose prompts the golden set lacks. A run with any is not judged. */
  unrecorded: string[];
  citations: { claims: number; cited: number };
  recording: Recording;
  ms: number;
}

export function blankRun(entry: Entry): Run {
  return {
    ...entry,
    text: '',
    faults: [],
    steps: 0,
    reworks: 0,
    unmet: [],
    unrecorded: [],
    citations: { claims: 0, cited: 0 },
    recording: { roles: {}, calls: [] },
    ms: 0,
  };
}

export async function play(run: Run, models: Models): Promise<Run> {
  const { task, contender } = run;
  const startedAt = performance.now();
  const work = await CONTENDERS[contender](task, models).catch((error) => ({
    stopped: messageOf(error),
  }));
  Object.assign(run, work, { ms: performance.now() - startedAt });
  const missed = Object.entries(task.judge(run)).flatMap(([name, isMet]) => (isMet ? [] : name));
  run.unmet = run.stopped === undefined ? missed : [`stopped: ${run.stopped}`];
  if (task.isCited) run.citations = citationsIn(run.text, task.sources);
  return run;
}
