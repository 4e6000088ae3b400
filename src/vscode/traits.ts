// What can be done with a ticket, in the words that the `when` clauses of `package.json` test for.
import { researchTree } from '../core/graph';
import { hunksOf } from '../core/proposal';
import { isRunning, type Ticket } from '../core/ticket';
import { isCancellable, isDecidable, isResumable } from './summary';

export const TRAITS = {
  running: isRunning,
  stopped: (ticket) => !isRunning(ticket),
  steerable: ({ outcome }) => outcome !== 'cancelled',
  resumable: isResumable,
  cancellable: isCancellable,
  decidable: isDecidable,
  accepted: ({ proposal }) => hunksOf(proposal).some(({ status }) => status === 'accepted'),
  atPlan: ({ blocked }) => blocked?.checkpoint === 'plan',
  atBrief: ({ blocked }) => blocked?.checkpoint === 'brief',
  briefed: ({ evidence, gaps }) => evidence.length + gaps.length > 0,
  researched: (ticket) => researchTree(ticket).length > 0,
  reviewed: ({ reports }) => reports.length > 0,
} satisfies Record<string, (ticket: Ticket) => boolean>;
