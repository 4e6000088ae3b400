/** Offsets into a text whose line ends are `\n` and which has no byte order mark. */
export interface Span {
  start: number;
  end: number;
}

/** A span and the text that takes its place. */
export interface Splice extends Span {
  text: string;
}

/** True when the spans share a character, or one is a point strictly inside the other. */
export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

export function touches(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The part of a span that lies within the bounds. It ends before it starts if none does. */
export function clip<T extends Span>(span: T, bounds: Span): T {
  return {
    ...span,
    start: Math.max(span.start, bounds.start),
    end: Math.min(span.end, bounds.end),
  };
}

export function byPosition(a: Span, b: Span): number {
  return a.start - b.start || a.end - b.end;
}

export function slice(text: string, span: Span): string {
  return text.slice(span.start, span.end);
}

/** Sorts splices, and gives white space that two neighbours both claim to the first. */
export function disjoint<T extends Splice>(splices: T[]): T[] {
  let reached = 0;
  return splices.toSorted(byPosition).map((change) => {
    const start = Math.max(change.start, reached);
    reached = Math.max(change.end, start);
    return { ...change, start, end: reached };
  });
}

/** Applies splices that are in order and do not overlap. */
export function splice(text: string, splices: readonly Splice[]): string {
  let result = '';
  let cursor = 0;
  for (const change of splices) {
    result += text.slice(cursor, change.start) + change.text;
    cursor = change.end;
  }
  return result + text.slice(cursor);
}

/** Where the new text of each splice lies once all of them are applied. */
export function spansAfter(splices: readonly Splice[]): Span[] {
  let shift = 0;
  return splices.map(({ start, end, text }) => {
    const span = { start: start + shift, end: start + shift + text.length };
    shift += text.length - (end - start);
    return span;
  });
}

/** The index of the first item that passes a test which all later items pass too. */
export function firstIndex<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle]!)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Returns a function from an offset to its line, counted from 1. */
export function lineFinder(text: string): (offset: number) => number {
  const breaks: number[] = [];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) breaks.push(at);
  return (offset) => firstIndex(breaks, (at) => at >= offset) + 1;
}

/** Widens a span to the whole lines that it lies on. */
export function wholeLines(text: string, { start, end }: Span): Span {
  const lineEnd = text.indexOf('\n', end);
  return {
    start: start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1,
    end: lineEnd < 0 ? text.length : lineEnd,
  };
}

/** Gives a text the form that spans refer to. */
export function normalize(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Each line keeps its line end. */
export function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** Applies splices of the normalized text to the text as stored, keeping its mark and line ends. */
export function spliceStored(stored: string, splices: readonly Splice[]): string {
  const mark = stored.startsWith('\uFEFF') ? 1 : 0;
  const pairs = [...stored.matchAll(/\r\n/g)].map(({ index }, count) => index - count - mark);
  const offset = (at: number): number => at + mark + firstIndex(pairs, (pair) => pair >= at);
  const lineEndFrom = (at: number): string | undefined => /\r\n?|\n/.exec(stored.slice(at))?.[0];
  const moved = splices.map(({ start, end, text }) => {
    const lineEnd = lineEndFrom(offset(start)) ?? lineEndFrom(0) ?? '\n';
    return { start: offset(start), end: offset(end), text: text.replaceAll('\n', lineEnd) };
  });
  return splice(stored, moved);
}

/** The span of a range of lines, counted from 1, without its last line end. */
export function spanOfLines(text: string, first: number, last: number): Span | undefined {
  const lines = text.split('\n');
  if (first < 1 || last > lines.length) return undefined;
  const start = lines.slice(0, first - 1).reduce((sum, line) => sum + line.length + 1, 0);
  return { start, end: start + lines.slice(first - 1, last).join('\n').length };
}
