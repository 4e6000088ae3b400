import { t } from '@vscode/l10n';
import * as z from 'zod';
import { count } from '../text/count';

export const Usage = z.object({
  calls: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  /** US dollars. Calls to a model whose price is unknown add nothing. */
  cost: z.number(),
});
export type Usage = z.infer<typeof Usage>;

export const Budget = z.object({
  calls: z.number().positive(),
  tokens: z.number().positive(),
  cost: z.number().positive(),
  searches: z.number().positive(),
});
export type Budget = z.infer<typeof Budget>;

export const NO_USAGE: Usage = { calls: 0, inputTokens: 0, outputTokens: 0, cost: 0 };
export const DEFAULT_BUDGET: Budget = { calls: 150, tokens: 400_000, cost: 2, searches: 200 };

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    calls: a.calls + b.calls,
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    cost: a.cost + b.cost,
  };
}

/** Names the cap that this usage would pass, given how many budgets the user has granted. */
export function capPassed(usage: Usage, budget: Budget, grants: number): string | undefined {
  const tokens = budget.tokens * grants;
  if (usage.calls > budget.calls * grants) return t`${budget.calls * grants} model calls`;
  if (usage.inputTokens + usage.outputTokens > tokens) return count(tokens, 'token');
  if (usage.cost > budget.cost * grants) return `$${(budget.cost * grants).toFixed(2)}`;
  return undefined;
}

/** How many times over the budget has to be granted to cover this usage. */
export function grantsFor(usage: Usage, budget: Budget): number {
  return Math.max(
    Math.ceil(usage.calls / budget.calls),
    Math.ceil((usage.inputTokens + usage.outputTokens) / budget.tokens),
    // Fractions of a dollar do not multiply back exactly.
    Math.floor(usage.cost / budget.cost) + 1,
  );
}
