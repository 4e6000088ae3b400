import { t } from '@vscode/l10n';
import { addUsage, capPassed, type Usage } from '../core/budget';
import { BureauError } from '../core/errors';
import type { Ticket } from '../core/ticket';

/** Holds back what a ticket's calls under way may yet cost, so that parallel steps cannot overshoot. */
export interface Ledger {
  /** Resolves to the function that lets the reservation go, once the true cost is journalled. */
  reserve(most: Usage, signal: AbortSignal): Promise<() => void>;
}

/** Refuses a call, and says the most that it could have cost. */
export class OverBudget extends BureauError {
  constructor(
    cap: string,
    readonly refused: Usage,
  ) {
    super('budget', t`The next call could take this ticket past its budget of ${cap}.`);
  }
}

export function createLedger(current: () => Ticket): Ledger {
  const held = new Map<Promise<void>, Usage>();

  return {
    async reserve(most, signal) {
      for (;;) {
        signal.throwIfAborted();
        const { usage, budget, grants } = current();
        const alone = addUsage(usage, most);
        const cap = capPassed(alone, budget, grants);
        if (cap) throw new OverBudget(cap, most);
        if (!capPassed([...held.values()].reduce(addUsage, alone), budget, grants)) break;
        // Calls mostly cost less than they reserve, so there may be room after the next one ends.
        await Promise.race(held.keys());
      }
      let release!: () => void;
      const released = new Promise<void>((resolve) => (release = resolve));
      held.set(released, most);
      return () => {
        held.delete(released);
        release();
      };
    },
  };
}
