import { InvalidArgumentError, type Command } from 'commander';
import type { Budget } from '../core/budget';

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function positive(value: string): number {
  if (Number(value) > 0) return Number(value);
  throw new InvalidArgumentError('Give a number above zero.');
}

export function whole(value: string): number {
  if (Number.isInteger(Number(value)) && Number(value) > 0) return Number(value);
  throw new InvalidArgumentError('Give a whole number above zero.');
}

export interface BudgetOptions {
  maxCalls?: number;
  maxTokens?: number;
  maxCost?: number;
  maxSearches?: number;
}

export function withBudget(command: Command): Command {
  return command
    .optionsGroup('Budget:')
    .option('--max-calls <n>', 'the most model calls', whole)
    .option('--max-tokens <n>', 'the most tokens', whole)
    .option('--max-cost <dollars>', 'the most money', positive)
    .option('--max-searches <n>', 'the most searches', whole);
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
