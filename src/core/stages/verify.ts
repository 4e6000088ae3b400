import { t } from '@vscode/l10n';
import { overlaps } from '../../text/span';
import { inTurn } from '../apply';
import { hasWritten, rolesOf } from '../course';
import { withEdits } from '../draft';
import type { Event } from '../event';
import type { Finding } from '../finding';
import { fileAt, type Edit } from '../proposal';
import { fileReport } from '../report';
import { openFindings, type Ticket } from '../ticket';
import { failureGaps, finished, noteGaps, type Job, type StageKind } from './kind';
import { afterReview } from './review';

/** A verifier reads the real code behind each `must` and `should`, and confirms or refutes it. */
export const verify: StageKind = {
  activity: t`Verifying`,
  agents: ['verifier'],

  jobs(ticket, stage) {
    const [receiver] = rolesOf(ticket, stage, 'verifier');
    const findings = unverified(ticket);
    return [...new Set(findings.map(({ path }) => path))].map((label): Job => {
      const ids = findings.filter(({ path }) => path === label).map(({ id }) => id);
      return { receiver: receiver!, label, task: { type: 'verify', findings: ids } };
    });
  },

  tolerates: () => 'always',

  merge(ticket, _stage, steps) {
    const given = finished(steps, 'verify').flatMap(({ result }) => result.verdicts);
    const verdicts = unverified(ticket).map(
      ({ id }) =>
        given.find(({ finding }) => finding === id) ?? {
          finding: id,
          verdict: 'unverified' as const,
          reason: t`No verifier judged it.`,
        },
    );
    return inTurn(ticket, { type: 'verified', verdicts }, noteGaps(failureGaps(steps)), fileReport);
  },

  leave(ticket) {
    const events = afterReview(ticket);
    const isOver = !hasWritten(ticket) && !events.some(({ type }) => type === 'entered');
    const paths = new Set(isOver ? openFindings(ticket).map(({ path }) => path) : []);
    return inTurn(
      ticket,
      ...[...paths].map((path) => (now: Ticket) => proposeFixes(now, path)),
      ...events,
    );
  },
};

function unverified(ticket: Ticket): Finding[] {
  return openFindings(ticket).filter(
    ({ level, author, verification }) =>
      level !== 'optional' && author !== 'checks' && author !== 'user' && !verification,
  );
}

/** The fixes of confirmed findings wait in the proposal. Of two that overlap, the first does. */
function proposeFixes(ticket: Ticket, path: string): Event[] {
  const edits: Edit[] = [];
  for (const { id, anchor, fix, message, verification, ...finding } of openFindings(ticket)) {
    if (finding.path !== path || !anchor || fix === null || verification?.verdict !== 'confirmed') {
      continue;
    }
    if (edits.some((edit) => overlaps(edit, anchor))) continue;
    edits.push({
      start: anchor.start,
      end: anchor.end,
      text: fix,
      reason: message,
      step: null,
      findings: [id],
    });
  }
  if (edits.length === 0) return [];
  const file = fileAt(ticket.proposal, path);
  return file.hunks.length === 0
    ? [{ type: 'proposed', file: withEdits(ticket.proposal, file, edits) }]
    : [];
}
