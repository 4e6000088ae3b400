import { hashOf } from '../text/hash';
import { byPosition, overlaps, slice } from '../text/span';
import { tracker } from '../text/track';
import { inTurn } from './apply';
import { isOnOwnText } from './course';
import type { Event } from './event';
import { rebase, type FilePreview } from './landing';
import { fileAt, hunksOf, type Hunk, type ProposedFile } from './proposal';
import { mark } from './raise';
import { requireRest } from './refusal';
import type { Live } from './requests';
import { isAtRest, openFindings, type Ticket } from './ticket';

// Taking verdicts back.

/** Undo and redo return a file to exactly an earlier text, which its hash gives away. */
export function noticeUndo(ticket: Ticket, path: string, text: string): Event[] {
  const file = ticket.proposal.find((candidate) => candidate.path === path);
  if (!file || !isAtRest(ticket)) return [];
  const hash = hashOf(text);
  const hunks = hunksOf([file]).flatMap(({ id, status, landed }) => {
    if (landed?.from === landed?.to) return [];
    if (status === 'accepted' && landed?.from === hash) {
      return { id, landed, status: 'pending' as const };
    }
    return status === 'pending' && landed?.to === hash
      ? { id, landed, status: 'accepted' as const }
      : [];
  });
  if (hunks.length === 0) return [];

  return inTurn(ticket, { type: 'decided', hunks }, (now) => {
    // A hunk that was accepted before the base last changed goes back to where it landed.
    const isUndone = ({ status, landed }: Hunk): boolean =>
      status === 'pending' && landed?.from === hash;
    const undone = fileAt(now.proposal, path).earlier.filter(isUndone);
    if (undone.length === 0) return [];
    const current = rebase(fileAt(now.proposal, path), text);
    const back = undone.map((hunk) => ({
      ...hunk,
      start: hunk.landed!.at,
      end: hunk.landed!.at + hunk.before.length,
    }));
    return [{ type: 'proposed', file: withBack(current, back) }];
  });
}

/** Makes a rejected hunk pending again. `shown` is the preview that it was rejected in. */
export function restore(ticket: Ticket, id: number, shown: FilePreview, live: Live): Event[] {
  requireRest(ticket);
  const file = fileAt(ticket.proposal, shown.path);
  const hunk = hunksOf([file]).find((each) => each.id === id && each.status === 'rejected');
  const placed = shown.hunks.find((each) => each.hunk.id === id);
  if (!hunk || !placed) return [];
  const answered = openFindings(ticket).filter(
    (finding) => hunk.findings.includes(finding.id) && !isOnOwnText(ticket, finding),
  );
  const pending: Event = { type: 'decided', hunks: [{ id, status: 'pending', landed: null }] };
  const events = [pending, ...mark(answered, 'closed')];
  if (placed.conflict || file.hunks.some((each) => each.id === id)) return events;

  // The base has changed since, so the hunk is found again from where it was shown.
  const text = live(file.path);
  const { start, end, intact } = tracker(shown.current, text ?? '')(placed.current);
  const back = intact ? [{ ...placed.hunk, start, end }] : [];
  return [{ type: 'proposed', file: withBack(rebase(file, text), back) }, ...events];
}

/** Moves hunks of earlier bases among the current ones, if they fit. The rest are conflicts. */
function withBack(file: ProposedFile, hunks: Hunk[]): ProposedFile {
  const back = hunks.filter(
    (hunk) =>
      slice(file.base, hunk) === hunk.before && !file.hunks.some((other) => overlaps(hunk, other)),
  );
  const earlier = file.earlier.filter(({ id }) => !back.some((hunk) => hunk.id === id));
  return { ...file, earlier, hunks: [...back, ...file.hunks].sort(byPosition) };
}
