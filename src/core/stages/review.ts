import { overlaps, touches } from '../../text/span';
import { inTurn } from '../apply';
import {
  advance,
  earlierStage,
  enter,
  hasWritten,
  queuedSteers,
  rolesOf,
  visitsSince,
} from '../course';
import { changedSpans, focusOf } from '../draft';
import type { Event } from '../event';
import { Dimension, type Coverage, type Finding, type Remark, type ReviewReport } from '../finding';
import { block, mustFindings } from '../gates';
import { follow } from '../locate';
import { draftOf, pendingHunks, type ProposedFile } from '../proposal';
import { mark, raise } from '../raise';
import type { Step } from '../step';
import type { Stage } from '../team';
import { openFindings, type Ticket } from '../ticket';
import { failureGaps, finished, partsOf, type Job, type StageKind } from './kind';

/** Code checks what it can, then editors read the draft beside its sources. */
export const review: StageKind = {
  jobs(ticket, stage, steps) {
    return ticket.proposal.flatMap((file): Job[] => {
      const { path } = file;
      const blocks = focusOf(file, hasWritten(ticket) ? changedSpans(file) : undefined);
      if (blocks.length === 0) return [];
      const check = finished(steps, 'check').find(({ task }) => task.path === path);
      if (!check) {
        const focus = blocks.map(({ start, end }) => ({ start, end }));
        return [{ receiver: 'checks', label: path, task: { type: 'check', path, focus } }];
      }
      // A new document is judged whole, since the request is about all of it.
      const each = ticket.team!.target === 'new' ? 'file' : stage.each;
      return partsOf(file, blocks, { ...stage, each }).flatMap(({ label, focus }) => {
        const isHere = ({ anchor }: Remark): boolean =>
          !anchor || focus.some((span) => touches(span, anchor));
        const [known, hints] = [
          check.result.known.filter(isHere),
          check.result.hints.filter(isHere),
        ];
        return rolesOf(ticket, stage, 'editor').map((receiver): Job => {
          return {
            receiver,
            label,
            parent: check.id,
            task: { type: 'review', path, focus, known, hints },
          };
        });
      });
    });
  },

  tolerates: () => 'if-asked',

  merge(ticket, stage, steps) {
    const checks = finished(steps, 'check');
    const readings = finished(steps, 'review').map(({ result }) => result);
    // A hint that no editor judged stands as a `should`.
    const unjudged =
      stage.roles.length === 0
        ? checks.flatMap(({ result }) => result.hints)
        : steps.flatMap(({ task, failure }) =>
            failure && task.type === 'review' ? task.hints : [],
          );
    const remarks = [
      ...checks.flatMap(({ result }) => result.known),
      ...unjudged,
      ...readings.flatMap((reading) => reading.remarks),
    ];
    return inTurn(
      ticket,
      (now) =>
        mark(
          now.proposal.flatMap((file) => superseded(now, file)),
          'closed',
        ),
      (now) => raise(now, remarks),
      {
        type: 'briefed',
        evidence: [],
        gaps: [...readings.flatMap(({ gaps }) => gaps), ...failureGaps(steps)],
        needs: [],
      },
      (now) => [{ type: 'reported', report: reportOn(now, stage, steps) }],
    );
  },

  leave(ticket, stage) {
    const writer = hasWritten(ticket) ? earlierStage(ticket, 'write') : -1;
    const due = writer < 0 ? [] : dueFindings(ticket);
    const unanswered = mark(
      ticket.findings.filter(({ state }) => state === 'sent'),
      'open',
    );
    const reworks = visitsSince(ticket, 'request').filter(({ why }) => why === 'rework').length;
    const sendBack = (why: 'request' | 'rework'): Event[] => [
      ...unanswered,
      ...mark(due, 'sent'),
      ...enter(ticket, writer, why),
    ];

    if (queuedSteers(ticket).length > 0) {
      if (writer >= 0) return sendBack('request');
      if (stage.roles.length > 0) return enter(ticket, ticket.visits.at(-1)!.stage, 'request');
    }
    if (due.length === 0) return [...unanswered, ...advance(ticket)];
    if (reworks < stage.reworks) return sendBack('rework');
    return [...unanswered, ...block(mustFindings(due.length, reworks))];
  },
};

/** The musts that this draft answers for. Those of an earlier proofreading are the user's to send. */
function dueFindings(ticket: Ticket): Finding[] {
  const known = ticket.visits.at(-1)!.checkpoint.findings.length;
  return openFindings(ticket).filter(
    ({ id, level, state }) => level === 'must' && (id > known || state === 'sent'),
  );
}

/** Earlier findings that this review takes the place of. One that the writer ignored stands. */
function superseded(ticket: Ticket, file: ProposedFile): Finding[] {
  const earlier = openFindings(ticket).filter(({ path }) => path === file.path);
  if (!hasWritten(ticket)) return earlier;
  const changes = changedSpans(file);
  const places = follow(ticket, earlier, draftOf(file));
  return earlier.filter(({ id, state }, index) => {
    const place = places[index];
    if (place && !place.intact) return true;
    if (state === 'sent') return pendingHunks([file]).some(({ findings }) => findings.includes(id));
    return changes.some((change) => !place || overlaps(change, place));
  });
}

function reportOn(ticket: Ticket, stage: Stage, steps: Step[]): ReviewReport {
  const findings = openFindings(ticket);
  const coverage = ticket.proposal.map((file) => coverageOf(ticket, file, stage, steps));
  const isComplete = stage.roles.length > 0 && !steps.some(({ failure }) => failure);
  const mark = (dimension: Dimension): ReviewReport['checklist'][Dimension] => {
    const levels = findings
      .filter((finding) => finding.dimension === dimension)
      .map(({ level }) => level);
    if (levels.length > 0) return levels.includes('must') ? 'failed' : 'remarks';
    const hadSources = dimension !== 'fact' || ticket.evidence.length > 0 || hasWritten(ticket);
    return isComplete && hadSources && steps.length > 0 ? 'passed' : 'unchecked';
  };
  const hasMust = findings.some(({ level }) => level === 'must');
  return {
    findings: findings.map(({ id }) => id),
    checklist: Object.fromEntries(
      Dimension.options.map((name) => [name, mark(name)]),
    ) as ReviewReport['checklist'],
    coverage,
    verdict: hasMust ? 'needs_revision' : isComplete ? 'approved' : 'blocked',
    models: [...new Set(steps.flatMap(({ models }) => models))],
  };
}

function coverageOf(
  ticket: Ticket,
  { path, selection }: ProposedFile,
  stage: Stage,
  steps: Step[],
): Coverage {
  const here = steps.filter(({ task }) => 'path' in task && task.path === path);
  const readings = here.filter(({ task }) => task.type === 'review');
  const failed = here.filter(({ failure }) => failure);
  if (here.length === 0) {
    return {
      path,
      state: 'skipped',
      reason: hasWritten(ticket) ? 'The writer proposed no change.' : 'There is no text.',
    };
  }
  if (failed.length > 0) {
    const reason = `Not read: ${failed.map(({ label }) => label).join('; ')}. ${failed[0]!.failure!.message}`;
    return { path, state: failed.length < readings.length ? 'partial' : 'skipped', reason };
  }
  if (stage.roles.length === 0)
    return { path, state: 'partial', reason: 'No model read it. Only the checks in code ran.' };
  if (hasWritten(ticket) && ticket.team!.target === 'files') {
    return { path, state: 'reviewed', reason: 'The changed blocks and their neighbours.' };
  }
  return { path, state: 'reviewed', reason: selection && 'The selection.' };
}
