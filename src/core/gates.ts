import { t } from '@vscode/l10n';
import { count } from '../text/count';
import type { Dispute } from './arbitration';
import { addUsage, grantsFor, NO_USAGE } from './budget';
import type { Event } from './event';
import type { Failure } from './step';
import type { Blocked, Checkpoint, Choice, Ticket } from './ticket';

// Every way in which a ticket waits for the user, with the choices that it offers.

function blocked(
  reason: Blocked['reason'],
  message: string,
  labels: Partial<Record<Choice, string>>,
): Blocked {
  const choices = Object.entries(labels).map(([id, label]) => ({ id: id as Choice, label }));
  return { reason, message, choices };
}

const cancel = t`Cancel Ticket`;

export const PAUSED = blocked('paused', t`Paused. Finished steps are kept.`, {
  resume: t`Resume`,
  cancel,
});

export function interrupted(
  cause = t`The window or terminal that ran this ticket stopped.`,
): Blocked {
  return blocked('interrupted', `${cause} ` + t`Finished steps are kept.`, {
    resume: t`Resume`,
    cancel,
  });
}

export const CANCELLED = blocked('cancelled', t`Cancelled.`, {});

export function damaged(message: string): Blocked {
  return blocked('damaged', message, {});
}

export function failed({ kind, message, setting }: Failure, canProceed: boolean): Blocked {
  const isModelAtFault = !setting && ['setup', 'model', 'overflow'].includes(kind);
  const labels = {
    resume: t`Retry`,
    ...(isModelAtFault && { 'choose-model': t`Choose Model` }),
    ...(canProceed && { proceed: t`Go On Without It` }),
    cancel,
  };
  return { ...blocked('failed', message, labels), ...(setting && { setting }) };
}

/** Resuming adds the budget as many times as the largest of the refused calls needs. */
export function outOfBudget(
  { usage, budget, grants }: Ticket,
  refusal: string,
  failures: Failure[],
): Blocked {
  const needs = failures.map(({ refused = NO_USAGE }) =>
    grantsFor(addUsage(usage, refused), budget),
  );
  const times = Math.max(grants + 1, ...needs) - grants;
  const [calls, tokens] = [
    count(budget.calls * times, 'call'),
    count(budget.tokens * times, 'token'),
  ];
  const cost = `$${(budget.cost * times).toFixed(2)}`;
  const message = `${refusal} ` + t`Going on adds ${calls}, ${tokens} and ${cost} to it.`;
  if (times === 1) {
    return blocked('budget', message, { resume: t`Add the Budget Again`, cancel });
  }
  const resume = t`Add the Budget ${times} Times`;
  return { ...blocked('budget', message, { resume, cancel }), times };
}

export function outOfSearches(message: string, open: string[]): Blocked {
  const lines = [
    `${message} ` + t`These questions are still open:`,
    ...open.map((question) => `- ${question}`),
  ];
  return blocked('research_budget', lines.join('\n'), {
    resume: t`Add the Budget Again`,
    proceed: t`Go On with What Is Known`,
    cancel,
  });
}

export function atCheckpoint(checkpoint: Checkpoint, stage: string): Blocked {
  const messages = {
    plan: t`The plan is ready. You can edit its branches and outline before the research starts.`,
    critique: t`The critique has found weak spots, and would add branches for them.`,
    brief: t`The brief is ready. You can strike evidence, or add facts, before the writing starts.`,
    stage: t`The stage “${stage}” waits for your approval.`,
  };
  const labels = {
    resume: t`Continue`,
    ...(checkpoint === 'critique' && { proceed: t`Skip Them` }),
    steer: t`Steer`,
    cancel,
  };
  return { ...blocked('checkpoint', messages[checkpoint], labels), checkpoint };
}

export function inConflict({ about, sides }: Dispute): Blocked {
  const lines = [
    t`Two roles of equal weight disagree about ${about}:`,
    ...sides.map(({ role, value }, index) => `${index + 1}. ${value} (${role})`),
  ];
  return blocked('conflict', lines.join('\n'), { settle: t`Decide`, cancel });
}

export function noEvidence(gaps: string[]): Blocked {
  const message = [
    t`Nothing in the sources answers this, so no report was written.`,
    ...gaps.map((gap) => `- ${gap}`),
  ];
  return blocked('no_evidence', message.join('\n'), {
    steer: t`Say Where to Look`,
    resume: t`Search Again`,
    proceed: t`Draft with Placeholders`,
    cancel,
  });
}

export function mustFindings(musts: number, reworks: number): Blocked {
  const tries = count(reworks, 'rework');
  const message =
    musts === 1
      ? t`One must finding remains after ${tries}.`
      : t`${musts} must findings remain after ${tries}.`;
  return blocked('must_findings', message, {
    proceed: t`Take the Draft as It Is`,
    resume: t`Rework Again`,
    steer: t`Steer`,
    cancel,
  });
}

export function block(reason: Blocked): Event[] {
  return [{ type: 'blocked', blocked: reason }];
}
