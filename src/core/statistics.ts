import { addUsage, NO_USAGE, type Usage } from './budget';
import { hunksOf } from './proposal';
import type { Step } from './step';
import { isRunning, type Ticket } from './ticket';

/** Shares run from 0 to 1, and are null where there is nothing to take a share of. */
export interface Figures {
  name: string;
  /** Those that have stopped running. */
  tickets: number;
  completed: number | null;
  /** Of the confirmed tickets, those that needed no rework. */
  firstPass: number | null;
  steps: number;
  failures: number;
  usage: Usage;
  /** The median time of a step that called a model. */
  latencyMs: number | null;
  /** Of the hunks that were decided. */
  accepted: number | null;
}

export interface Statistics {
  all: Figures;
  teams: Figures[];
  roles: Figures[];
  models: Figures[];
}

type Share = { ticket: Ticket; steps: Step[] };

/** All of it is derived from the tickets' journals. */
export function statisticsOf(tickets: Ticket[]): Statistics {
  const stopped = tickets.filter((ticket) => !isRunning(ticket) && ticket.team);
  const by = (
    namesOf: (step: Step, ticket: Ticket) => string[],
    usageOf?: (step: Step, name: string) => Usage,
  ): Figures[] => {
    const groups = new Map<string, Map<Ticket, Step[]>>();
    for (const ticket of stopped) {
      for (const step of ticket.steps) {
        for (const name of new Set(namesOf(step, ticket))) {
          const group = groups.get(name) ?? new Map<Ticket, Step[]>();
          const steps = group.get(ticket) ?? [];
          steps.push({ ...step, usage: usageOf?.(step, name) ?? step.usage });
          groups.set(name, group.set(ticket, steps));
        }
      }
    }
    const figures = [...groups].map(([name, group]) =>
      figuresOf(
        name,
        [...group].map(([ticket, steps]) => ({ ticket, steps })),
      ),
    );
    return figures.sort((a, b) => b.steps - a.steps || a.name.localeCompare(b.name, 'en'));
  };
  return {
    all: figuresOf(
      'all',
      stopped.map((ticket) => ({ ticket, steps: ticket.steps })),
    ),
    teams: by((_, ticket) => [ticket.team!.name]),
    roles: by(({ receiver }) => [receiver]),
    models: by(
      ({ models, attempts }) => [...models, ...attempts.map(({ model }) => model)],
      ({ attempts }, name) =>
        attempts
          .filter(({ model }) => model === name)
          .map(({ usage }) => usage)
          .reduce(addUsage, NO_USAGE),
    ),
  };
}

function figuresOf(name: string, shares: Share[]): Figures {
  const steps = shares.flatMap((share) => share.steps);
  const confirmed = shares.filter(({ ticket }) => ticket.status === 'confirmed');
  const times = steps
    .flatMap(({ startedAt, endedAt, usage, result }) =>
      result && usage.calls > 0 ? endedAt! - startedAt : [],
    )
    .sort((a, b) => a - b);
  const decided = shares.flatMap(({ ticket, steps: own }) =>
    hunksOf(ticket.proposal).filter(
      ({ status, step }) =>
        status !== 'pending' &&
        (own.length === ticket.steps.length || own.some(({ id }) => id === step)),
    ),
  );
  const share = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);
  return {
    name,
    tickets: shares.length,
    completed: share(confirmed.length, shares.length),
    firstPass: share(
      confirmed.filter(({ ticket }) => ticket.visits.every(({ why }) => why !== 'rework')).length,
      confirmed.length,
    ),
    steps: steps.length,
    failures: steps.filter(({ failure }) => failure).length,
    usage: steps.map(({ usage }) => usage).reduce(addUsage, NO_USAGE),
    latencyMs: times[Math.floor(times.length / 2)] ?? null,
    accepted: share(decided.filter(({ status }) => status === 'accepted').length, decided.length),
  };
}
