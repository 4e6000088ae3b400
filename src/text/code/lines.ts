import { diffArrays } from 'diff';
import { linesOf } from '../span';

/** One version of a file, and which of its lines the other version lacks. */
export interface Side {
  lines: string[];
  changed: boolean[];
}

/** Past either limit, all that lies between the first change and the last counts as changed. */
const LIMITS = { maxEditLength: 1500, timeout: 1000 };

export function compareLines(before: string, after: string): [Side, Side] {
  // Lines are compared with their ends, so that a missing last line break is a change.
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const [removed, added] = changedLines(old, fresh);
  return [sideOf(old, removed), sideOf(fresh, added)];
}

function changedLines(old: string[], fresh: string[]): [boolean[], boolean[]] {
  const shorter = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === fresh[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;

  const middleOf = (lines: string[]): boolean[] =>
    lines.map((_, at) => at >= head && at < lines.length - tail);
  const [removed, added] = [middleOf(old), middleOf(fresh)];

  // A line that only one side has cannot match. Leaving those out makes a rewrite cheap to diff.
  const [inOld, inFresh] = [new Set(old), new Set(fresh)];
  const left = [...old.keys()].filter((at) => removed[at] && inFresh.has(old[at]!));
  const right = [...fresh.keys()].filter((at) => added[at] && inOld.has(fresh[at]!));
  const runs = diffArrays(
    left.map((at) => old[at]),
    right.map((at) => fresh[at]),
    LIMITS,
  );

  let [leftAt, rightAt] = [0, 0];
  for (const run of runs ?? []) {
    if (run.removed) leftAt += run.count;
    else if (run.added) rightAt += run.count;
    else {
      for (let count = 0; count < run.count; count++) {
        removed[left[leftAt++]!] = false;
        added[right[rightAt++]!] = false;
      }
    }
  }
  return [removed, added];
}

/** A new function can be matched a line or two late, ending inside its neighbour's comment. */
function sideOf(lines: string[], changed: boolean[]): Side {
  for (let start = changed.indexOf(true), end; start >= 0; start = changed.indexOf(true, end)) {
    for (end = start; changed[end];) end++;
    for (let shift = 1; shift < end - start && lines[end - shift] !== '\n'; shift++) {
      if (changed[start - shift] !== false || lines[start - shift] !== lines[end - shift]) break;
      if (lines[end - shift - 1] !== '\n') continue;
      changed.fill(true, start - shift, start).fill(false, end - shift, end);
      break;
    }
  }
  return { lines: lines.map((line) => line.replace(/\n$/, '')), changed };
}
