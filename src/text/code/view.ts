import { compareLines, type Side } from './lines';
import { scopesOf, type Definition } from './outline';

export interface ViewLine {
  /** On the new side, from 1. A removed line has none. */
  line: number | null;
  mark: '+' | '-' | ' ';
  text: string;
}

const CONTEXT_LINES = 3;
const MAX_FUNCTION_LINES = 60;
/** Widening may add this many lines to a file's view, or this share of it if that is more. */
const ALLOWANCE = { lines: 24, share: 0.2 };

/** A change as excerpts of consecutive lines, each with its function, or at least its signature. */
export function diffView(before: string, after: string): ViewLine[][] {
  const [old, fresh] = compareLines(before, after);
  const rows = interleave(old, fresh);
  const shown = linesToShow(rows, fresh);

  const excerpts: ViewLine[][] = [[]];
  for (const row of rows) {
    if (row.mark !== ' ' || shown[row.line! - 1]) excerpts.at(-1)!.push(row);
    else if (excerpts.at(-1)!.length > 0) excerpts.push([]);
  }
  return excerpts.filter((excerpt) => excerpt.length > 0);
}

function interleave(old: Side, fresh: Side): ViewLine[] {
  const rows: ViewLine[] = [];
  let [oldAt, freshAt] = [0, 0];
  while (oldAt < old.lines.length || freshAt < fresh.lines.length) {
    if (old.changed[oldAt]) {
      rows.push({ line: null, mark: '-', text: old.lines[oldAt++]! });
      continue;
    }
    const mark = fresh.changed[freshAt] ? '+' : ' ';
    if (mark === ' ') oldAt++;
    rows.push({ line: freshAt + 1, mark, text: fresh.lines[freshAt++]! });
  }
  return rows;
}

function linesToShow(rows: ViewLine[], { lines, changed }: Side): boolean[] {
  const scopes = scopesOf(lines);
  const shown = [...changed];
  const touched = new Set<Definition>();

  let next = 0;
  for (const { line, mark, text } of rows) {
    next = line ?? next;
    if (mark === ' ') continue;
    // A removed line lies between two lines of the new side, and in a scope only if both do.
    const [above, below] = mark === '+' ? [next - 1, next - 1] : [next - 1, next];
    const around = (scopes[above] ?? []).filter(({ last }) => below <= last);
    const unit = around.findLast(({ kind }) => kind !== 'type');
    for (const { signature } of around) shown[signature] = true;
    if (unit?.kind === 'function') touched.add(unit);

    // The end of the function before says nothing about this one.
    const bounds = unit?.kind === 'function' ? unit : { first: 0, last: lines.length };
    const reach = text.trim() === '' ? 1 : CONTEXT_LINES;
    const start = Math.max(bounds.first, below - reach);
    shown.fill(true, start, Math.min(bounds.last, above + reach) + 1);
  }

  widen(shown, [...touched]);
  // A gap of one line costs as much to mark as to show.
  return shown.map((isShown, at) => isShown || (shown[at - 1] === true && shown[at + 1] === true));
}

/** Shows whole functions, those that lack the fewest lines first, while the allowance lasts. */
function widen(shown: boolean[], functions: Definition[]): void {
  const costOf = ({ signature, last }: Definition): number =>
    shown.slice(signature, last + 1).filter((isShown) => !isShown).length;
  const modest = functions.filter(({ signature, last }) => last - signature < MAX_FUNCTION_LINES);

  let allowance = Math.max(ALLOWANCE.lines, shown.filter(Boolean).length * ALLOWANCE.share);
  for (const definition of modest.sort((a, b) => costOf(a) - costOf(b))) {
    allowance -= costOf(definition);
    if (allowance < 0) return;
    shown.fill(true, definition.signature, definition.last + 1);
  }
}
