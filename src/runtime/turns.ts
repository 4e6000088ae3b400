import { setImmediate } from 'node:timers/promises';

let last: Promise<void> = Promise.resolve();

/**
 * Resolves in a turn of the event loop that no other caller gets. Steps that begin together then
 * build their prompts one by one, and the editor stays responsive between them.
 */
export function ownTurn(): Promise<void> {
  return (last = last.then(() => setImmediate()));
}
