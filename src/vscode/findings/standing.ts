import type * as vscode from 'vscode';
import { Level, type Finding } from '../../core/finding';
import { openFindings, type Ticket } from '../../core/ticket';
import type { Runtimes } from '../runtimes';
import { reviewsOnly } from '../summary';

/** What one ticket has to say about one file. */
export interface Standing {
  ticket: Ticket;
  path: string;
  uri: vscode.Uri;
  findings: Finding[];
}

/** The findings that belong in the margins, by URI: those of each team's newest review of a file. */
export function standingFindings(runtimes: Runtimes): Map<string, Standing[]> {
  const standing = new Map<string, Standing[]>();
  const judged = new Set<string>();
  for (const ticket of runtimes.tickets().filter(hasJudged)) {
    const { uriOf } = runtimes.get(ticket.id);
    const open = openFindings(ticket);
    // A review that could not read a file resolves nothing in it.
    const read = ticket.reports.flatMap(({ coverage }) =>
      coverage.filter(({ state }) => state !== 'skipped'),
    );
    for (const path of new Set([...read, ...open].map((each) => each.path))) {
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

/** Findings wait for the verifier, so that one which it refutes is never seen. */
function hasJudged(ticket: Ticket): boolean {
  if (!reviewsOnly(ticket)) return false;
  const isStopped = ticket.blocked !== null && ticket.outcome !== 'cancelled';
  return ticket.path.includes('confirmed') || (isStopped && ticket.findings.length > 0);
}

export function gravestFirst(a: Finding, b: Finding): number {
  return Level.options.indexOf(a.level) - Level.options.indexOf(b.level);
}
