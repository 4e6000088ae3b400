import { retrospectOf } from '../../core/lessons';
import { isAtRest, isRunning, type Blocked, type Ticket } from '../../core/ticket';
import { clip, clipDraft, first, last, LIMITS } from './limits';
import { labelOf, stageNameOf } from './names';
import { exhibitsOf, proposalOf } from './product';
import { evidenceRow, researchOf } from './research';
import { reviewOf } from './review';
import { traceOf } from './trace';
import type { Edge, Fields, SteerRow, View } from './view';

/** What is known of a run but not journalled, by step. */
export interface Live {
  drafts: ReadonlyMap<string, string>;
  waits: ReadonlyMap<string, string>;
  owned: boolean;
}

export function project(ticket: Ticket, live: Live): View {
  const { id, objective, constraints, status, blocked, outcome, usage, budget, grants } = ticket;
  const running = isRunning(ticket);
  // An interrupted ticket still has open steps, but nothing is working on them.
  const working = ticket.steps.filter(({ state }) => running && state === 'open');
  const steps = traceOf(ticket, live.waits);
  const fields: Fields = {
    id,
    objective,
    constraints,
    status,
    blocked: blocked && { ...blocked, message: explanationOf(blocked) },
    outcome,
    usage,
    running,
    atRest: isAtRest(ticket),
    closed: blocked?.reason === 'cancelled' || blocked?.reason === 'damaged',
    team: ticket.team?.name ?? null,
    target: ticket.team?.target ?? null,
    elsewhere: running && !live.owned,
    teaches: status === 'confirmed' && retrospectOf(ticket).length > 0,
    earlierSteps: ticket.steps.length - steps.length,
    gaps: first(ticket.gaps, (gap) => clip(gap, LIMITS.prose)),
    steers: steersOf(ticket),
    allowance: {
      calls: budget.calls * grants,
      tokens: budget.tokens * grants,
      cost: budget.cost * grants,
    },
    evidence: first(ticket.evidence, (item) => ({ ...evidenceRow(item), id: item.id })),
    research: researchOf(ticket),
    exhibits: exhibitsOf(ticket),
    ...journeyOf(ticket),
    ...arbitrationOf(ticket),
    ...reviewOf(ticket),
    ...proposalOf(ticket),
  };
  const streams: View['streams'] = {};
  for (const step of working) {
    const text = live.drafts.get(step.id);
    if (text) streams[step.id] = clipDraft(text);
  }
  return { fields, steps, streams };
}

/** These messages go on to list the gaps or the sides, which the panel shows in its own way. */
function explanationOf({ reason, message }: Blocked): string {
  const isListed = reason === 'no_evidence' || reason === 'conflict';
  return clip(isListed ? message.split('\n')[0]! : message, LIMITS.prose);
}

function journeyOf({ path, visits }: Ticket): Pick<Fields, 'path' | 'taken' | 'reworks'> {
  const taken: Fields['taken'] = {};
  for (let index = 1; index < path.length; index++) {
    const edge: Edge = `${path[index - 1]!}>${path[index]!}`;
    taken[edge] = (taken[edge] ?? 0) + 1;
  }
  const reworks = visits.filter(({ why }) => why === 'rework').length;
  return { path: last(path, LIMITS.path), taken, reworks };
}

function steersOf(ticket: Ticket): Fields['steers'] {
  const { items, more } = last(ticket.steers, LIMITS.steers);
  const rows = items.map(({ text, note, step: id }): SteerRow => {
    const said = { text: clip(text, LIMITS.prose), ...(note && { note }) };
    const step = id === null ? undefined : ticket.steps.findLast((each) => each.id === id);
    if (!step) return { ...said, takenBy: null };
    const takenBy = {
      id: step.id,
      role: step.receiver,
      label: labelOf(ticket, step),
      stage: stageNameOf(ticket, step),
      isBranch: step.task.type === 'search' && step.state !== 'withdrawn',
    };
    return { ...said, takenBy };
  });
  return { items: rows, more };
}

function arbitrationOf({
  blocked,
  disputes,
  rulings,
}: Ticket): Pick<Fields, 'dispute' | 'rulings'> {
  const dispute = blocked?.reason === 'conflict' ? disputes[0] : undefined;
  return {
    dispute: dispute
      ? {
          about: clip(dispute.about),
          sides: dispute.sides.map(({ role, value }) => ({
            role,
            value: clip(value, LIMITS.prose),
          })),
          waiting: disputes.length - 1,
        }
      : null,
    rulings: first(rulings, ({ rule, text }) => ({ rule, text: clip(text, LIMITS.prose) })),
  };
}
