import { t } from '@vscode/l10n';
import { blocksOf } from '../../text/blocks';
import { figuresIn } from '../../text/figures';
import { hashOf } from '../../text/hash';
import { clip, lineFinder, slice } from '../../text/span';
import { advance, enter, queuedSteers, rolesOf } from '../course';
import type { Event } from '../event';
import { numbered, stated, type Found } from '../evidence';
import { block, noEvidence } from '../gates';
import type { Step } from '../step';
import type { Ticket } from '../ticket';
import { nextBranches, stillMissing, treeOf, unstarted } from './branches';
import { failureGaps, finished, type StageKind, type StepOf } from './kind';

/** A lead splits the question, researchers search together, and code gathers the brief. */
export const research: StageKind = {
  activity: t`Researching`,
  agents: ['lead', 'researcher', 'analyst'],

  isEager: true,

  jobs(ticket, stage, steps) {
    const [analyst] = rolesOf(ticket, stage, 'analyst');
    if (analyst) {
      const figures = ticket.evidence.flatMap(({ quote }) => [...figuresIn(quote)]);
      return figures.length > 1
        ? [{ receiver: analyst, label: t`Derive figures`, task: { type: 'calculate' } }]
        : [];
    }
    if (stage.roles.length === 0) return [];

    const [lead] = rolesOf(ticket, stage, 'lead');
    const { why } = ticket.visits.at(-1)!;
    const needsPlan = why === 'next' || (why === 'request' && ticket.evidence.length === 0);
    if (!lead || !needsPlan || finished(steps, 'plan').length > 0) {
      return nextBranches(ticket, stage, steps);
    }
    return [{ receiver: lead, label: t`Plan the research`, task: { type: 'plan' } }];
  },

  checkpoint(ticket, stage, [job]) {
    const { checkpoints } = treeOf(stage);
    if (job?.task.type !== 'search' || checkpoints === 'minimal') return undefined;
    if (job.task.origin === 'critique') {
      return checkpoints === 'each_critique' ? 'critique' : undefined;
    }
    const isPlanned = finished(ticket.steps, 'plan').some(
      ({ visit, state }) => visit === ticket.visits.length - 1 && state === 'done',
    );
    return isPlanned ? 'plan' : undefined;
  },

  tolerates(steps) {
    const isOptional = ({ task, state }: Step): boolean =>
      task.type === 'calculate' || (task.type === 'search' && state !== 'failed');
    return steps.some(isOptional) ? 'always' : 'never';
  },

  merge(ticket, stage, steps) {
    const results = [...finished(steps, 'search'), ...finished(steps, 'calculate')].map(
      ({ result }) => result,
    );
    const found =
      stage.roles.length > 0 ? results.flatMap(({ evidence }) => evidence) : given(ticket);
    const searches = rolesOf(ticket, stage, 'researcher').length > 0;
    const waiting = searches ? unstarted(ticket, stage, steps) : [];
    const gaps = [
      ...finished(steps, 'plan').flatMap(({ result }) => result.warning ?? []),
      ...finished(steps, 'search').flatMap((step) => gapsOf(ticket, step, steps)),
      ...results.flatMap((result) => result.gaps),
      ...waiting
        .filter(({ steer }) => steer === undefined)
        .map(({ label }) => t`Not researched, as the budget ran out: ${label}`),
      ...failureGaps(steps),
    ];
    const notes = (searches ? queuedSteers(ticket) : []).map((steer): Event => {
      const isOverBudget = waiting.some((branch) => branch.steer === steer);
      return {
        type: 'steer_noted',
        steer,
        note: isOverBudget
          ? t`No branch was made, as the budget ran out.`
          : t`A branch covers this already.`,
      };
    });
    return [
      { type: 'briefed', evidence: numbered(ticket.evidence, found), gaps, needs: [] },
      ...notes,
    ];
  },

  leave(ticket, stage) {
    if (ticket.visits.at(-1)!.why === 'facts') {
      return enter(ticket, ticket.visits.at(-2)!.stage, 'next');
    }
    const isEmpty = ticket.evidence.length === 0 && rolesOf(ticket, stage, 'researcher').length > 0;
    const hasDraft = ticket.proposal.some(
      ({ hunks, earlier }) => hunks.length + earlier.length > 0,
    );
    return isEmpty && !hasDraft ? block(noEvidence(ticket.gaps)) : advance(ticket);
  },
};

/** A follow-up's own gap is its parent's, and a steer such as "be brief" has nothing to find. */
function gapsOf(ticket: Ticket, step: StepOf<'search'>, steps: Step[]): string[] {
  const { task, result } = step;
  if (result.evidence.length > 0) return stillMissing(ticket, step, steps);
  const isAnswered = finished(steps, 'search').some(
    (child) => child.parent === step.id && child.result.evidence.length > 0,
  );
  return (task.origin === 'plan' || task.origin === 'writer') && !isAnswered
    ? [t`No source answers: ${task.question}`]
    : [];
}

/** The user's request and notes, block by block. */
function given({ objective, constraints, files }: Ticket): Found[] {
  const notes = files.flatMap(({ path, text, selection, converted = false }) => {
    const [hash, lineAt] = [hashOf(text), lineFinder(text)];
    return blocksOf(text, path)
      .map((note) => clip(note, selection ?? note))
      .filter(({ start, end }) => start < end)
      .map((note) => ({
        ...stated(slice(text, note)),
        path,
        hash,
        converted,
        startLine: lineAt(note.start),
        endLine: lineAt(note.end),
      }));
  });
  return [stated([objective, ...constraints].join('\n')), ...notes];
}
