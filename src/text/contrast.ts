import { wordChanges } from './changes';
import { oneLine, spansAfter, splice, type Span } from './span';

/** How many unchanged characters are shown on each side of a difference. */
const CONTEXT = 40;

/** Two versions of a passage, each on one line and cut down to what differs, which is in «marks». */
export function contrast(was: string, now: string): [string, string] {
  const [from, to] = [oneLine(was), oneLine(now)];
  const changes = wordChanges(from, to);
  const results = spansAfter(changes);
  // A quote may be part of a line, and is held against the whole of it.
  const inner = changes.filter(({ start, end }) => end > 0 && start < from.length);
  const shown = inner.length > 0 ? inner : changes;
  return [
    excerpt(from, shown),
    excerpt(
      to,
      shown.map((change) => results[changes.indexOf(change)]!),
    ),
  ];
}

function excerpt(text: string, differences: Span[]): string {
  const joined: Span[] = [];
  for (const { start, end } of differences) {
    const last = joined.at(-1);
    if (last && !text.slice(last.end, start).trim()) last.end = end;
    else joined.push({ start, end });
  }
  const edges = [0, ...joined.flatMap(({ start, end }) => [start, end]), text.length];
  const unchanged = Array.from({ length: joined.length + 1 }, (_, index) => {
    const [start, end] = [edges[2 * index]!, edges[2 * index + 1]!];
    const [isFirst, isLast] = [index === 0, index === joined.length];
    const kept = shortened(text.slice(start, end), isFirst ? 0 : CONTEXT, isLast ? 0 : CONTEXT);
    return { start, end, text: `${isFirst ? '' : '»'}${kept}${isLast ? '' : '«'}` };
  });
  return joined.length > 0 ? splice(text, unchanged) : text;
}

function shortened(text: string, head: number, tail: number): string {
  const characters = [...text];
  if (characters.length <= head + tail + 1) return text;
  return [...characters.slice(0, head), '…', ...characters.slice(characters.length - tail)].join(
    '',
  );
}
