import { MASK, maskSecrets } from './code/secrets';
import { countWords } from './size';
import { slice, wholeLines, type Span, type Splice } from './span';

/** Chinese and Japanese wrap without a space, so white space inside them means nothing. */
const UNSPACED_GAP = /(?<=[\u3000-\u9fff\uff00-\uffef])\s+(?=[\u3000-\u9fff\uff00-\uffef])/g;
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
  const needle = fold(quote.replace(UNSPACED_GAP, '')).trim();
  if (!needle) return [];

  // A model sees a secret as asterisks, and quotes those.
  const body = needle.includes(MASK) ? maskSecrets(slice(text, range)) : slice(text, range);
  const gaps = new Set([...body.matchAll(UNSPACED_GAP)].map(({ index }) => index));
  let haystack = '';
  const origins: Span[] = [];
  for (const { 0: unit, index } of body.matchAll(/\s+|./gsu)) {
    if (gaps.has(index)) continue;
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

/** The splice that puts new text in a quote's place, within the block that holds it. */
export function withinQuote(
  text: string,
  block: Span,
  found: Span,
  quote: string,
  replacement: string,
): Splice {
  // A quote is matched without its outer spaces, so the new text sheds them too.
  let fresh = replacement;
  if (/^\s/.test(quote)) fresh = fresh.trimStart();
  if (/\s$/.test(quote)) fresh = fresh.trimEnd();
  if (!fresh) return { ...withSpacing(text, found), text: '' };

  // New text that repeats what stands beside the quote is meant to replace that too.
  const [old, head, tail] = [
    slice(text, found),
    text.slice(block.start, found.start),
    text.slice(found.end, block.end),
  ];
  const longest = (most: number, isRepeat: (size: number) => boolean): number => {
    for (let size = Math.min(most, fresh.length); size > 0; size--) if (isRepeat(size)) return size;
    return 0;
  };
  const before = longest(
    head.length,
    (size) =>
      isEcho(head.slice(-size)) &&
      fresh.startsWith(head.slice(-size)) &&
      !old.startsWith(head.slice(-size)),
  );
  const after = longest(
    tail.length,
    (size) =>
      isEcho(tail.slice(0, size)) &&
      fresh.endsWith(tail.slice(0, size)) &&
      !old.endsWith(tail.slice(0, size)),
  );
  return { start: found.start - before, end: found.end + after, text: fresh };
}

/** Less than two words may be repeated by chance. */
function isEcho(text: string): boolean {
  return countWords(text) >= 2;
}

/** Deleting words leaves no doubled or stray space, and deleting lines no empty one. */
function withSpacing(text: string, { start, end }: Span): Span {
  const line = wholeLines(text, { start, end });
  if (!text.slice(line.start, start).trim() && !text.slice(end, line.end).trim()) {
    return text[line.start - 2] !== '\n' && line.start > 0
      ? { start: line.start - 1, end: line.end }
      : { start: line.start, end: Math.min(line.end + 1, text.length) };
  }
  const [before, after] = [text[start - 1] ?? '\n', text[end] ?? '\n'];
  if (after === ' ' && /\s/.test(before)) return { start, end: end + 1 };
  return before === ' ' && /[\n.,;:!?]/.test(after) ? { start: start - 1, end } : { start, end };
}
