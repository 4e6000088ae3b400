import { t } from '@vscode/l10n';
import { hasWritten, isJudging, roleOf, stageOf } from './course';
import type { Event } from './event';
import {
  CodeDimension,
  ProseDimension,
  type Coverage,
  type Dimension,
  type ReviewReport,
} from './finding';
import { documentsIn, type ProposedFile } from './proposal';
import { pathsOf, type Step } from './step';
import type { Stage } from './team';
import { openFindings, reviewsOnly, type Ticket } from './ticket';

export function fileReport(ticket: Ticket): Event[] {
  return [{ type: 'reported', report: reportOn(ticket) }];
}

/** The report on the latest review. Code derives all of it, the verdict included. */
function reportOn(ticket: Ticket): ReviewReport {
  // A verify stage only sifts the findings of the review before it.
  const visit = ticket.visits
    .map((entered) => stageOf(ticket, entered)!)
    .findLastIndex((stage) => isJudging(ticket, stage) && stage.kind !== 'verify');
  const stage = stageOf(ticket, ticket.visits[visit])!;
  const since = ticket.steps.filter((step) => step.visit >= visit && step.state !== 'withdrawn');
  const steps = since.filter((step) => step.visit === visit);
  const isComplete = stage.roles.length > 0 && !steps.some(({ failure }) => failure);
  const findings = openFindings(ticket);

  const checked = isComplete ? dimensionsJudged(ticket, steps) : [];
  const checklist: ReviewReport['checklist'] = {};
  for (const dimension of (ticket.change ? CodeDimension : ProseDimension).options) {
    const levels = findings
      .filter((finding) => finding.dimension === dimension)
      .map(({ level }) => level);
    if (levels.length > 0) checklist[dimension] = levels.includes('must') ? 'failed' : 'remarks';
    else checklist[dimension] = checked.includes(dimension) ? 'passed' : 'unchecked';
  }

  const stepsOn = new Map(ticket.proposal.map(({ path }) => [path, [] as Step[]]));
  for (const step of steps) for (const path of pathsOf(step.task)) stepsOn.get(path)?.push(step);
  const coverage = documentsIn(ticket.proposal).map((file) =>
    coverageOf(ticket, file, stage, stepsOn.get(file.path)!),
  );
  const skipped = (ticket.change?.skipped ?? []).map((file): Coverage => ({
    ...file,
    state: 'skipped',
  }));
  // That nothing was read is a pass only if there was nothing to read, or nothing to change.
  const isVoid =
    steps.length === 0 &&
    (hasWritten(ticket) ? ticket.gaps.length > 0 : coverage.length + skipped.length > 0);
  const hasMust = findings.some(({ level }) => level === 'must');
  return {
    findings: findings.map(({ id }) => id),
    checklist,
    coverage: [...coverage, ...skipped],
    verdict: hasMust ? 'needs_revision' : isComplete && !isVoid ? 'approved' : 'blocked',
    models: [...new Set(since.flatMap(({ models }) => models))],
  };
}

function dimensionsJudged(ticket: Ticket, steps: Step[]): Dimension[] {
  // A proofreader has no sources to hold facts against.
  const prose = ProseDimension.options.filter(
    (name) =>
      name !== 'fact' || ticket.evidence.length > 0 || (hasWritten(ticket) && !reviewsOnly(ticket)),
  );
  return steps.flatMap(({ task, receiver }) => {
    if (task.type === 'review') return prose;
    if (task.type === 'factcheck') return ['fact'];
    return task.type === 'inspect' ? [roleOf(ticket, receiver).dimension ?? 'correctness'] : [];
  });
}

function coverageOf(
  ticket: Ticket,
  { path, selection, hunks }: ProposedFile,
  stage: Stage,
  steps: Step[],
): Coverage {
  const failed = steps.filter(({ failure }) => failure);
  if (steps.length === 0) {
    if (!hasWritten(ticket)) return { path, state: 'skipped', reason: t`There is no text.` };
    if (hunks.some(({ status }) => status === 'pending')) {
      return { path, state: 'skipped', reason: t`The change leaves no text to read.` };
    }
    // A file that a fix left alone keeps what the review before it said.
    const earlier =
      ticket.visits.some(({ why }) => why === 'request') &&
      ticket.reports.at(-1)?.coverage.find((file) => file.path === path);
    return earlier || { path, state: 'skipped', reason: t`The writer proposed no change.` };
  }
  if (failed.length > 0) {
    const parts = failed.map(({ receiver, label }) => `${label} (${receiver})`).join('; ');
    const isPartial = steps.some(({ task, state }) => task.type !== 'check' && state === 'done');
    return {
      path,
      state: isPartial ? 'partial' : 'skipped',
      reason: t`Not read: ${parts}.` + ` ${failed[0]!.failure!.message}`,
    };
  }
  if (stage.roles.length === 0) {
    return { path, state: 'partial', reason: t`No model read it. Only the checks in code ran.` };
  }
  if (steps.every(({ task }) => task.type === 'check')) {
    return {
      path,
      state: 'partial',
      reason: t`No role was to read it. Only the checks in code ran.`,
    };
  }
  if (hasWritten(ticket) && ticket.team!.target !== 'new' && !ticket.change) {
    return { path, state: 'reviewed', reason: t`The changed blocks and their neighbours.` };
  }
  return { path, state: 'reviewed', reason: selection && t`The selection.` };
}
