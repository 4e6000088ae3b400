import { exhibitText } from '../../core/exhibit';
import { draftOf, hunksOf, type ProposedFile } from '../../core/proposal';
import type { Ticket } from '../../core/ticket';
import { countWords } from '../../text/size';
import { clip, clipDraft, first } from './limits';
import type { Fields } from './view';

// What the team has made: the proposal, and any tables and charts.

export function proposalOf({
  proposal,
}: Ticket): Pick<Fields, 'proposal' | 'document' | 'edits' | 'records' | 'fileCount'> {
  // Code also proposes changes to the user's documents, as when it mends their links.
  const records = proposal.filter(({ isRecord, path }) => isRecord && path.startsWith('.bureau/'));
  const documents = proposal.filter((file) => !records.includes(file));
  // Bureau's own files ride along with a draft. They are counted only when there is none.
  const drafted = hunksOf(documents);
  const isUndecided = ({ status }: { status: string }): boolean => status === 'pending';
  const areRecordsLeft = !drafted.some(isUndecided) && hunksOf(records).some(isUndecided);
  const hunks = drafted.length === 0 || areRecordsLeft ? hunksOf(records) : drafted;
  const counts = { pending: 0, accepted: 0, rejected: 0 };
  for (const { status } of hunks) counts[status]++;
  const paths = first([...new Set(hunks.map(({ path }) => path))], (path) => path);

  // With an empty base the draft is all the writer's, so showing it sends none of the user's file.
  const fresh = documents.find((file) => file.base === '' && draftOf(file) !== '');
  const text = fresh ? draftOf(fresh) : '';
  return {
    fileCount: documents.length,
    proposal: { paths, ...counts },
    document: fresh
      ? { path: fresh.path, text: clipDraft(text), words: countWords(text.replace(/\[E\d+]/g, '')) }
      : null,
    edits: editsOf(documents.filter((file) => file !== fresh)),
    records: editsOf(records),
  };
}

function editsOf(files: ProposedFile[]): Fields['edits'] {
  return first(hunksOf(files), ({ id, path, status, before, text, reason }) => ({
    id,
    path,
    status,
    before: clip(before),
    text: clip(text),
    reason: clip(reason),
  }));
}

export function exhibitsOf({ exhibits, proposal }: Ticket): Fields['exhibits'] {
  return exhibits.map((exhibit) => {
    const markdown = exhibitText(exhibit);
    const isInserted = hunksOf(proposal).some(
      ({ status, text }) => status !== 'rejected' && text.includes(markdown),
    );
    return { ...exhibit, isInserted };
  });
}
