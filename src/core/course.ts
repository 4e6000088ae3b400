import type { Event } from './event';
import type { Finding } from './finding';
import type { Agent, Role } from './role';
import type { Step } from './step';
import type { Stage } from './team';
import { reviewsOnly, TRANSITIONS, type Status, type Ticket, type Visit, type Why } from './ticket';

// Where a ticket is in its team's stages, and how it moves between them.

export function stageOf(ticket: Ticket, visit = ticket.visits.at(-1)): Stage | undefined {
  return visit && ticket.team?.stages[visit.stage];
}

/** The steps that count towards the current visit. The router's come before the first. */
export function currentSteps({ steps, visits }: Ticket): Step[] {
  return steps.filter(({ visit, state }) => visit === visits.length - 1 && state !== 'withdrawn');
}

export function roleOf({ roles }: Ticket, name: string): Role {
  return roles.find((role) => role.name === name)!;
}

export function rolesOf({ roles }: Ticket, stage: Stage, agent: Agent): string[] {
  return stage.roles.filter((name) =>
    roles.some((role) => role.name === name && role.agent === agent),
  );
}

/** The visits since the last that began for one of these reasons, that one included. */
export function visitsSince({ visits }: Ticket, ...whys: Why[]): Visit[] {
  return visits.slice(
    Math.max(
      0,
      visits.findLastIndex(({ why }) => whys.includes(why)),
    ),
  );
}

export function hasWritten(ticket: Ticket): boolean {
  return ticket.visits.some(
    (visit) => rolesOf(ticket, stageOf(ticket, visit)!, 'writer').length > 0,
  );
}

/**
 * Whether a finding is what the user asked for, a fault in their own text, and not one in the
 * team's draft. A fix that is only proposed has mended nothing, so it stands until that is accepted.
 */
export function isOnOwnText(ticket: Ticket, { author, path, version }: Finding): boolean {
  if (!reviewsOnly(ticket) || author === 'user') return false;
  const text = ticket.files.find((file) => file.path === path)?.text;
  return text === undefined || ticket.versions[version] === text;
}

/** The nearest stage of a kind at or before the current one, or -1. */
export function earlierStage({ team, visits }: Ticket, kind: Stage['kind']): number {
  const current = visits.at(-1)?.stage ?? -1;
  return (
    team?.stages.findLastIndex((stage, index) => index <= current && stage.kind === kind) ?? -1
  );
}

/** The nearest stage, at or before the current one, that can search, or -1. */
export function searchStage(ticket: Ticket): number {
  const current = ticket.visits.at(-1)?.stage ?? -1;
  return ticket.team!.stages.findLastIndex(
    (stage, index) => index <= current && rolesOf(ticket, stage, 'researcher').length > 0,
  );
}

/** The steers that no step has taken, or whose step was withdrawn. */
export function queuedSteers({ steers, steps }: Ticket): number[] {
  const isLive = (taker: string | null): boolean =>
    steps.some(({ id, state }) => id === taker && state !== 'withdrawn');
  return steers.flatMap(({ step }, index) => (isLive(step) ? [] : [index]));
}

/** Goes back to the writer for the user. A research tree first gathers evidence for a new steer. */
export function reopen(ticket: Ticket): Event[] {
  const research = searchStage(ticket);
  const isBranching = ticket.team!.stages[research]?.tree && queuedSteers(ticket).length > 0;
  return enter(ticket, isBranching ? research : writerStage(ticket), 'request');
}

/** The stage that takes the user's requests: the latest that wrote, or else one that was never needed. */
export function writerStage(ticket: Ticket): number {
  const earlier = earlierStage(ticket, 'write');
  return earlier >= 0 ? earlier : ticket.team!.stages.findIndex(({ kind }) => kind === 'write');
}

/** Whether a stage judges the work. A review with no roles still runs the checks in code. */
export function isJudging(ticket: Ticket, stage: Stage): boolean {
  const judges: Agent[] = ['editor', 'reviewer', 'verifier'];
  return (
    stage.kind === 'review' || judges.some((agent) => rolesOf(ticket, stage, agent).length > 0)
  );
}

export function statusAt(ticket: Ticket, stage: Stage | undefined): Status {
  if (!stage) return 'pending';
  return isJudging(ticket, stage) ? 'review' : 'in_progress';
}

/** Moves to a state, by way of those between: a team that only reviews is briefly in progress. */
export function moveTo(from: Status, to: Status): Event[] {
  if (from === to) return [];
  if (TRANSITIONS[from].includes(to)) return [{ type: 'moved', status: to }];
  const onward = from === 'in_progress' ? 'review' : 'in_progress';
  return [{ type: 'moved', status: onward }, ...moveTo(onward, to)];
}

export function enter(ticket: Ticket, stage: number, why: Why): Event[] {
  const status = statusAt(ticket, ticket.team!.stages[stage]);
  return [...moveTo(ticket.status, status), { type: 'entered', stage, why }];
}

/** Enters the next stage that runs unasked, or confirms the ticket after the last. */
export function advance(ticket: Ticket): Event[] {
  const current = ticket.visits.at(-1)?.stage ?? -1;
  const stage = ticket.team!.stages.findIndex(
    ({ when }, index) => index > current && when === 'always',
  );
  return stage < 0 ? moveTo(ticket.status, 'confirmed') : enter(ticket, stage, 'next');
}
