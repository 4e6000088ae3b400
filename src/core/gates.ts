import type { Dispute } from './arbitration';
import type { Event } from './event';
import type { Failure } from './step';
import type { Blocked, Checkpoint, Choice } from './ticket';

// Every way in which a ticket waits for the user, with the choices that it offers.

function blocked(
  reason: Blocked['reason'],
  message: string,
  labels: Partial<Record<Choice, string>>,
): Blocked {
  const choices = Object.entries(labels).map(([id, label]) => ({ id: id as Choice, label }));
  return { reason, message, choices };
}

const cancel = 'Cancel Ticket';

export const PAUSED = blocked('paused', 'Paused. Finished steps are kept.', {
  resume: 'Resume',
  cancel,
});

export function interrupted(
  cause = 'The window or terminal that ran this ticket stopped.',
): Blocked {
  return blocked('interrupted', `${cause} Finished steps are kept.`, { resume: 'Resume', cancel });
}

export const CANCELLED = blocked('cancelled', 'Cancelled.', {});

export function damaged(message: string): Blocked {
  return blocked('damaged', message, {});
}

export function failed({ kind, message }: Failure, canProceed: boolean): Blocked {
  if (kind === 'budget') {
    return blocked('budget', message, { resume: 'Add the Budget Again', cancel });
  }
  return blocked('failed', message, {
    resume: 'Retry',
    'choose-model': 'Choose Model',
    ...(canProceed && { proceed: 'Go On Without It' }),
    cancel,
  });
}

export function outOfSearches(message: string, open: string[]): Blocked {
  const lines = [
    `${message} These questions are still open:`,
    ...open.map((question) => `- ${question}`),
  ];
  return blocked('research_budget', lines.join('\n'), {
    resume: 'Add the Budget Again',
    proceed: 'Go On with What Is Known',
    cancel,
  });
}

export function atCheckpoint(checkpoint: Checkpoint, stage: string): Blocked {
  const messages = {
    plan: 'The plan is ready. You can edit its branches and outline before the research starts.',
    critique: 'The critique has found weak spots, and would add branches for them.',
    brief: 'The brief is ready. You can strike evidence, or add facts, before the writing starts.',
    stage: `The stage “${stage}” waits for your approval.`,
  };
  const labels = {
    resume: 'Continue',
    ...(checkpoint === 'critique' && { proceed: 'Skip Them' }),
    steer: 'Steer',
    cancel,
  };
  return { ...blocked('checkpoint', messages[checkpoint], labels), checkpoint };
}

export function inConflict({ about, sides }: Dispute): Blocked {
  const lines = [
    `Two roles of equal weight disagree about ${about}:`,
    ...sides.map(({ role, value }, index) => `${index + 1}. ${value} (${role})`),
  ];
  return blocked('conflict', lines.join('\n'), { settle: 'Decide', cancel });
}

export function noEvidence(gaps: string[]): Blocked {
  const message = [
    'Nothing in the sources answers this, so no report was written.',
    ...gaps.map((gap) => `- ${gap}`),
  ];
  return blocked('no_evidence', message.join('\n'), {
    steer: 'Say Where to Look',
    resume: 'Search Again',
    proceed: 'Draft with Placeholders',
    cancel,
  });
}

export function mustFindings(count: number, reworks: number): Blocked {
  const findings = count === 1 ? 'One must finding remains' : `${count} must findings remain`;
  return blocked(
    'must_findings',
    `${findings} after ${reworks} ${reworks === 1 ? 'rework' : 'reworks'}.`,
    {
      proceed: 'Take the Draft as It Is',
      resume: 'Rework Again',
      steer: 'Steer',
      cancel,
    },
  );
}

export function block(reason: Blocked): Event[] {
  return [{ type: 'blocked', blocked: reason }];
}
