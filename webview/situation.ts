import { t } from '@vscode/l10n';
import type { Task } from '../src/core/step';
import type { Blocked } from '../src/core/ticket';
import { count } from '../src/text/count';
import type { Fields, View } from '../src/vscode/panel/view';
import type { Tone } from './icon';
import { dotted, sizeOf } from './words';

/** Where a ticket stands, in the words that head the panel. */
export interface Situation {
  icon: string;
  tone: Tone;
  title: string;
  detail: string;
}

/** The detail is the ticket's own message, except where that would repeat the title. */
const BLOCKS: Record<Blocked['reason'], Omit<Situation, 'detail'> & { detail?: string }> = {
  paused: {
    icon: 'debug-pause',
    tone: 'quiet',
    title: t`Paused`,
    detail: t`Finished steps are kept.`,
  },
  interrupted: { icon: 'debug-disconnect', tone: 'warn', title: t`Interrupted` },
  budget: { icon: 'warning', tone: 'warn', title: t`The budget is spent` },
  research_budget: { icon: 'warning', tone: 'warn', title: t`The research budget is spent` },
  checkpoint: { icon: 'checklist', tone: 'info', title: t`Waiting for your go-ahead` },
  conflict: { icon: 'law', tone: 'warn', title: t`Two roles disagree` },
  no_evidence: { icon: 'search-stop', tone: 'warn', title: t`No evidence was found` },
  must_findings: { icon: 'warning', tone: 'warn', title: t`The draft did not pass review` },
  failed: { icon: 'error', tone: 'bad', title: t`A step failed` },
  cancelled: {
    icon: 'circle-slash',
    tone: 'quiet',
    title: t`Cancelled`,
    detail: t`To start again, run “Bureau: New Ticket”.`,
  },
  damaged: { icon: 'error', tone: 'bad', title: t`This ticket’s history is damaged` },
};

const DOING: Record<Task['type'], string> = {
  route: t`Picking a team…`,
  plan: t`Planning the research…`,
  search: t`Searching the sources…`,
  calculate: t`Working out the figures…`,
  facts: t`Settling the facts…`,
  present: t`Drawing up the results…`,
  reflect: t`Looking back for lessons…`,
  compose: t`Writing the draft…`,
  revise: t`Revising…`,
  // The checks in code take a moment, which is too short to announce.
  check: t`Reviewing…`,
  review: t`Reviewing…`,
  inspect: t`Reviewing the change…`,
  verify: t`Verifying the findings…`,
  factcheck: t`Checking the facts…`,
};

export function situationOf(view: View): Situation {
  const { blocked, running, dispute } = view.fields;
  if (!blocked) return running ? atWork(view) : finished(view.fields);
  const block = BLOCKS[blocked.reason];
  if (!dispute) return { detail: blocked.message, ...block };
  const lines = [t`Which should stand for ${dispute.about}?`];
  if (dispute.waiting > 0) lines.push(t`After this one: ${count(dispute.waiting, 'decision')}.`);
  return { ...block, detail: lines.join('\n') };
}

function atWork({ fields, steps }: View): Situation {
  const open = steps.filter(({ state }) => state === 'open');
  // Between two steps the title stays, or a screen reader would hear of every gap.
  const latest = open[0] ?? steps.at(-1);
  const usual = fields.elsewhere
    ? t`It runs in another window or a terminal.`
    : t`Your files stay as they are until you accept.`;
  return {
    icon: 'loading',
    tone: 'info',
    title: latest ? DOING[latest.task] : t`Working…`,
    detail: open.find(({ waiting }) => waiting)?.waiting ?? usual,
  };
}

/** A check of facts may propose a change to the record of evidence, but that is not its news. */
function checked(verdicts: NonNullable<Fields['verdicts']>, isRecordPending: boolean): Situation {
  const { supported, contradicted, doubted } = verdicts;
  const claims = count(supported + contradicted + doubted, 'claim');
  const lines = [
    t`Checked ${claims}: ${supported} supported, ${contradicted} contradicted, ${doubted} in doubt.`,
  ];
  if (isRecordPending) {
    lines.push(t`Accept to have the supported claims watched. Your text stays as it is.`);
  }
  const detail = lines.join('\n');
  if (contradicted + doubted === 0) {
    return { icon: 'pass', tone: 'good', title: t`${claims} supported`, detail };
  }
  const title =
    contradicted > 0
      ? t`${count(contradicted, 'claim')} contradicted`
      : t`${count(doubted, 'claim')} in doubt`;
  return { icon: 'warning', tone: 'warn', title, detail };
}

function finished({ proposal, findings, document, review, verdicts }: Fields): Situation {
  if (verdicts) return checked(verdicts, proposal.pending > 0);
  const { pending, accepted, rejected, paths } = proposal;
  const files = sizeOf(paths);
  const where = files === 1 ? paths.items[0]! : count(files, 'file');
  const decided = dotted(
    accepted > 0 && t`${accepted} accepted`,
    rejected > 0 && t`${rejected} rejected`,
  );
  if (pending > 0) {
    const what =
      files === 1 && document?.path === where
        ? count(document.words, 'word')
        : count(pending, 'change');
    return {
      icon: 'request-changes',
      tone: 'info',
      title: t`The proposal is ready for you`,
      detail: [t`${what} for ${where}`, decided || t`Nothing is written until you accept.`].join(
        '\n',
      ),
    };
  }
  if (accepted > 0) {
    const [title, detail] =
      rejected > 0
        ? [t`Partly accepted`, dotted(where, decided)]
        : [t`Accepted`, t`Now in ${where}.`];
    return { icon: 'pass', tone: 'good', title, detail };
  }
  if (rejected > 0) {
    return { icon: 'discard', tone: 'quiet', title: t`Rejected`, detail: t`No file was changed.` };
  }
  const found = sizeOf(findings);
  if (found > 0) {
    const detail = t`No file was changed. Choose below what to have fixed.`;
    return { icon: 'comment-discussion', tone: 'info', title: count(found, 'finding'), detail };
  }
  const isPartial =
    !review ||
    Object.values(review.checklist).includes('unchecked') ||
    review.coverage.counts.partial + review.coverage.counts.skipped > 0;
  return isPartial
    ? { icon: 'info', tone: 'info', title: t`Finished`, detail: t`Not everything was checked.` }
    : { icon: 'pass', tone: 'good', title: t`Finished`, detail: t`No changes are proposed.` };
}
