import { asksTheSame, shareIn } from '../../text/terms';
import { queuedSteers, rolesOf } from '../course';
import { weakSpots } from '../critique';
import type { Found } from '../evidence';
import type { Question, Step, TaskOf } from '../step';
import type { Stage, Tree } from '../team';
import type { Ticket } from '../ticket';
import { finished, type Job } from './kind';

// Which branches the research grows next. Workers only name what they lack; they cannot spawn.

/** A stage with no `tree` asks its first questions, and no more. */
const FLAT: Tree = {
  mode: 'parallel',
  workers: 16,
  total: 60,
  depth: 1,
  critique: 0,
  checkpoints: 'minimal',
};
/** Follow-ups leave this much of the budget for the user's steers. */
const KEPT_FOR_STEERS = 2;
const ANSWERED = 0.75;

type Branch = Omit<Job, 'receiver'> & { task: TaskOf<'search'> };

export function treeOf(stage: Stage): Tree {
  return stage.tree ?? FLAT;
}

/** How much of the spawn budget is used, over the whole ticket. */
export function spawned({ steps }: Ticket): number {
  return steps.filter(({ task, state }) => task.type === 'search' && state !== 'withdrawn').length;
}

export function nextBranches(ticket: Ticket, stage: Stage, steps: Step[]): Job[] {
  const { mode, workers, total, critique } = treeOf(stage);
  const branches = steps.filter(({ task }) => task.type === 'search');
  const open = branches.filter(({ state }) => state === 'open').length;
  const seats = { parallel: workers - open, hybrid: open ? 0 : workers, sequential: open ? 0 : 1 }[
    mode
  ];
  const left = total * ticket.grants - spawned(ticket);
  const hasCritique = branches.some(
    ({ task }) => task.type === 'search' && task.origin === 'critique',
  );

  let chosen = unstarted(ticket, stage, steps).slice(0, Math.max(0, left));
  if (chosen.length === 0 && open === 0 && !hasCritique) {
    const spare = Math.max(0, left - KEPT_FOR_STEERS);
    chosen = unclaimed(followUps(ticket, stage, steps), steps).slice(
      0,
      Math.max(0, spare - critique),
    );
    if (chosen.length === 0) {
      const spots = weakSpots(branches).map(({ branch, question, label }) => ({
        ...childOf(branch, question, 'critique'),
        label,
      }));
      chosen = spots.slice(0, Math.min(critique, spare));
    }
  }
  const receiver = rolesOf(ticket, stage, 'researcher')[0]!;
  return chosen.slice(0, Math.max(0, seats)).map((branch) => ({ ...branch, receiver }));
}

/** The branches that the user, a writer or the plan has called for, and that have not begun. */
export function unstarted(ticket: Ticket, stage: Stage, steps: Step[]): Branch[] {
  const [plan] = finished(steps, 'plan');
  const isRevisit = ticket.visits.at(-1)!.why === 'request' && ticket.evidence.length > 0;
  let asked = ticket.needs.map((need) => rootOf(need, 'writer'));
  if (plan) {
    asked = plan.result.questions.map((question) => ({
      ...rootOf(question, 'plan'),
      parent: plan.id,
    }));
  } else if (asked.length === 0 && !isRevisit) {
    asked = [rootOf({ question: ticket.objective, keywords: '' }, 'plan')];
  }

  const steered = queuedSteers(ticket).map((steer) => {
    const { text } = ticket.steers[steer]!;
    return {
      ...rootOf({ question: text, keywords: '', ...(stage.tree && { section: text }) }, 'steer'),
      steer,
    };
  });
  return unclaimed([...steered, ...asked], steps);
}

/** A topic belongs to the first branch that claims it. */
function unclaimed(branches: Branch[], steps: Step[]): Branch[] {
  const topics = steps.flatMap(({ task }) => (task.type === 'search' ? task.question : []));
  return branches.filter(({ task }) => {
    const isFree = !topics.some((topic) => asksTheSame(topic, task.question));
    if (isFree) topics.push(task.question);
    return isFree;
  });
}

function followUps(ticket: Ticket, stage: Stage, steps: Step[]): Branch[] {
  const done = finished(steps, 'search');
  const isBarren = (id: string | null): boolean =>
    done.some((step) => step.id === id && step.result.evidence.length === 0);
  return done
    .filter(
      ({ id, parent, task }) =>
        task.depth < treeOf(stage).depth && !(isBarren(id) && isBarren(parent)),
    )
    .flatMap((step) =>
      stillMissing(ticket, step, steps).map((need, rank) => ({
        rank,
        branch: childOf(step, need, 'follow-up'),
      })),
    )
    .sort((a, b) => a.rank - b.rank)
    .map(({ branch }) => branch);
}

/** What a branch lacks, less what the other branches have found. */
export function stillMissing(ticket: Ticket, step: Step, steps: Step[]): string[] {
  const others = finished(steps, 'search').filter(({ id }) => id !== step.id);
  const found: Found[] = [...ticket.evidence, ...others.flatMap(({ result }) => result.evidence)];
  const isFound = (need: string): boolean =>
    found.some(
      ({ question, heading, quote }) =>
        question === need || shareIn(need, `${heading} ${quote}`) >= ANSWERED,
    );
  return step.result?.type === 'search' ? step.result.needs.filter((need) => !isFound(need)) : [];
}

function rootOf(question: Question, origin: Branch['task']['origin']): Branch {
  return { label: question.question, task: { type: 'search', ...question, origin, depth: 1 } };
}

function childOf(parent: Step, question: string, origin: 'follow-up' | 'critique'): Branch {
  const task = parent.task as TaskOf<'search'>;
  // A critique looks again at its branch's own question, so it goes no deeper.
  const change = origin === 'critique' ? {} : { keywords: '', depth: task.depth + 1 };
  return { label: question, parent: parent.id, task: { ...task, question, origin, ...change } };
}
