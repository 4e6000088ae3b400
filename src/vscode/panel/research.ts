import { currentSteps, stageOf } from '../../core/course';
import { sourceOf, type Found } from '../../core/evidence';
import { researchTree, type Branch } from '../../core/graph';
import { nextBranches, spawned, unstarted } from '../../core/stages/branches';
import { isRunning, type Ticket } from '../../core/ticket';
import { clip, first, LIMITS } from './limits';
import type { BranchRow, EvidenceRow, ResearchView } from './view';

export function evidenceRow(evidence: Found): Omit<EvidenceRow, 'id'> {
  return {
    source: sourceOf(evidence),
    quote: clip(evidence.quote),
    inFile: evidence.path !== null,
  };
}

export function researchOf(ticket: Ticket): ResearchView | null {
  const { steps, budget, grants, blocked } = ticket;
  const [tree, planned] = [researchTree(ticket), plannedOf(ticket)];
  if (tree.length + planned.length === 0) return null;

  const isStopped = ['no_evidence', 'cancelled', 'damaged'].includes(blocked?.reason ?? '');
  const isUnderWay =
    stageOf(ticket)?.kind === 'research' && ticket.status !== 'confirmed' && !isStopped;
  const current = new Set(isUnderWay ? currentSteps(ticket) : []);
  const flatten = (branch: Branch, parent: string | null): BranchRow[] => [
    branchRow(branch, parent, current.has(branch.step)),
    ...branch.children.flatMap((child) => flatten(child, branch.step.id)),
  ];
  const total = ticket.team?.stages.find((stage) => stage.tree)?.tree?.total;
  // As at the gate, a query that is repeated counts once.
  const queries = steps.flatMap(({ searches }) =>
    searches.map(({ service, query }) => `${service}\n${query}`),
  );
  return {
    branches: first(
      tree.flatMap((branch) => flatten(branch, null)),
      (row) => row,
    ),
    planned,
    isUnderWay,
    isGathered: !isRunning(ticket) && !isUnderWay && ticket.evidence.length > 0,
    spawned: { used: spawned(ticket), cap: total === undefined ? null : total * grants },
    searches: { used: new Set(queries).size, cap: budget.searches * grants },
  };
}

/** The branches that would start if the user let the ticket pass its checkpoint. */
function plannedOf(ticket: Ticket): ResearchView['planned'] {
  const checkpoint = ticket.blocked?.checkpoint;
  if (checkpoint !== 'plan' && checkpoint !== 'critique') return [];
  const list = checkpoint === 'plan' ? unstarted : nextBranches;
  return list(ticket, stageOf(ticket)!, currentSteps(ticket)).map(({ label, task }) => ({
    question: clip(label),
    section: clip(('section' in task && task.section) || ''),
  }));
}

function branchRow(
  { step, evidence }: Branch,
  parent: string | null,
  isCurrent: boolean,
): BranchRow {
  const { id, state, usage, task, searches } = step;
  const result = step.result?.type === 'search' ? step.result : undefined;
  // Evidence gets its number, and its place in the brief, only when the stage ends.
  const picked: (Found & { id?: number })[] = isCurrent ? (result?.evidence ?? []) : evidence;
  return {
    id,
    parent,
    state,
    usage,
    question: clip(task.question),
    origin: task.origin,
    canDrop: isCurrent && state !== 'dropped',
    searches: first(
      searches,
      ({ service, query, results, fresh }) => ({
        service,
        query: clip(query, LIMITS.prose),
        results: results.length,
        fresh,
      }),
      LIMITS.nested,
    ),
    setAside: first(
      searches.flatMap(({ setAside }) => setAside),
      ({ source, reason }) => ({ source: clip(source), reason: clip(reason) }),
      LIMITS.nested,
    ),
    evidence: first(
      state === 'done' ? picked : [],
      (item) => ({ ...evidenceRow(item), id: item.id ?? null }),
      LIMITS.nested,
    ),
    contribution: clip(result?.contribution ?? '', LIMITS.prose),
    confidence: result?.confidence ?? null,
    failure: step.failure && clip(step.failure.message, LIMITS.prose),
  };
}
