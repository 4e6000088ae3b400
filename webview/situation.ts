import type { Task } from '../src/core/step';
import type { Blocked } from '../src/core/ticket';
import type { Fields, View } from '../src/vscode/panel/view';
import type { Tone } from './icon';
import { count, dotted } from './words';

/** Where a ticket stands, in the words that head the panel. */
export interface Situation {
  icon: string;
  tone: Tone;
  title: string;
  detail: string;
}

const BLOCKS: Record<Blocked['reason'], Omit<Situation, 'detail'>> = {
  paused: { icon: 'debug-pause', tone: 'quiet', title: 'Paused' },
  interrupted: { icon: 'debug-disconnect', tone: 'warn', title: 'Interrupted' },
  budget: { icon: 'warning', tone: 'warn', title: 'The budget is spent' },
  research_budget: { icon: 'warning', tone: 'warn', title: 'The research budget is spent' },
  checkpoint: { icon: 'checklist', tone: 'info', title: 'Waiting for your go-ahead' },
  conflict: { icon: 'law', tone: 'warn', title: 'Two roles disagree' },
  no_evidence: { icon: 'search-stop', tone: 'warn', title: 'No evidence was found' },
  must_findings: { icon: 'warning', tone: 'warn', title: 'The draft did not pass review' },
  failed: { icon: 'error', tone: 'bad', title: 'A step failed' },
  cancelled: { icon: 'circle-slash', tone: 'quiet', title: 'Cancelled' },
  damaged: { icon: 'error', tone: 'bad', title: 'This ticket’s history is damaged' },
};

const DOING: Record<Task['type'], string> = {
  route: 'Picking a team',
  plan: 'Planning the research',
  search: 'Searching the sources',
  calculate: 'Working out the figures',
  facts: 'Settling the facts',
  present: 'Drawing up the results',
  reflect: 'Looking back for lessons',
  compose: 'Writing the draft',
  revise: 'Revising',
  check: 'Checking',
  review: 'Reviewing',
  inspect: 'Reviewing the change',
  verify: 'Verifying the findings',
  factcheck: 'Checking the facts',
};

export function situationOf(view: View): Situation {
  const { blocked, running, dispute } = view.fields;
  if (!blocked) return running ? atWork(view) : finished(view.fields);
  const block = BLOCKS[blocked.reason];
  if (dispute) {
    const more = dispute.waiting > 0 ? `\n${count(dispute.waiting, 'more decision')} to come.` : '';
    return { ...block, detail: `Which should stand for ${dispute.about}?${more}` };
  }
  return { ...block, detail: blocked.message.replace(`${block.title}.`, '').trim() };
}

function atWork({ fields, steps }: View): Situation {
  const open = steps.filter(({ state }) => state === 'open');
  const usual = fields.elsewhere
    ? 'It runs in another window or a terminal.'
    : 'Your files stay as they are until you accept.';
  return {
    icon: 'loading',
    tone: 'info',
    title: `${open[0] ? DOING[open[0].task] : 'Working'}…`,
    detail: open.find(({ waiting }) => waiting)?.waiting ?? usual,
  };
}

function finished({ proposal, findings, document, review }: Fields): Situation {
  const { pending, accepted, rejected, paths } = proposal;
  const files = paths.items.length + paths.more;
  const where = files === 1 ? paths.items[0]! : count(files, 'file');
  const decided = dotted(
    accepted > 0 && `${accepted} accepted`,
    rejected > 0 && `${rejected} rejected`,
  );
  if (pending > 0) {
    const what =
      files === 1 && document?.path === where
        ? count(document.words, 'word')
        : count(pending, 'change');
    return {
      icon: 'request-changes',
      tone: 'info',
      title: 'The proposal is ready for you',
      detail: dotted(`${what} for ${where}`, decided || 'Nothing is written until you accept.'),
    };
  }
  if (accepted > 0) {
    const [title, detail] =
      rejected > 0 ? ['Partly accepted', dotted(where, decided)] : ['Accepted', `Now in ${where}.`];
    return { icon: 'pass', tone: 'good', title, detail };
  }
  if (rejected > 0) {
    return { icon: 'discard', tone: 'quiet', title: 'Rejected', detail: 'No file was changed.' };
  }
  const found = findings.items.length + findings.more;
  if (found > 0) {
    const detail = 'No file was changed. Choose below what to have fixed.';
    return { icon: 'comment-discussion', tone: 'info', title: count(found, 'finding'), detail };
  }
  const isPartial =
    !review ||
    Object.values(review.checklist).includes('unchecked') ||
    review.coverage.counts.partial + review.coverage.counts.skipped > 0;
  return isPartial
    ? { icon: 'info', tone: 'info', title: 'Finished', detail: 'Not everything was checked.' }
    : { icon: 'pass', tone: 'good', title: 'Finished', detail: 'No changes are proposed.' };
}
