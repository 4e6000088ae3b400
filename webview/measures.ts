import { t } from '@vscode/l10n';
import type { Figures } from '../src/core/statistics';
import { dollars, duration, percent, short } from './words';

/** One figure of the statistics. It is null where there is nothing to work it out from. */
export interface Measure {
  id: string;
  name: string;
  meaning: string;
  of: (figures: Figures) => number | null;
  format: (amount: number) => string;
  /** A share is charted against the whole, and anything else against the largest. */
  isShare?: boolean;
}

const share = { format: percent, isShare: true };

export const MEASURES: Measure[] = [
  {
    id: 'tickets',
    name: t`Tickets`,
    meaning: t`Tickets that have stopped running`,
    of: (f) => f.tickets,
    format: short,
  },
  {
    id: 'completed',
    name: t`Completed`,
    meaning: t`Tickets that reached Confirmed`,
    of: (f) => f.completed,
    ...share,
  },
  {
    id: 'first-pass',
    name: t`First pass`,
    meaning: t`Confirmed tickets that needed no rework`,
    of: (f) => f.firstPass,
    ...share,
  },
  {
    id: 'accepted',
    name: t`Accepted`,
    meaning: t`Hunks that you accepted, of those you decided`,
    of: (f) => f.accepted,
    ...share,
  },
  {
    id: 'steps',
    name: t`Steps`,
    meaning: t`Steps that were started`,
    of: (f) => f.steps,
    format: short,
  },
  {
    id: 'failures',
    name: t`Failures`,
    meaning: t`Steps that failed`,
    of: (f) => f.failures,
    format: short,
  },
  {
    id: 'latency',
    name: t`Latency`,
    meaning: t`The median time of a step that called a model`,
    of: (f) => f.latencyMs,
    format: duration,
  },
  {
    id: 'tokens',
    name: t`Tokens`,
    meaning: t`Tokens in and out`,
    of: ({ usage }) => usage.inputTokens + usage.outputTokens,
    format: short,
  },
  // $0.00 would claim that a model with no known price is free.
  {
    id: 'cost',
    name: t`Cost`,
    meaning: t`What the models with a known price cost`,
    of: ({ usage }) => usage.cost || null,
    format: dollars,
  },
];

export function figureOf({ of, format }: Measure, figures: Figures): string {
  const amount = of(figures);
  return amount === null ? '–' : format(amount);
}
