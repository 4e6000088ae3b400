import { addUsage, NO_USAGE } from './budget';
import type { Event } from './event';
import type { Assignment, Step } from './step';

type StepEvent = Exclude<
  Extract<Event, { step: string } | { steps: unknown }>,
  { type: 'steer_taken' }
>;

/** Changes the list in place, but never a step that is in it. Steps are numbered in order, from `s1`. */
export function applyToSteps(steps: Step[], event: StepEvent, at: number): void {
  if (event.type === 'assigned') {
    for (const assignment of event.steps) steps.push(openStep(assignment, at));
    return;
  }
  for (const id of event.type === 'withdrawn' ? event.steps : [event.step]) {
    const index = Number(id.slice(1)) - 1;
    const step = steps[index];
    if (step) steps[index] = { ...step, ...changeOf(step, event, at) };
  }
}

function openStep(
  { id, parent, sender, receiver, visit, task, label }: Assignment,
  at: number,
): Step {
  // Written out, since spreading several objects into one is slow enough to show in a long journal.
  return {
    id,
    parent,
    sender,
    receiver,
    visit,
    task,
    label,
    state: 'open',
    startedAt: at,
    endedAt: null,
    result: null,
    failure: null,
    usage: NO_USAGE,
    models: [],
    attempts: [],
    exchanges: [],
    searches: [],
    claims: [],
  };
}

function changeOf(
  step: Step,
  event: Exclude<StepEvent, { type: 'assigned' }>,
  at: number,
): Partial<Step> {
  const endedAt = step.endedAt ?? at;
  switch (event.type) {
    case 'spent':
      return {
        usage: addUsage(step.usage, event.attempt.usage),
        attempts: [...step.attempts, event.attempt],
      };
    case 'exchanged':
      return { exchanges: event.exchanges };
    case 'searched':
      return { searches: [...step.searches, event.call] };
    case 'claimed':
      return { claims: event.passages };
    case 'finished':
      return { state: 'done', endedAt, result: event.result, models: event.models };
    case 'failed':
      return { state: 'failed', endedAt, failure: event.failure };
    case 'withdrawn':
      return { state: 'withdrawn', endedAt };
    case 'dropped':
      return { state: 'dropped', endedAt, result: null, failure: null };
    case 'replanned':
      return { result: { type: 'plan', questions: event.questions } };
  }
}
