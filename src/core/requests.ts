import { t } from '@vscode/l10n';
import { tracker } from '../text/track';
import { inTurn } from './apply';
import { isOnOwnText, reopen, writerStage } from './course';
import { withEdits } from './draft';
import { BureauError } from './errors';
import type { Event } from './event';
import { exhibitText } from './exhibit';
import { anchorAt, worded, wordsOf, type Finding, type Remark } from './finding';
import { place, rebase } from './landing';
import { locate } from './locate';
import { documentsIn, draftOf, fileAt, hunksOf, pendingHunks } from './proposal';
import { mark, raiseForWriter } from './raise';
import { refuse, requireRest } from './refusal';
import type { Ticket } from './ticket';

// What the user asks of work that has been handed over.

/** The text of each of the ticket's files as it is now, or null where there is no such file. */
export type Live = (path: string) => string | null;

/** Brings the proposal up to date with whatever was accepted or typed meanwhile. */
export function catchUp(ticket: Ticket, live: Live): Event[] {
  requireRest(ticket);
  return ticket.proposal.flatMap((file) => {
    const text = live(file.path);
    const isCurrent =
      text === (file.exists ? file.base : null) &&
      file.hunks.every(({ status }) => status === 'pending');
    return isCurrent ? [] : { type: 'proposed', file: rebase(file, text) };
  });
}

export function sendToWriter(ticket: Ticket, live: Live): Event[] {
  if (writerStage(ticket) < 0) refuse(t`Ticket ${ticket.id} has no writer on its team.`);
  return [...catchUp(ticket, live), ...reopen(ticket)];
}

/** Rejects a hunk, and leaves a finding in its place that tells the writer what to do instead. */
export function sendBack(
  ticket: Ticket,
  id: number,
  comment: string | undefined,
  live: Live,
): Event[] {
  const hunk =
    pendingHunks(ticket.proposal).find((candidate) => candidate.id === id) ??
    refuse(t`Ticket ${ticket.id} has no pending hunk ${id}.`);
  const text = live(hunk.path);
  const { current } = place(fileAt(ticket.proposal, hunk.path), text).find(
    (placed) => placed.hunk.id === id,
  )!;
  const { before, text: after, reason } = hunk;
  const wording = comment
    ? worded(
        t`The user rejected the change of “${before}” to “${after}” (${reason}), saying: ${comment}`,
        `The user rejected the change of “${before}” to “${after}” (${reason}), saying: ${comment}`,
      )
    : worded(
        t`The text has changed since this edit was made. Make it again if it still applies: “${before}” to “${after}” (${reason})`,
        `The text has changed since this edit was made. Make it again if it still applies: “${before}” to “${after}” (${reason})`,
      );

  return inTurn(
    ticket,
    { type: 'decided', hunks: [{ id, status: 'rejected', landed: null }] },
    (now) => catchUp(now, live),
    (now) => {
      const draft = draftOf(fileAt(now.proposal, hunk.path));
      const anchor = anchorAt(draft, tracker(text ?? '', draft)(current));
      const remark: Remark = {
        level: 'must',
        dimension: 'compliance',
        path: hunk.path,
        anchor,
        ...wording,
        evidence: [],
        fix: null,
        author: 'user',
      };
      return raiseForWriter(now, [remark]);
    },
  );
}

/** Sends findings to the writer. With a comment, each gives way to a copy that has the comment. */
export function send(ticket: Ticket, findings: Finding[], comment: string | undefined): Event[] {
  const lost = findings.find(({ path }) =>
    ticket.proposal.every((file) => file.path !== path || !draftOf(file).trim()),
  );
  if (lost) {
    refuse(
      t`The writer has no text of ${lost.path} to edit, since it is deleted or withheld. Mend this yourself, or dismiss the finding.`,
    );
  }
  if (comment === undefined) return mark(findings, 'sent');
  const replies = findings.map((finding, index): Finding => ({
    ...finding,
    id: ticket.findings.length + index + 1,
    ...worded(
      `${finding.message}\n${t`The user replies: ${comment}`}`,
      `${wordsOf(finding)}\nThe user replies: ${comment}`,
    ),
    fix: null,
    state: 'sent',
  }));
  return [...mark(findings, 'closed'), { type: 'raised', findings: replies, versions: {} }];
}

export function proposeFix(ticket: Ticket, finding: Finding): Event[] {
  const file = fileAt(ticket.proposal, finding.path);
  const [span] = locate(ticket, [finding], draftOf(file));
  if (!span) {
    throw new BureauError(
      'conflict',
      t`The text that this finding is about has changed in ${file.path}.`,
      { type: 'open-file', path: file.path },
    );
  }
  const edit = {
    ...span,
    text: finding.fix!,
    reason: finding.message,
    step: null,
    findings: [finding.id],
  };
  return [
    { type: 'proposed', file: withEdits(ticket.proposal, file, [edit]) },
    ...mark(isOnOwnText(ticket, finding) ? [] : [finding], 'closed'),
  ];
}

export function insert(ticket: Ticket, index: number): Event[] {
  const exhibit =
    ticket.exhibits[index] ?? refuse(t`Ticket ${ticket.id} has no such table or chart.`);
  const documents = documentsIn(ticket.proposal);
  const file =
    documents.find((document) => hunksOf([document]).length > 0) ??
    documents[0] ??
    refuse(t`Ticket ${ticket.id} has no document.`);
  const end = draftOf(file).trimEnd().length;
  const edit = {
    start: end,
    end,
    text: `\n\n${exhibitText(exhibit)}`,
    reason: t`Inserts “${exhibit.title}”`,
    step: null,
    findings: [],
  };
  return [
    { type: 'proposed', file: withEdits(ticket.proposal, { ...file, selection: null }, [edit]) },
  ];
}
