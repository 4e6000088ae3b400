import { t } from '@vscode/l10n';
import { inTurn } from './apply';
import { advance, currentSteps, hasWritten, queuedSteers, stageOf } from './course';
import type { Event } from './event';
import { atCheckpoint, block, failed, inConflict, outOfBudget, outOfSearches } from './gates';
import { proposePrepared } from './records';
import { relink } from './relink';
import * as KINDS from './stages';
import { finished, type Job, type StageKind } from './stages/kind';
import type { Assignment, Step } from './step';
import { isRunning, type Blocked, type Ticket } from './ticket';

/** What happens next. The runtime journals it, starts the steps it assigns, and asks again. */
export function next(ticket: Ticket): Event[] {
  if (!isRunning(ticket)) return [];
  const [stage, steps] = [stageOf(ticket), currentSteps(ticket)];
  const kind = stage && KINDS[stage.kind];
  const isWaiting = steps.some(({ state }) => state === 'open');
  if (isWaiting && !kind?.isEager) return [];

  const obstacle = obstacleIn(ticket, steps, kind?.tolerates(steps) ?? 'never');
  if (obstacle) return isWaiting ? [] : block(obstacle);
  if (!kind) return staff(ticket, steps);

  const jobs = missingJobs(ticket);
  const { passed, why } = ticket.visits.at(-1)!;
  const checkpoint = [
    kind.checkpoint?.(ticket, stage, jobs),
    stage.approve && why === 'next' && steps.length === 0 ? ('stage' as const) : undefined,
  ].find((name) => name && !passed.includes(name));
  if (checkpoint) return isWaiting ? [] : block(atCheckpoint(checkpoint, stage.name));
  if (jobs.length > 0) return assign(ticket, jobs);
  return isWaiting ? [] : conclude(ticket);
}

function obstacleIn(
  ticket: Ticket,
  steps: Step[],
  tolerance: ReturnType<StageKind['tolerates']>,
): Blocked | undefined {
  const failures = steps.flatMap(({ failure }) => failure ?? []);
  // Running out of budget, or a broken set-up, would only fail the later steps too.
  const fatal = failures.find(
    ({ kind }) => kind === 'budget' || kind === 'setup' || kind === 'storage',
  );
  if (fatal?.kind === 'budget') return outOfBudget(ticket, fatal.message, failures);
  const capped = steps.filter(({ failure }) => failure?.kind === 'searches');
  if (!fatal && capped.length > 0) {
    return outOfSearches(
      capped[0]!.failure!.message,
      capped.map(({ label }) => label),
    );
  }
  const failure = fatal ?? (tolerance === 'always' ? undefined : failures[0]);
  return failure && failed(failure, tolerance !== 'never');
}

/** Ends the current visit with the results that it has. */
export function conclude(ticket: Ticket): Event[] {
  const stage = stageOf(ticket)!;
  const kind = KINDS[stage.kind];
  return inTurn(ticket, (now) => kind.merge(now, stage, currentSteps(now)), leave);
}

/** Goes on from a visit whose results are merged, unless a dispute waits for the user. */
export function leave(ticket: Ticket): Event[] {
  const [stage, [dispute]] = [stageOf(ticket)!, ticket.disputes];
  if (dispute) return block(inConflict(dispute));
  const events = KINDS[stage.kind].leave(ticket, stage);
  const isDone = events.some((event) => event.type === 'moved' && event.status === 'confirmed');
  const refreshed = isDone ? [...new Set(ticket.stale.map(({ path }) => path))] : [];
  const relinks = refreshed.map((path) => (now: Ticket) => relink(now, path));
  return [...inTurn(ticket, ...relinks), ...events];
}

export function missingJobs(ticket: Ticket): Job[] {
  const [stage, steps] = [stageOf(ticket)!, currentSteps(ticket)];
  const keyOf = ({ receiver, task }: Job | Step): string => receiver + stableJson(task);
  const seen = new Set(steps.map(keyOf));
  return KINDS[stage.kind].jobs(ticket, stage, steps).filter((job) => {
    const key = keyOf(job);
    return !seen.has(key) && seen.add(key);
  });
}

/** A task read back from the journal may list its fields in another order. */
function stableJson(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) =>
    item && typeof item === 'object' && !Array.isArray(item) ? Object.entries(item).sort() : item,
  );
}

export function assign(
  ticket: Ticket,
  jobs: Job[],
  sender: Assignment['sender'] = 'mediator',
): Event[] {
  const steps = jobs.map(({ receiver, task, label, parent = null }, index) => ({
    id: `s${ticket.steps.length + index + 1}`,
    parent,
    sender,
    receiver,
    visit: ticket.visits.length - 1,
    task,
    label,
  }));
  const branched = jobs.flatMap(({ steer }, index): Event[] =>
    steer === undefined ? [] : [{ type: 'steer_taken', steer, step: steps[index]!.id }],
  );
  return [{ type: 'assigned', steps }, ...branched, ...takeSteers(ticket, steps[0]!)];
}

/** Steers go to the first steps of a visit that can act on them, so that all of them see it. */
function takeSteers(ticket: Ticket, { id, task }: Assignment): Event[] {
  const canTake =
    ['plan', 'facts', 'compose', 'revise', 'reflect'].includes(task.type) ||
    (['review', 'inspect', 'factcheck'].includes(task.type) && !hasWritten(ticket));
  if (!canTake || currentSteps(ticket).some((step) => step.task.type !== 'check')) return [];
  return queuedSteers(ticket).map((steer) => ({ type: 'steer_taken', steer, step: id }));
}

function staff(ticket: Ticket, steps: Step[]): Event[] {
  const routed = finished(steps, 'route')[0]?.result.team;
  const team =
    ticket.teams.length === 1 ? ticket.teams[0] : ticket.teams.find(({ name }) => name === routed);
  if (!team) {
    return assign(ticket, [{ receiver: 'router', label: t`Pick a team`, task: { type: 'route' } }]);
  }
  return inTurn(
    ticket,
    { type: 'staffed', team: team.name },
    ...ticket.prepared.map((change) => (now: Ticket) => proposePrepared(now, change)),
    advance,
  );
}
