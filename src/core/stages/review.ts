import { t } from '@vscode/l10n';
import { count } from '../../text/count';
import { overlaps, touches } from '../../text/span';
import { inTurn } from '../apply';
import { arbitrate, ruled } from '../arbitration';
import {
  advance,
  earlierStage,
  enter,
  hasWritten,
  isOnOwnText,
  queuedSteers,
  reopen,
  roleOf,
  rolesOf,
  visitsSince,
} from '../course';
import { changedSpans, focusOf } from '../draft';
import type { Event } from '../event';
import type { Finding, Remark } from '../finding';
import { block, mustFindings } from '../gates';
import { follow } from '../locate';
import { documentsIn, draftOf, fileAt, pendingHunks, type ProposedFile } from '../proposal';
import { mark, raise, reopenUnanswered } from '../raise';
import { fileReport } from '../report';
import { mayRead } from '../role';
import type { Stage } from '../team';
import { openFindings, type Ticket } from '../ticket';
import { inspections, withheldKeys } from './inspections';
import {
  failureGaps,
  finished,
  noteGaps,
  partsOf,
  type Job,
  type StageKind,
  type StepOf,
} from './kind';

/** Code checks what it can, then editors read the draft beside its sources. */
export const review: StageKind = {
  activity: t`Reviewing`,
  agents: ['editor', 'reviewer'],

  jobs(ticket, stage, steps) {
    const isWritten = hasWritten(ticket);
    const [check] = finished(steps, 'check');
    if (check) return [...readings(ticket, stage, check), ...inspections(ticket, stage, check.id)];

    const files = documentsIn(ticket.proposal).flatMap((file) => {
      const isChange = ticket.change !== null && !isWritten;
      const blocks = isChange ? [] : focusOf(file, isWritten ? changedSpans(file) : undefined);
      return isChange || blocks.length > 0
        ? { path: file.path, focus: blocks.map(({ start, end }) => ({ start, end })) }
        : [];
    });
    const label = files.length === 1 ? files[0]!.path : count(files.length, 'file');
    return files.length > 0 ? [{ receiver: 'checks', label, task: { type: 'check', files } }] : [];
  },

  tolerates: () => 'if-asked',

  merge(ticket, stage, steps) {
    const checks = finished(steps, 'check');
    const read = finished(steps, 'review').map(({ result }) => result);
    // A hint that no editor judged stands as a `should`.
    const unjudged =
      stage.roles.length === 0
        ? checks.flatMap(({ result }) => result.hints)
        : steps.flatMap(({ task, failure }) =>
            failure && task.type === 'review' ? task.hints : [],
          );
    const remarks = [
      ...checks.flatMap(({ result }) => result.known),
      ...(hasWritten(ticket) ? [] : withheldKeys(ticket)),
      ...unjudged,
      ...[...read, ...finished(steps, 'inspect').map(({ result }) => result)].flatMap(
        (reading) => reading.remarks,
      ),
    ];
    return inTurn(
      ticket,
      (now) =>
        mark(
          now.proposal.flatMap((file) => superseded(now, file)),
          'closed',
        ),
      handBack,
      (now) => raise(now, remarks),
      (now) => (hasWritten(now) ? arbitrate(now, now.findings.slice(ticket.findings.length)) : []),
      noteGaps([...read.flatMap(({ gaps }) => gaps), ...failureGaps(steps)]),
      fileReport,
    );
  },

  leave: (ticket) =>
    ticket.team!.stages[ticket.visits.at(-1)!.stage + 1]?.kind === 'verify'
      ? advance(ticket)
      : afterReview(ticket),
};

function readings(ticket: Ticket, stage: Stage, check: StepOf<'check'>): Job[] {
  const editors = rolesOf(ticket, stage, 'editor');
  if (editors.length === 0) return [];
  return check.task.files.flatMap(({ path }) => {
    const file = fileAt(ticket.proposal, path);
    const blocks = focusOf(file, hasWritten(ticket) ? changedSpans(file) : undefined);
    return partsOf(file, blocks, stage).flatMap(({ label, focus }) => {
      const isHere = (remark: Remark): boolean =>
        remark.path === path &&
        (!remark.anchor || focus.some((span) => touches(span, remark.anchor!)));
      const [known, hints] = [check.result.known.filter(isHere), check.result.hints.filter(isHere)];
      const task = { type: 'review' as const, path, focus, known, hints };
      return editors
        .filter((name) => mayRead(roleOf(ticket, name), path))
        .map((receiver) => ({ receiver, label, parent: check.id, task }));
    });
  });
}

/** Sends the draft back, asks the user, or lets the ticket go on. */
export function afterReview(ticket: Ticket): Event[] {
  const index = earlierStage(ticket, 'review');
  const stage = ticket.team!.stages[index]!;
  const writer = hasWritten(ticket) ? earlierStage(ticket, 'write') : -1;
  const due = writer < 0 ? [] : dueFindings(ticket, index);
  const unanswered = reopenUnanswered(ticket);
  const reworks = visitsSince(ticket, 'request').filter(({ why }) => why === 'rework').length;
  const sent = [...unanswered, ...mark(due, 'sent')];

  if (queuedSteers(ticket).length > 0) {
    if (writer >= 0) return [...sent, ...reopen(ticket)];
    if (ticket.steps.some(({ task }) => task.type === 'review' || task.type === 'inspect')) {
      return enter(ticket, index, 'request');
    }
  }
  if (due.length === 0) return [...unanswered, ...advance(ticket)];
  if (reworks < stage.reworks) {
    const objectors = [...new Set(due.map(({ author }) => author))].join(', ');
    return [
      ...sent,
      ...ruled([
        {
          rule: 'objection',
          text: t`An objection (${objectors}) outweighs the writer, so the draft goes back.`,
        },
      ]),
      ...enter(ticket, writer, 'rework'),
    ];
  }
  return [...unanswered, ...block(mustFindings(due.length, reworks))];
}

/** The musts that this draft answers for. Those of an earlier proofreading are the user's to send. */
function dueFindings(ticket: Ticket, review: number): Finding[] {
  const known = ticket.visits.findLast(({ stage }) => stage === review)!.checkpoint.findings.length;
  return openFindings(ticket).filter(
    ({ id, level, state }) => level === 'must' && (id > known || state === 'sent'),
  );
}

/** What the user sent to the writer is theirs again, with a fix to decide on or a gap that says so. */
function handBack(ticket: Ticket): Event[] {
  const sent = ticket.findings.filter((each) => each.state === 'sent' && isOnOwnText(ticket, each));
  const answered = pendingHunks(ticket.proposal).flatMap(({ findings }) => findings);
  const gaps = sent
    .filter(({ id }) => !answered.includes(id))
    .map(({ message }) => t`The writer proposed no change for this: ${message}`);
  return [...mark(sent, 'open'), ...(gaps.length > 0 ? [noteGaps(gaps)] : [])];
}

/** Earlier findings that this review takes the place of. One that the writer ignored stands. */
function superseded(ticket: Ticket, file: ProposedFile): Finding[] {
  const earlier = openFindings(ticket).filter(({ path }) => path === file.path);
  if (!hasWritten(ticket)) return earlier;
  const changes = changedSpans(file);
  const places = follow(ticket, earlier, draftOf(file));
  return earlier.filter((finding, index) => {
    if (isOnOwnText(ticket, finding)) return false;
    const [{ id, state }, place] = [finding, places[index]];
    if (place && !place.intact) return true;
    if (state === 'sent') return pendingHunks([file]).some(({ findings }) => findings.includes(id));
    return changes.some((change) => !place || overlaps(change, place));
  });
}
