import { isAtRest } from '../../core/decide';
import { sourceOf } from '../../core/evidence';
import { Level, type Finding } from '../../core/finding';
import { draftOf, hunksOf } from '../../core/proposal';
import type { Step } from '../../core/step';
import { isRunning, openFindings, type Blocked, type Ticket } from '../../core/ticket';
import { countWords } from '../../text/size';
import type { Edge, Fields, FindingRow, Some, StepRow, View } from './view';

/** How much the panel shows. The diff, the brief and the report hold the rest. */
export const LIMITS = { rows: 200, steers: 50, path: 20, quote: 400, prose: 2000, draft: 60_000 };

/** What is known of a run but not journalled, by step. */
export interface Live {
  drafts: ReadonlyMap<string, string>;
  waits: ReadonlyMap<string, string>;
  owned: boolean;
}

export function project(ticket: Ticket, live: Live): View {
  const { id, objective, constraints, status, blocked, outcome, usage, budget, grants } = ticket;
  const running = isRunning(ticket);
  // An interrupted ticket still has open steps, but nothing is working on them.
  const working = ticket.steps.filter(({ state }) => running && state === 'open');
  const steps = shownSteps(ticket.steps).map((step) => stepRow(ticket, step, live));
  const fields: Fields = {
    id,
    objective,
    constraints,
    status,
    blocked: blocked && { ...blocked, message: explanationOf(blocked) },
    outcome,
    usage,
    running,
    fileCount: ticket.proposal.length,
    atRest: isAtRest(ticket),
    closed: blocked?.reason === 'cancelled' || blocked?.reason === 'damaged',
    team: ticket.team?.name ?? null,
    elsewhere: running && !live.owned,
    earlierSteps: ticket.steps.length - steps.length,
    gaps: first(ticket.gaps, (gap) => clip(gap, LIMITS.prose)),
    steers: steersOf(ticket),
    allowance: {
      calls: budget.calls * grants,
      tokens: budget.tokens * grants,
      cost: budget.cost * grants,
    },
    ...journeyOf(ticket),
    ...reviewOf(ticket),
    ...proposalOf(ticket),
    evidence: first(ticket.evidence, (evidence) => ({
      id: evidence.id,
      source: sourceOf(evidence),
      quote: clip(evidence.quote, LIMITS.quote),
      inFile: evidence.path !== null,
    })),
  };
  const streams: View['streams'] = {};
  for (const step of working) {
    const text = live.drafts.get(step.id);
    if (text) streams[step.id] = clipDraft(text);
  }
  return { fields, steps, streams };
}

/** With no evidence the message goes on to list the gaps, which have a section of their own. */
function explanationOf({ reason, message }: Blocked): string {
  return clip(reason === 'no_evidence' ? message.split('\n')[0]! : message, LIMITS.prose);
}

/** The latest steps, except that one still open is never pushed out by one that has ended. */
function shownSteps(steps: Step[]): Step[] {
  if (steps.length <= LIMITS.rows) return steps;
  const shown = new Set(steps.filter(({ state }) => state === 'open').slice(0, LIMITS.rows));
  for (let index = steps.length - 1; shown.size < LIMITS.rows; index--) shown.add(steps[index]!);
  return steps.filter((step) => shown.has(step));
}

function stepRow(ticket: Ticket, step: Step, live: Live): StepRow {
  const { id, state, startedAt, endedAt, models, visit, usage, task } = step;
  const entered = task.type === 'route' ? undefined : ticket.visits[visit];
  const stage = entered && ticket.team?.stages[entered.stage]?.name;
  const why = {
    next: '',
    facts: ' (more facts)',
    rework: ' (rework)',
    'in-turn': ' (in turn)',
    request: ' (you asked)',
  };
  return {
    id,
    state,
    startedAt,
    endedAt,
    models,
    visit,
    role: step.receiver,
    task: task.type,
    label: labelOf(ticket, step),
    tokens: usage.inputTokens + usage.outputTokens,
    stage: entered && stage ? stage + why[entered.why] : '',
    waiting: (state === 'open' && isRunning(ticket) && live.waits.get(id)) || null,
    failure: step.failure && clip(step.failure.message, LIMITS.prose),
  };
}

/** The name of a ticket's only file tells no two steps apart. */
function labelOf({ proposal }: Ticket, { label }: Step): string {
  return proposal.length === 1 && proposal[0]!.path === label ? '' : clip(label, LIMITS.quote);
}

