import { t } from '@vscode/l10n';
import { statementsOf } from '../text/statements';
import { claimKey, parseClaims, recordPathOf } from './claim';
import { claimsIn } from './claims';
import { withEdits } from './draft';
import type { Event } from './event';
import { strayLinks, type Resting } from './links';
import { draftOf, pendingHunks } from './proposal';
import { recordText } from './records';
import type { Ticket } from './ticket';

/**
 * Proposes that a refreshed document's citations follow its new record. This comes last, as the
 * writer's edits are recorded too, and no editor need read a line number.
 */
export function relink(ticket: Ticket, path: string): Event[] {
  // The document may have been renamed meanwhile.
  const file = ticket.proposal.find((candidate) => candidate.path === path);
  if (!file) return [];
  const text = draftOf(file);
  const placed = pendingHunks([{ ...file, earlier: [] }]).map((hunk) => ({ hunk, current: hunk }));
  const recorded = parseClaims(recordPathOf(path), recordText(ticket, recordPathOf(path)));
  const rewritten = claimsIn(ticket, path, file.base, placed).map(({ evidence, ...claim }) => ({
    ...claim,
    sources: evidence.map((item) => ({ ...item, path: item.path!, line: item.startLine })),
  }));
  const latest = new Map([...recorded, ...rewritten].map((each) => [claimKey(each.claim), each]));

  const statements = statementsOf(text, path);
  const claims = statements.flatMap(({ start, end, words }): (Resting & { isNew: boolean })[] => {
    const claim = latest.get(claimKey(words));
    if (!claim) return [];
    const sources = claim.sources.map((source) => ({ recorded: source, now: source }));
    return [{ start, end, sources, isNew: claim.origin.ticket === ticket.id }];
  });
  const edits = strayLinks({ path, filedAs: path, text, statements }, claims)
    .filter((link) => link.claims.some(({ isNew }) => isNew))
    .map(({ start, end, text: link }) => ({
      start,
      end,
      text: link,
      reason: t`The source has moved`,
      step: null,
      findings: [],
    }));
  return edits.length > 0
    ? [{ type: 'proposed', file: withEdits(ticket.proposal, file, edits) }]
    : [];
}
