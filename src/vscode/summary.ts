import { t } from '@vscode/l10n';
import { pendingHunks } from '../core/proposal';
import * as KINDS from '../core/stages';
import {
  isAtRest,
  isRunning,
  openFindings,
  reviewsOnly,
  type Blocked,
  type Ticket,
} from '../core/ticket';
import { count } from '../text/count';

/** Where a ticket stands, in a few words and an icon. */
export interface Summary {
  text: string;
  icon: string;
  color?: string;
  /** Whether it waits for the user. */
  waits: boolean;
}

const WARNING = { icon: 'warning', color: 'list.warningForeground', waits: true };
const ERROR = { icon: 'error', color: 'list.errorForeground', waits: true };

const BLOCKED: Record<Blocked['reason'], Summary> = {
  paused: { text: t`Paused`, icon: 'debug-pause', waits: true },
  interrupted: { text: t`Interrupted`, ...WARNING },
  budget: { text: t`Out of budget`, ...WARNING },
  research_budget: { text: t`Questions left open`, ...WARNING },
  checkpoint: { text: t`Waiting for your go-ahead`, icon: 'debug-pause', waits: true },
  no_evidence: { text: t`Nothing found`, ...WARNING },
  must_findings: { text: t`Faults remain`, ...WARNING },
  conflict: { text: t`Roles disagree`, ...WARNING },
  failed: { text: t`Failed`, ...ERROR },
  damaged: { text: t`Damaged`, ...ERROR },
  cancelled: { text: t`Cancelled`, icon: 'circle-slash', waits: false },
};

const OUTCOMES = {
  accepted: { text: t`Accepted`, icon: 'pass', color: 'testing.iconPassed', waits: false },
  partly_accepted: { text: t`Partly accepted`, icon: 'pass', waits: false },
  rejected: { text: t`Rejected`, icon: 'close', waits: false },
  cancelled: BLOCKED.cancelled,
};

export function summaryOf(ticket: Ticket): Summary {
  if (ticket.blocked) return BLOCKED[ticket.blocked.reason];
  if (isRunning(ticket)) return { text: activityOf(ticket), icon: 'loading~spin', waits: false };

  const hunks = pendingHunks(ticket.proposal).length;
  const findings = openFindings(ticket).length;
  if (hunks > 0) {
    const [found, proposed] = [count(findings, 'finding'), count(hunks, 'hunk')];
    const text =
      ticket.change && findings > 0 ? t`${found}, ${proposed} to decide` : t`${proposed} to decide`;
    return { text, icon: 'diff', color: 'charts.blue', waits: true };
  }
  if (findings > 0 && (reviewsOnly(ticket) || !ticket.outcome)) {
    return { text: count(findings, 'finding'), icon: 'comment-discussion', waits: false };
  }
  if (ticket.outcome) return OUTCOMES[ticket.outcome];
  const text = reviewsOnly(ticket) ? t`No findings` : t`No changes proposed`;
  return { text, icon: 'check', waits: false };
}

function activityOf({ team, visits, steps }: Ticket): string {
  const stage = team?.stages[visits.at(-1)?.stage ?? -1];
  if (!stage) return t`Starting`;
  const own = steps.filter(({ visit }) => visit === visits.length - 1);
  const done = own.filter(({ state }) => state !== 'open').length;
  const { activity } = KINDS[stage.kind];
  return own.length > 2 ? `${activity} ${done}/${own.length}` : activity;
}

/** Whether there is a proposal that the user can decide on now. */
export function isDecidable(ticket: Ticket): boolean {
  return isAtRest(ticket) && pendingHunks(ticket.proposal).length > 0;
}

export function isResumable({ blocked }: Ticket): boolean {
  return blocked?.choices.some(({ id }) => id === 'resume') ?? false;
}

export function isCancellable({ status, outcome }: Ticket): boolean {
  return status !== 'confirmed' && outcome !== 'cancelled';
}
