import { isProse } from '../text/blocks';
import { hashOf } from '../text/hash';
import { fold, splitsWord } from '../text/quote';
import { firstIndex } from '../text/span';
import { likeness } from '../text/terms';
import type { ClaimSource } from './claim';
import type { Found } from './evidence';

// Finds a recorded quote again in the present text of a source.

/** A changed passage must be this like the quote to be shown as what became of it. */
const SUCCESSOR = 0.3;

/** A source with its spacing evened out, so that wrapping or indenting a quote does not change it. */
export interface Flat {
  /** Code is quoted by whole lines, so a line that only grew has changed. */
  byLine: boolean;
  text: string;
  /** The lines that are not blank: where each starts in `text`, its number, and its words. */
  rows: { start: number; line: number; words: string }[];
  lines: string[];
}

export function flatten(path: string, source: string, converted = false): Flat {
  const lines = source.split('\n');
  const rows: Flat['rows'] = [];
  let start = 0;
  lines.forEach((line, index) => {
    const words = fold(line).trim();
    if (!words) return;
    rows.push({ start, line: index + 1, words });
    start += words.length + 1;
  });
  return {
    byLine: !converted && !isProse(path),
    text: rows.map(({ words }) => words).join(' '),
    rows,
    lines,
  };
}

export interface Place {
  line: number;
  endLine: number;
  around: string;
}

export function placesOf(
  flat: Flat,
  { quote, digest, length = 0 }: Pick<ClaimSource, 'quote' | 'digest' | 'length'>,
): Place[] {
  const { text, rows, byLine } = flat;
  const needle = quote === undefined ? undefined : fold(quote).trim();
  const size = needle?.length ?? length;
  const starts: number[] = [];
  if (needle) {
    for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + 1)) starts.push(at);
  } else if (digest) {
    const openings = [
      ...rows.map(({ start }) => start),
      ...[...text.matchAll(/[.!?]\S* |[。！？]|(?<=[。！？])[*_~]+/g)].map(
        (end) => end.index + end[0].length,
      ),
    ];
    starts.push(
      ...[...new Set(openings)].filter((at) => hashOf(text.slice(at, at + size)) === digest),
    );
  }

  const rowAt = (offset: number): number => firstIndex(rows, ({ start }) => start > offset) - 1;
  return starts.flatMap((at) => {
    const [first, last] = [rowAt(at), rowAt(at + size - 1)];
    const isWhole = byLine
      ? rows[first]!.start === at && rows[last]!.start + rows[last]!.words.length === at + size
      : !splitsWord(text, at) && !splitsWord(text, at + size);
    // A line of code too long to quote whole was cut where no line ends.
    if (!isWhole && !(byLine && rows[first]!.words.length > 600)) return [];
    const around = surroundingsOf(rows, first, last);
    return { line: rows[first]!.line, endLine: rows[last]!.line, around };
  });
}

function surroundingsOf(rows: Flat['rows'], first: number, last: number): string {
  return [rows[first - 1], rows[last + 1]]
    .map((row) => hashOf(row?.words ?? '').slice(0, 4))
    .join('');
}

export function sharesSurroundings(a: string, b: string): number {
  return Number(a.slice(0, 4) === b.slice(0, 4)) + Number(a.slice(4) === b.slice(4));
}

/** Where the quote is now. If it had twins and one has gone, its surroundings must vouch for it. */
export function placeOf(flat: Flat, source: ClaimSource): Place | undefined {
  const places = placesOf(flat, source);
  const [best] = places.sort(
    (a, b) =>
      sharesSurroundings(b.around, source.around) - sharesSurroundings(a.around, source.around) ||
      Math.abs(a.line - source.line) - Math.abs(b.line - source.line),
  );
  return places.length >= source.count || best?.around === source.around ? best : undefined;
}

/** The lines that a changed quote has most likely become. */
export function successorOf(
  { rows, lines }: Flat,
  source: ClaimSource,
): { line: number; endLine: number; text: string } | undefined {
  const height = Math.max(
    1,
    source.quote?.split('\n').filter((line) => line.trim()).length ??
      source.endLine - source.line + 1,
  );
  let [best, bestScore] = [-1, SUCCESSOR];
  rows.forEach((row, index) => {
    const words = rows
      .slice(index, index + height)
      .map((other) => other.words)
      .join(' ');
    if (source.quote !== undefined && words === fold(source.quote).trim()) return;
    const around = surroundingsOf(rows, index, index + height - 1);
    const nearness = 0.05 / (1 + Math.abs(row.line - source.line));
    const score =
      likeness(words, source.quote ?? '') +
      0.2 * sharesSurroundings(around, source.around) +
      nearness;
    if (score > bestScore) [best, bestScore] = [index, score];
  });
  if (best < 0) return undefined;
  const [line, endLine] = [rows[best]!.line, (rows[best + height - 1] ?? rows.at(-1)!).line];
  return { line, endLine, text: lines.slice(line - 1, endLine).join('\n') };
}

/** Describes evidence so that it can be found again. `flat` is its source as it is now, if it can be read. */
export function claimSourceOf(
  { path, startLine, endLine, quote, converted }: Found,
  flat: Flat | undefined,
  isIgnored: boolean,
): ClaimSource {
  const places = flat ? placesOf(flat, { quote }) : [];
  const [nearest] = places.toSorted(
    (a, b) => Math.abs(a.line - startLine) - Math.abs(b.line - startLine),
  );
  const words = fold(quote).trim();
  return {
    path: path!,
    line: startLine,
    endLine,
    ...(isIgnored ? { digest: hashOf(words), length: words.length } : { quote }),
    ...(converted && { converted }),
    count: Math.max(1, places.length),
    around: nearest?.around ?? '',
  };
}
