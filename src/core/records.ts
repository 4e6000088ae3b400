import { lineChanges } from '../text/changes';
import { withEdits } from './draft';
import type { Event } from './event';
import { draftOf, type ProposedFile } from './proposal';
import type { Order, Ticket } from './ticket';

// Bureau's own files under `.bureau/`. Code proposes changes to them, and no team reads them as drafts.

/** The text that one of these files would have if the ticket's proposal were accepted. */
export function recordText(ticket: Ticket, path: string): string {
  return draftOf(recordFile(ticket, path));
}

function recordFile({ proposal, records }: Ticket, path: string): ProposedFile {
  const text = records.find((record) => record.path === path)?.text ?? null;
  const untouched = {
    path,
    base: text ?? '',
    exists: text !== null,
    selection: null,
    hunks: [],
    earlier: [],
    isRecord: true,
  };
  return proposal.find((file) => file.path === path) ?? untouched;
}

/** Proposes a new text for the file, as one hunk. */
export function proposeRecord(
  ticket: Ticket,
  path: string,
  text: string,
  reason: string,
  step: string | null = null,
): Event[] {
  const file = recordFile(ticket, path);
  const draft = draftOf(file);
  const changes = lineChanges(draft, text);
  if (changes.length === 0) return [];
  const [start, end] = [changes[0]!.start, changes.at(-1)!.end];
  const edit = {
    start,
    end,
    text: text.slice(start, text.length - (draft.length - end)),
    reason,
    step,
    findings: [],
  };
  return [{ type: 'proposed', file: withEdits(ticket.proposal, file, [edit]) }];
}

export function proposePrepared(
  ticket: Ticket,
  { path, text, mended, reason }: Order['prepared'][number],
): Event[] {
  const file = recordFile({ ...ticket, records: [{ path, text }] }, path);
  const edits = lineChanges(file.base, mended).map((change) => ({
    ...change,
    reason,
    step: null,
    findings: [],
  }));
  return [{ type: 'proposed', file: withEdits(ticket.proposal, file, edits) }];
}
