import type { Span } from '../../text/span';

/** Where a passage lies in its source. */
export interface Cut extends Span {
  heading: string;
}

/** The size that a passage aims for. */
export const PASSAGE_TOKENS = 300;
/** The size that it may reach so as not to part what belongs together. */
export const MAX_PASSAGE_TOKENS = 750;
/** Anything smaller says too little alone, and joins what follows. */
export const MIN_PASSAGE_TOKENS = 60;

const MAX_TITLE_LENGTH = 400;

/** Joins titles, outermost first. Every passage under them repeats them, so each is bounded. */
export function headingOf(titles: (string | undefined)[]): string {
  return titles
    .map((title = '') => title.slice(0, MAX_TITLE_LENGTH).replaceAll('\n', ' ').trim())
    .filter(Boolean)
    .join(' › ');
}
