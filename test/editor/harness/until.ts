import { setTimeout as sleep } from 'node:timers/promises';

type Nothing = undefined | null | false;

/** Tries until the probe gives a value. An error counts as "not yet", and is reported at the end. */
export async function until<T>(
  what: string,
  probe: () => T | Nothing | PromiseLike<T | Nothing>,
  timeout = 30_000,
): Promise<T> {
  const deadline = Date.now() + timeout;
  let cause: unknown;
  while (Date.now() < deadline) {
    try {
      const value = await probe();
      if (value !== undefined && value !== null && value !== false) return value;
    } catch (error) {
      cause = error;
    }
    await sleep(50);
  }
  throw new Error(`Gave up waiting for ${what}.${cause ? ` ${String(cause)}` : ''}`);
}
