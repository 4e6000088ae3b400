import { diffArrays } from 'diff';
import { linesOf, slice, type Splice } from './span';

/** Past this many differences, diffing takes seconds, so the stretch counts as one change. */
const MAX_DIFFERENCES = 3000;

const WORDS =
  /\s+|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}\p{M}_]+|./gsu;

/** The splices that turn one text into the other, word by word. */
export function changesBetween(from: string, to: string): Splice[] {
  if (from === to) return [];
  return lineChanges(from, to).flatMap((lines) =>
    wordChanges(slice(from, lines), lines.text).map(({ start, end, text }) => ({
      start: lines.start + start,
      end: lines.start + end,
      text,
    })),
  );
}

export function lineChanges(from: string, to: string): Splice[] {
  return differences(linesOf(from), linesOf(to), (line) => line);
}

/** Words with the same key count as unchanged. */
export function wordChanges(from: string, to: string, key = (word: string) => word): Splice[] {
  return differences(from.match(WORDS) ?? [], to.match(WORDS) ?? [], key);
}

function differences(from: string[], to: string[], key: (piece: string) => string): Splice[] {
  const runs = diffArrays(from.map(key), to.map(key), { maxEditLength: MAX_DIFFERENCES });
  if (!runs) return [{ start: 0, end: from.join('').length, text: to.join('') }];

  const splices: Splice[] = [];
  let [offset, fromIndex, toIndex] = [0, 0, 0];
  for (const { added, removed, count } of runs) {
    const old = added ? '' : from.slice(fromIndex, (fromIndex += count)).join('');
    const fresh = removed ? [] : to.slice(toIndex, (toIndex += count));
    if (added || removed) {
      if (splices.at(-1)?.end !== offset) splices.push({ start: offset, end: offset, text: '' });
      const last = splices.at(-1)!;
      last.end += old.length;
      last.text += fresh.join('');
    }
    offset += old.length;
  }
  return splices;
}
