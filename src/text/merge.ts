import { changesBetween } from './changes';
import { byPosition, overlaps, splice, type Splice } from './span';

export interface Merged {
  text: string;
  /** What `theirs` put in the places where `mine` stands instead. */
  displaced: string[];
}

/** Joins two edits of one text. Where both changed the same words, `mine` stands. */
export function merge(base: string, mine: string, theirs: string): Merged {
  if (mine === base) return { text: theirs, displaced: [] };
  const own = changesBetween(base, mine);
  const others = changesBetween(base, theirs).filter(
    (other) => !own.some((change) => repeats(change, other)),
  );
  const clashes = (other: Splice): boolean => own.some((change) => overlaps(change, other));
  const joined = [...own, ...others.filter((other) => !clashes(other))].sort(byPosition);
  return { text: splice(base, joined), displaced: others.filter(clashes).map(({ text }) => text) };
}

function repeats(change: Splice, other: Splice): boolean {
  return byPosition(change, other) === 0 && change.text.includes(other.text);
}
