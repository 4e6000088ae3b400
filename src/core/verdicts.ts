import { t } from '@vscode/l10n';
import { changesBetween } from '../text/changes';
import { hashOf } from '../text/hash';
import { footnoteDefinitions } from '../text/markup';
import { contains, slice, spansAfter, splice, type Splice } from '../text/span';
import { withoutReferences } from '../text/statements';
import { tracker } from '../text/track';
import { inTurn } from './apply';
import { recordPathOf } from './claim';
import { claimsIn, type Asserted } from './claims';
import { moveTo } from './course';
import { scopeOf, withEdits } from './draft';
import { BureauError } from './errors';
import type { Event } from './event';
import { landing, place, type FilePreview } from './landing';
import { locate } from './locate';
import { draftOf, fileAt, pendingHunks, type Hunk } from './proposal';
import { mark, mendedBy } from './raise';
import { refuse, requireRest } from './refusal';
import { catchUp, type Live } from './requests';
import type { Ticket } from './ticket';

// The user's verdicts on a proposal: accepting, rejecting and amending.

/** The changes to make to one file. */
export interface Acceptance {
  path: string;
  expected: string;
  splices: Splice[];
  /** Journalled first, so that after a crash `noticeUndo` can tell whether the change was made. */
  intent: Event[];
  events: Event[];
  /** What the accepted text asserts, for the record of evidence. */
  claims: Asserted[];
}

function chosen(ticket: Ticket, ids?: number[]): (Hunk & { path: string })[] {
  requireRest(ticket);
  const pending = pendingHunks(ticket.proposal);
  const missing = ids?.find((id) => !pending.some((hunk) => hunk.id === id));
  if (missing !== undefined) refuse(t`Ticket ${ticket.id} has no pending hunk ${missing}.`);
  if (pending.length === 0) refuse(t`Ticket ${ticket.id} has no pending hunks.`);
  return ids ? pending.filter(({ id }) => ids.includes(id)) : pending;
}

/** Deciding on a draft that is blocked on its findings takes it as it is. */
function takeAsItIs(ticket: Ticket): Event[] {
  return ticket.status === 'blocked' ? moveTo(ticket.status, 'confirmed') : [];
}

export function accept(ticket: Ticket, ids: number[] | undefined, live: Live): Acceptance[] {
  // Accepting text writes to its document's record, so what is pending there goes with it.
  const records = chosen(ticket, ids).map(({ path }) => recordPathOf(path));
  const hunks = [
    ...chosen(ticket, ids),
    ...pendingHunks(ticket.proposal).filter(({ path }) => records.includes(path)),
  ];
  const wanted = new Set(hunks.map(({ id }) => id));
  return [...new Set(hunks.map(({ path }) => path))].map((path, index) => {
    const [file, text] = [fileAt(ticket.proposal, path), live(path)];
    const placed = place(file, text).filter(({ hunk }) => wanted.has(hunk.id));
    const clash = placed.find(({ conflict }) => conflict);
    if (clash) {
      const problem = t`Hunk ${clash.hunk.id} of ${path} is in conflict.`;
      const advice = t`Reject it, or have it redone on the current text. Nothing was applied.`;
      throw new BureauError('conflict', `${problem} ${clash.conflict} ${advice}`, {
        type: 'redo-hunk',
        id: ticket.id,
        path,
        hunk: clash.hunk.id,
      });
    }

    const expected = text ?? '';
    const { splices } = landing(file, expected, placed, ticket);
    const [from, to] = [hashOf(expected), hashOf(splice(expected, splices))];
    const decisions = splices.flatMap(({ hunk, start, text: written }) =>
      hunk
        ? {
            id: hunk.id,
            status: 'accepted' as const,
            landed: { text: written, at: start, from, to },
          }
        : [],
    );
    const claims = file.isRecord ? [] : claimsIn(ticket, path, expected, placed);
    const intended = decisions.map((decision) => ({ ...decision, status: 'pending' as const }));
    const intent: Event[] = [
      ...(index === 0 ? takeAsItIs(ticket) : []),
      { type: 'decided', hunks: intended },
    ];
    const fixed = mendedBy(ticket, path, expected, placed, wanted);
    const events: Event[] = [{ type: 'decided', hunks: decisions }, ...mark(fixed, 'closed')];
    return {
      path,
      expected,
      splices: splices.map(({ start, end, text: written }) => ({ start, end, text: written })),
      intent,
      events,
      claims,
    };
  });
}

export function reject(ticket: Ticket, ids?: number[]): Event[] {
  const hunks = chosen(ticket, ids);
  // A finding whose fix is rejected stands again.
  const unfixed = hunks.flatMap((hunk) => {
    const findings = ticket.findings.filter(
      ({ id, state, author }) =>
        hunk.findings.includes(id) && state === 'closed' && author !== 'user',
    );
    const places = locate(ticket, findings, fileAt(ticket.proposal, hunk.path).base);
    return findings.filter((_, index) => places[index]);
  });
  const decided: Event = {
    type: 'decided',
    hunks: hunks.map(({ id }) => ({ id, status: 'rejected', landed: null })),
  };
  return [...takeAsItIs(ticket), decided, ...mark(unfixed, 'open')];
}

/** Takes in the user's edit of the right side of a diff, which may have been opened some time ago. */
export function amend(ticket: Ticket, shown: FilePreview, edited: string, live: Live): Event[] {
  return inTurn(
    ticket,
    (now) => catchUp(now, live),
    (now) => {
      const file = fileAt(now.proposal, shown.path);
      const [before, after] = [shown.proposed, edited].map((text) =>
        withCitations(now, shown, text),
      );
      const draft = draftOf(file);
      const track = tracker(before!, draft);
      const edits = changesBetween(before!, after!).map((change) => {
        const { start, end } = track(change);
        // The preview hides citations that make no footnote.
        const intact =
          withoutReferences(slice(draft, { start, end })) ===
          withoutReferences(slice(before!, change));
        if (!intact) {
          throw new BureauError(
            'conflict',
            t`${shown.path} changed where you edited the proposal. Undo your edit, then make it again.`,
          );
        }
        return {
          start,
          end,
          text: change.text,
          reason: t`Your own edit`,
          step: null,
          findings: [],
        };
      });
      // The user's own edits are not bound by the selection that the team was given.
      const isInside = edits.every((edit) => contains(scopeOf(file), edit));
      const amended = withEdits(
        now.proposal,
        isInside ? file : { ...file, selection: null },
        edits,
      );
      return edits.length > 0 ? [{ type: 'proposed', file: amended }] : [];
    },
  );
}

/** Turns the footnotes that a preview added back into the citations that they came from. */
function withCitations(ticket: Ticket, shown: FilePreview, text: string): string {
  const clean = shown.hunks.filter(({ conflict }) => !conflict);
  const { footnotes, splices } = landing(
    fileAt(ticket.proposal, shown.path),
    shown.current,
    clean,
    ticket,
  );
  if (footnotes.size === 0) return text;
  const block = slice(shown.proposed, spansAfter(splices).at(-1)!);
  const untouched = footnoteDefinitions(text).filter(
    (note) => footnotes.get(note.value)?.definition === slice(text, note),
  );
  const body = text.includes(block)
    ? text.replace(block, '')
    : splice(
        text,
        untouched.map(({ start, end }) => ({ start, end: end + 1, text: '' })),
      );
  return body.replace(/\[\^(\d+)\]/g, (reference, label: string) =>
    untouched.some(({ value }) => value === label)
      ? `[E${footnotes.get(label)!.evidence}]`
      : reference,
  );
}
