import type { Figures } from '../src/core/statistics';
import { dollars, duration, short } from './words';

/** One figure of the statistics. It is null where there is nothing to work it out from. */
export interface Measure {
  name: string;
  meaning: string;
  of: (figures: Figures) => number | null;
  format: (amount: number) => string;
  /** A share is charted against the whole, and anything else against the largest. */
  isShare?: boolean;
}

const share = {
  format: (part: number): string => `${Math.round(part * 100)}%`,
  isShare: true,
};

export const MEASURES: Measure[] = [
  {
    name: 'Tickets',
    meaning: 'Tickets that have stopped running',
    of: (f) => f.tickets,
    format: short,
  },
  {
    name: 'Completed',
    meaning: 'Tickets that reached Confirmed',
    of: (f) => f.completed,
    ...share,
  },
  {
    name: 'First pass',
    meaning: 'Confirmed tickets that needed no rework',
    of: (f) => f.firstPass,
    ...share,
  },
  {
    name: 'Accepted',
    meaning: 'Hunks that you accepted, of those you decided',
    of: (f) => f.accepted,
    ...share,
  },
  { name: 'Steps', meaning: 'Steps that were started', of: (f) => f.steps, format: short },
  { name: 'Failures', meaning: 'Steps that failed', of: (f) => f.failures, format: short },
  {
    name: 'Latency',
    meaning: 'The median time of a step that called a model',
    of: (f) => f.latencyMs,
    format: duration,
  },
  {
    name: 'Tokens',
    meaning: 'Tokens in and out',
    of: ({ usage }) => usage.inputTokens + usage.outputTokens,
    format: short,
  },
  // $0.00 would claim that a model with no known price is free.
  {
    name: 'Cost',
    meaning: 'What the models with a known price cost',
    of: ({ usage }) => usage.cost || null,
    format: dollars,
  },
];

export function figureOf({ of, format }: Measure, figures: Figures): string {
  const amount = of(figures);
  return amount === null ? '–' : format(amount);
}
