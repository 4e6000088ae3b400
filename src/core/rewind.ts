import { t } from '@vscode/l10n';
import { inTurn } from './apply';
import { moveTo, stageOf, statusAt } from './course';
import type { Event } from './event';
import { assign, missingJobs } from './mediator';
import { hunksOf } from './proposal';
import { refuse } from './refusal';
import type { Step } from './step';
import type { Ticket } from './ticket';

// Going back to the checkpoint that each visit keeps.

export function withdraw(steps: Step[]): Event[] {
  const ids = steps.filter(({ state }) => state !== 'withdrawn').map(({ id }) => id);
  return ids.length > 0 ? [{ type: 'withdrawn', steps: ids }] : [];
}

export function rerun(ticket: Ticket, id: string): Event[] {
  const step = ticket.steps.find(
    (candidate) => candidate.id === id && candidate.state !== 'withdrawn',
  );
  if (!step) refuse(t`Ticket ${ticket.id} has no step ${id} to run again.`);
  if (step.visit < 0) {
    refuse(
      t`Ticket ${ticket.id} keeps the team that it was given. Start a new ticket to pick another.`,
    );
  }
  const descendants = new Set([id]);
  for (const other of ticket.steps) {
    if (other.parent && descendants.has(other.parent)) descendants.add(other.id);
  }
  const undone = ticket.steps.filter(
    (other) =>
      other.visit > step.visit ||
      descendants.has(other.id) ||
      (other.visit === step.visit && (other.state === 'open' || other.state === 'failed')),
  );
  return inTurn(
    ticket,
    () => rewind(ticket, step.visit, undone),
    (now) => {
      const jobs = missingJobs(now);
      return jobs.length > 0 ? assign(now, jobs, 'user') : [];
    },
  );
}

/** Research is kept when only the constraints change, unless they were part of its evidence. */
export function change(ticket: Ticket, objective: string, constraints: string[]): Event[] {
  const keepsResearch =
    objective === ticket.objective && stageOf(ticket, ticket.visits[0])?.roles.length !== 0;
  const first = ticket.visits.findIndex(
    (visit) => !keepsResearch || stageOf(ticket, visit)!.kind !== 'research',
  );
  const changed: Event = { type: 'changed', objective, constraints };
  if (first < 0) return [changed];
  const undone = ticket.steps.filter(({ visit }) => visit >= first);
  return [changed, ...rewind(ticket, first, undone)];
}

function rewind(ticket: Ticket, index: number, undone: Step[]): Event[] {
  const visit = ticket.visits[index]!;
  const accepted = ({ proposal }: Pick<Ticket, 'proposal'>): number =>
    hunksOf(proposal).filter(({ status }) => status === 'accepted').length;
  if (accepted(ticket) !== accepted(visit.checkpoint)) {
    refuse(
      t`Ticket ${ticket.id} has hunks that were accepted since then. Ask a follow-up instead.`,
    );
  }
  return [
    ...withdraw(undone),
    { type: 'rewound', visit: index },
    ...moveTo(ticket.status, statusAt(ticket, stageOf(ticket, visit))),
  ];
}
