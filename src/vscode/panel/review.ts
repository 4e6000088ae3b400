import { stageOf } from '../../core/course';
import { Level, type Coverage, type Finding } from '../../core/finding';
import { documentsIn, hunksOf } from '../../core/proposal';
import { openFindings, type Ticket } from '../../core/ticket';
import { clip, first, LIMITS } from './limits';
import type { CoverageGroup, Fields, FindingRow, ReviewView } from './view';

export function reviewOf(
  ticket: Ticket,
): Pick<Fields, 'review' | 'verdicts' | 'findings' | 'dismissed' | 'refuted'> {
  const report = ticket.reports.at(-1);
  const rank = ({ level }: Finding): number => Level.options.indexOf(level);
  const findings = openFindings(ticket).toSorted((a, b) => rank(a) - rank(b));
  const among = (state: Finding['state']): Finding[] =>
    ticket.findings.filter((finding) => finding.state === state);
  return {
    review: report
      ? {
          round: roundOf(ticket),
          verdict: report.verdict,
          checklist: report.checklist,
          models: report.models,
          coverage: coverageOf(report.coverage),
        }
      : null,
    verdicts: verdictsOf(ticket),
    findings: first(findings, findingRow),
    refuted: first(among('refuted'), findingRow),
    dismissed: among('dismissed').length,
  };
}

function verdictsOf(ticket: Ticket): Fields['verdicts'] {
  const findings = openFindings(ticket);
  const isCheck =
    ticket.steps.some(({ task }) => task.type === 'factcheck') &&
    ticket.steps.every(({ task }) => task.type !== 'review') &&
    hunksOf(documentsIn(ticket.proposal)).length === 0;
  if (!isCheck || findings.length === 0) return null;
  const at = (level: Level): number => findings.filter((each) => each.level === level).length;
  return { supported: at('optional'), contradicted: at('must'), doubted: at('should') };
}

/** How often the latest review stage has reported. A verifier's report is no round of its own. */
function roundOf(ticket: Ticket): number {
  const reviews = ticket.visits.filter(
    (visit) =>
      stageOf(ticket, visit)?.kind === 'review' &&
      visit.checkpoint.reports.length < ticket.reports.length,
  );
  return reviews.filter(({ stage }) => stage === reviews.at(-1)!.stage).length;
}

/** Hundreds of files share a handful of fates, so they are listed by fate, the worst first. */
function coverageOf(files: Coverage[]): ReviewView['coverage'] {
  const counts = { partial: 0, skipped: 0, reviewed: 0 };
  const groups = new Map<string, Omit<Coverage, 'path'> & { paths: string[] }>();
  for (const { path, state, reason } of files) {
    const key = `${state}\n${reason}`;
    if (!groups.has(key)) groups.set(key, { state, reason: reason && clip(reason), paths: [] });
    groups.get(key)!.paths.push(path);
    counts[state]++;
  }
  const order = Object.keys(counts);
  const sorted = [...groups.values()].sort(
    (a, b) => order.indexOf(a.state) - order.indexOf(b.state) || b.paths.length - a.paths.length,
  );
  const toRow = ({ paths, ...fate }: (typeof sorted)[number]): CoverageGroup => ({
    ...fate,
    paths: first(paths, (path) => path),
  });
  return { counts, groups: first(sorted, toRow, LIMITS.nested) };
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
    quote: anchor && clip(anchor.quote),
    fix: fix && clip(fix),
    verification: verification && {
      ...verification,
      reason: clip(verification.reason, LIMITS.prose),
    },
    sent: finding.state === 'sent',
  };
}
