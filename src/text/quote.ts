import { slice, type Span } from './span';

const WORD = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}\p{M}]/u;

/** Removes the differences that do not matter: spacing, quote style and how accents are stored. */
export function fold(text: string): string {
  return text.normalize('NFD').replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, ' ');
}

export function splitsWord(text: string, at: number): boolean {
  return WORD.test(text[at - 1] ?? '') && WORD.test(text[at] ?? '');
}

/**
 * Every place in the range that holds the quote. Letter case always counts, and a match never
 * begins or ends inside a word or number, so "12 million" is not found in "112 million".
 */
export function findQuote(text: string, range: Span, quote: string): Span[] {
  const needle = fold(quote).trim();
  if (!needle) return [];

  let haystack = '';
  const origins: Span[] = [];
  for (const { 0: unit, index } of slice(text, range).matchAll(/\s+|./gsu)) {
    const start = range.start + index;
    haystack += fold(unit);
    while (origins.length < haystack.length) origins.push({ start, end: start + unit.length });
  }

  const matches: Span[] = [];
  for (let at = haystack.indexOf(needle); at >= 0; at = haystack.indexOf(needle, at + 1)) {
    if (splitsWord(haystack, at) || splitsWord(haystack, at + needle.length)) continue;
    matches.push({ start: origins[at]!.start, end: origins[at + needle.length - 1]!.end });
  }
  return matches;
}
