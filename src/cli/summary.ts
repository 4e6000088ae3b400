import type { Coverage, Finding } from '../core/finding';
import { hunksOf } from '../core/proposal';
import { openFindings, type Ticket } from '../core/ticket';
import { lineFinder } from '../text/span';

/** A ticket as `--json` prints it. */
export function summaryOf(ticket: Ticket): object {
  const { id, objective, constraints, status, blocked, outcome, usage, evidence, gaps, steers } =
    ticket;
  const report = ticket.reports.at(-1);
  const lineIn = new Map(ticket.proposal.map(({ path, base }) => [path, lineFinder(base)]));
  return {
    id,
    objective,
    constraints,
    team: ticket.team?.name ?? null,
    status,
    blocked,
    outcome,
    createdAt: new Date(ticket.createdAt).toISOString(),
    verdict: report?.verdict ?? null,
    models: report?.models ?? [],
    findings: openFindings(ticket).map(findingOf),
    refuted: ticket.findings.filter(({ state }) => state === 'refuted').map(findingOf),
    coverage: report?.coverage ?? unreviewed(ticket),
    hunks: hunksOf(ticket.proposal).map(({ id, path, start, status, before, text, reason }) => {
      return { id, path, line: lineIn.get(path)!(start), status, before, text, reason };
    }),
    evidence,
    gaps,
    steers,
    rulings: ticket.rulings,
    exhibits: ticket.exhibits,
    steps: ticket.steps.map(
      ({ id, parent, receiver, task, label, state, failure, usage, searches }) => {
        return {
          id,
          parent,
          role: receiver,
          type: task.type,
          label,
          state,
          failure,
          usage,
          searches,
        };
      },
    ),
    usage,
  };
}

function findingOf(finding: Finding): object {
  const { id, level, dimension, path, anchor, message, fix, evidence, author, verification } =
    finding;
  const place = { path, line: anchor?.line ?? null, quote: anchor?.quote ?? null };
  return { id, level, dimension, ...place, message, fix, evidence, author, verification };
}

function unreviewed({ proposal, change, blocked }: Ticket): Coverage[] {
  const reason = blocked?.message ?? 'The review has not finished.';
  return [...proposal.map(({ path }) => ({ path, reason })), ...(change?.skipped ?? [])].map(
    (file) => ({ ...file, state: 'skipped' }),
  );
}
