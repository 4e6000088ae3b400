import { changesBetween } from './changes';
import { firstIndex, spansAfter, touches, wholeLines, type Span } from './span';

/** A span that stands among fewer unchanged characters than this may be a chance match. */
const CONTEXT = 12;

export interface Tracked extends Span {
  /** False when the span's own text changed. It then covers what took its place. */
  intact: boolean;
}

/** Returns a function that finds spans of one text again in a later version of it. */
export function tracker(from: string, to: string): (span: Span) => Tracked {
  const changes = changesBetween(from, to);
  const results = spansAfter(changes);
  const shiftBefore = (index: number): number =>
    index === 0 ? 0 : results[index - 1]!.end - changes[index - 1]!.end;

  return (span) => {
    // Text typed at an insertion point stays in front of it, unless it begins a new line.
    const first = firstIndex(changes, ({ start, end, text }) => {
      const opensLine = span.start === span.end && start === end && text.startsWith('\n');
      return end > span.start || (end === span.start && opensLine);
    });
    const last = Math.max(
      first,
      firstIndex(changes, ({ start }) => start >= span.end),
    );
    const moved = { start: span.start + shiftBefore(first), end: span.end + shiftBefore(last) };
    if (first < last) {
      const start = changes[first]!.start < span.start ? results[first]!.start : moved.start;
      const end = changes[last - 1]!.end > span.end ? results[last - 1]!.end : moved.end;
      return { start, end, intact: false };
    }

    const lines = wholeLines(from, span);
    const runStart = Math.max(lines.start, changes[first - 1]?.end ?? 0);
    const runEnd = Math.min(lines.end, changes[first]?.start ?? from.length);
    const needed = Math.min(CONTEXT, Math.ceil((lines.end - lines.start) / 2));
    const close = [changes[first - 1], changes[first]].filter(
      (change) => change && touches(change, { start: runStart, end: runEnd }),
    );
    const isTypedBeside = close.length === 1 && close[0]!.start === close[0]!.end;
    return { ...moved, intact: isTypedBeside || runEnd - runStart >= needed };
  };
}
