import { t } from '@vscode/l10n';
import type * as vscode from 'vscode';
import { Level, type Finding } from '../../core/finding';
import { pendingHunks } from '../../core/proposal';
import { openFindings, reviewsOnly, type Ticket } from '../../core/ticket';
import type { Runtimes } from '../runtimes';
import { summaryOf, type Summary } from '../summary';

/** What one ticket has to say about one file. */
export interface Standing {
  ticket: Ticket;
  path: string;
  uri: vscode.Uri;
  findings: Finding[];
}

const SUPERSEDED: Summary = { text: t`Reviewed again since`, icon: 'history', waits: false };

/** The findings that belong in the margins, by URI: those of each team's newest review of a file. */
export function standingFindings(runtimes: Runtimes): Map<string, Standing[]> {
  const standing = new Map<string, Standing[]>();
  const judged = new Set<string>();
  for (const ticket of runtimes.tickets().filter(hasJudged)) {
    const { uriOf } = runtimes.get(ticket.id);
    const open = openFindings(ticket);
    for (const path of new Set([...pathsRead(ticket), ...open.map((each) => each.path)])) {
      const uri = uriOf(path);
      const key = uri.toString();
      if (judged.has(`${ticket.team!.name} ${key}`)) continue;
      judged.add(`${ticket.team!.name} ${key}`);
      const findings = open.filter((finding) => finding.path === path);
      if (findings.length === 0) continue;
      standing.set(key, [...(standing.get(key) ?? []), { ticket, path, uri, findings }]);
    }
  }
  return standing;
}

/**
 * Like `summaryOf`, but a code review no longer waits once its team has read again every file that
 * it has fixes for. They may hold the user's own edits, so they can still be opened and accepted.
 */
export function summariesIn(runtimes: Runtimes): (ticket: Ticket) => Summary {
  const reviews = runtimes.tickets().filter((ticket) => ticket.change && hasJudged(ticket));
  return (ticket) => {
    const hunks =
      ticket.change && ticket.status === 'confirmed' ? pendingHunks(ticket.proposal) : [];
    if (hunks.length === 0) return summaryOf(ticket);
    const later = reviews.filter(
      ({ id, team, createdAt }) =>
        createdAt > ticket.visits.at(-1)!.at &&
        team!.name === ticket.team!.name &&
        runtimes.find(id) === runtimes.find(ticket.id),
    );
    const reread = new Set(later.flatMap(pathsRead));
    return hunks.every(({ path }) => reread.has(path)) ? SUPERSEDED : summaryOf(ticket);
  };
}

/** A review that could not read a file resolves nothing in it. */
function pathsRead({ reports }: Ticket): string[] {
  return reports
    .flatMap(({ coverage }) => coverage)
    .filter(({ state }) => state !== 'skipped')
    .map(({ path }) => path);
}

/** Findings wait for the verifier, so that one which it refutes is never seen. */
function hasJudged(ticket: Ticket): boolean {
  if (!reviewsOnly(ticket)) return false;
  const isStopped = ticket.blocked !== null && ticket.outcome !== 'cancelled';
  return ticket.path.includes('confirmed') || (isStopped && ticket.findings.length > 0);
}

export function gravestFirst(a: Finding, b: Finding): number {
  return Level.options.indexOf(a.level) - Level.options.indexOf(b.level);
}
