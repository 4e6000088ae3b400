import { showError } from './notify';

export interface Coalesced {
  (): void;
  dispose(): void;
}

/** Runs the work once, a little after the first of a burst of calls. */
export function coalesce(delay: number, work: () => unknown): Coalesced {
  let timer: NodeJS.Timeout | undefined;
  function schedule(): void {
    timer ??= setTimeout(() => {
      timer = undefined;
      Promise.resolve().then(work).catch(showError);
    }, delay);
  }
  return Object.assign(schedule, { dispose: () => clearTimeout(timer) });
}

/** Returns a function that runs each piece of work after the one before it has ended. */
export function inTurn(): <T>(work: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => undefined);
    return result;
  };
}
