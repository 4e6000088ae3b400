import { InvalidArgumentError, type Command } from 'commander';
import type { Budget } from '../core/budget';

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function positive(value: string): number {
  if (Number(value) > 0) return Number(value);
  throw new InvalidArgumentError('Give a number above zero.');
}

export interface BudgetOptions {
  maxCalls?: number;
  maxTokens?: number;
  maxCost?: number;
  maxSearches?: number;
}

export function withBudget(command: Command): Command {
  return command
    .option('--max-calls <n>', "the ticket's budget of model calls", positive)
    .option('--max-tokens <n>', "the ticket's budget of tokens", positive)
    .option('--max-cost <dollars>', "the ticket's budget of money", positive)
    .option('--max-searches <n>', "the ticket's budget of searches", positive);
}

export function budgetOf({
  maxCalls: calls,
  maxTokens: tokens,
  maxCost: cost,
  maxSearches: searches,
}: BudgetOptions): Partial<Budget> {
  return {
    ...(calls && { calls }),
    ...(tokens && { tokens }),
    ...(cost && { cost }),
    ...(searches && { searches }),
  };
}
