import type { Step } from '../../core/step';
import { isRunning, type Ticket } from '../../core/ticket';
import { clip, LIMITS } from './limits';
import { labelOf, stageNameOf } from './names';
import type { StepRow } from './view';

export function traceOf(ticket: Ticket, waits: ReadonlyMap<string, string>): StepRow[] {
  return shownSteps(ticket.steps).map((step) => {
    const { id, state, startedAt, endedAt, models, visit, usage } = step;
    return {
      id,
      state,
      startedAt,
      endedAt,
      models,
      visit,
      usage,
      role: step.receiver,
      task: step.task.type,
      label: labelOf(ticket, step),
      stage: stageNameOf(ticket, step),
      waiting: (state === 'open' && isRunning(ticket) && waits.get(id)) || null,
      failure: step.failure && clip(step.failure.message, LIMITS.prose),
      ...callsOf(step),
    };
  });
}

/** The latest steps, except that one still open is never pushed out by one that has ended. */
function shownSteps(steps: Step[]): Step[] {
  if (steps.length <= LIMITS.rows) return steps;
  const shown = new Set(steps.filter(({ state }) => state === 'open').slice(0, LIMITS.rows));
  for (let index = steps.length - 1; shown.size < LIMITS.rows; index--) shown.add(steps[index]!);
  return steps.filter((step) => shown.has(step));
}

function callsOf({
  attempts,
  exchanges,
}: Step): Pick<StepRow, 'busy' | 'exchanges' | 'cacheHits' | 'retries'> {
  const busy: StepRow['busy'] = [];
  for (const { sentAt, ms } of attempts.toSorted((a, b) => a.sentAt - b.sentAt)) {
    const previous = busy.at(-1);
    // Calls that overlap count once, so that model time never exceeds the step's own.
    if (previous && sentAt <= previous[1]) previous[1] = Math.max(previous[1], sentAt + ms);
    else busy.push([sentAt, sentAt + ms]);
  }
  const cacheHits = exchanges.filter(({ cached }) => cached).length;
  // Exchanges are journalled when the step ends. Until then, a second call may be no retry.
  const retries = exchanges.length > 0 ? attempts.length - (exchanges.length - cacheHits) : 0;
  return { busy, exchanges: exchanges.length, cacheHits, retries: Math.max(0, retries) };
}