function journeyOf({ path, visits }: Ticket): Pick<Fields, 'path' | 'taken' | 'reworks'> {
  const taken: Fields['taken'] = {};
  for (let index = 1; index < path.length; index++) {
    const edge: Edge = `${path[index - 1]!}>${path[index]!}`;
    taken[edge] = (taken[edge] ?? 0) + 1;
  }
  const reworks = visits.filter(({ why }) => why === 'rework').length;
  return { path: last(path, LIMITS.path), taken, reworks };
}

function steersOf(ticket: Ticket): Fields['steers'] {
  const { items, more } = last(ticket.steers, LIMITS.steers);
  const rows = items.map(({ text, note, step: id }) => {
    const said = { text: clip(text, LIMITS.prose), ...(note && { note }) };
    if (id === null) return { ...said, takenBy: null };
    const step = ticket.steps.findLast((each) => each.id === id);
    const label = step ? labelOf(ticket, step) : '';
    return { ...said, takenBy: { id, role: step?.receiver ?? '', label } };
  });
  return { items: rows, more };
}

function reviewOf(ticket: Ticket): Pick<Fields, 'review' | 'findings' | 'dismissed' | 'refuted'> {
  const report = ticket.reports.at(-1);
  const rank = ({ level }: Finding): number => Level.options.indexOf(level);
  const findings = openFindings(ticket).toSorted((a, b) => rank(a) - rank(b));
  const coverage = (report?.coverage ?? []).toSorted(
    (a, b) => Number(a.state === 'reviewed') - Number(b.state === 'reviewed'),
  );
  return {
    review: report
      ? {
          round: ticket.reports.length,
          verdict: report.verdict,
          checklist: report.checklist,
          models: report.models,
          coverage: first(coverage, (file) => file),
        }
      : null,
    findings: first(findings, findingRow),
    dismissed: ticket.findings.filter(({ state }) => state === 'dismissed').length,
    refuted: ticket.findings.filter(({ state }) => state === 'refuted').length,
  };
}

function findingRow(finding: Finding): FindingRow {
  const { id, level, dimension, path, evidence, anchor, fix, verification } = finding;
  return {
    id,
    level,
    dimension,
    path,
    evidence,
    message: clip(finding.message, LIMITS.prose),
    line: anchor?.line ?? null,
    quote: anchor && clip(anchor.quote, LIMITS.quote),
    fix: fix && clip(fix, LIMITS.quote),
    verification: verification && {
      ...verification,
      reason: clip(verification.reason, LIMITS.quote),
    },
    sent: finding.state === 'sent',
  };
}

function proposalOf({ proposal }: Ticket): Pick<Fields, 'proposal' | 'document' | 'edits'> {
  const hunks = hunksOf(proposal);
  const counts = { pending: 0, accepted: 0, rejected: 0 };
  for (const { status } of hunks) counts[status]++;
  const paths = first([...new Set(hunks.map(({ path }) => path))], (path) => path);

  // With an empty base the draft is all the writer's, so showing it sends none of the user's file.
  const fresh = proposal.find((file) => file.base === '' && draftOf(file) !== '');
  const text = fresh ? draftOf(fresh) : '';
  const edits = hunks.filter(({ path }) => path !== fresh?.path);
  return {
    proposal: { paths, ...counts },
    document: fresh
      ? { path: fresh.path, text: clipDraft(text), words: countWords(text.replace(/\[E\d+]/g, '')) }
      : null,
    edits: first(edits, ({ id, path, status, before, text, reason }) => ({
      id,
      path,
      status,
      before: clip(before, LIMITS.quote),
      text: clip(text, LIMITS.quote),
      reason: clip(reason, LIMITS.quote),
    })),
  };
}

function first<T, Row>(all: T[], toRow: (item: T) => Row): Some<Row> {
  const items = all.slice(0, LIMITS.rows).map(toRow);
  return { items, more: all.length - items.length };
}

function last<T>(all: T[], count: number): Some<T> {
  const items = all.slice(-count);
  return { items, more: all.length - items.length };
}

function clip(text: string, length: number, mark = '…'): string {
  if (text.length <= length) return text;
  return text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '') + mark;
}

function clipDraft(text: string): string {
  return clip(text, LIMITS.draft, '…\n\n(The rest is in the proposal.)');
}
