import type { Block } from './blocks';
import { wordChanges } from './changes';
import { fold } from './quote';
import { countWords } from './size';
import { slice, splice, wholeLines, type Span, type Splice } from './span';

const OPENS_BLOCK = /\n\s*(\n|[-*+>#|]|\d+[.)]\s|```|:::)/;
const SENTENCE_END = /[.!?]\s|[。！？\n]/;

/**
 * Shrinks a replacement to what it really changes. The author's line breaks and quote marks are
 * kept, and corrections that can be decided apart become splices of their own.
 */
export function refine(text: string, edit: Splice, isProse: boolean): Splice[] {
  const before = slice(text, edit);
  const isFlowing = isProse && !OPENS_BLOCK.test(before) && !OPENS_BLOCK.test(edit.text);
  const unwraps = (change: Splice): boolean =>
    !change.text &&
    slice(before, change).startsWith('\n') &&
    !slice(before, change).trim() &&
    /[^\0-\u2fff]/.test(before[change.end] ?? '');
  const loose = isFlowing
    ? wordChanges(before, edit.text, fold).filter((change) => !unwraps(change))
    : [];
  // An edit that changes only spacing or quote marks means to.
  const changes = loose.length ? loose : wordChanges(before, edit.text);

  const changed = changes.reduce((sum, { start, end }) => sum + end - start, 0);
  const isRewrite = changed > before.length / 3;
  const groups: Splice[][] = [];
  for (const change of changes) {
    const previous = groups.at(-1)?.at(-1);
    if (previous && (isRewrite || !areApart(before, previous, change))) groups.at(-1)!.push(change);
    else groups.push([change]);
  }
  return groups.map((group) => {
    const [start, end] = [group[0]!.start, group.at(-1)!.end];
    const joined = splice(before.slice(0, end), group).slice(start);
    return { start: edit.start + start, end: edit.start + end, text: joined };
  });
}

/** Halves of one change, such as two brackets or the two ends of a move, must stay together. */
function areApart(text: string, a: Splice, b: Splice): boolean {
  const between = text.slice(a.end, b.start);
  const swapsWords = (change: Splice): boolean =>
    [slice(text, change), change.text].every((side) => /^[\p{L}\p{M}\p{N}'’ -]+$/u.test(side));
  const moves = (from: Span, to: Splice): boolean =>
    countWords(slice(text, from)) > 2 && to.text.includes(slice(text, from).trim());
  if (countWords(between) < 2 || moves(a, b) || moves(b, a)) return false;
  return SENTENCE_END.test(between) || (swapsWords(a) && swapsWords(b));
}

/** The column at which the author wraps paragraphs, if they do. */
export function wrapWidth(text: string, blocks: Block[]): number | undefined {
  const long = blocks.filter(({ kind, start, end }) => kind === 'prose' && end - start > 120);
  const broken = long.flatMap((block) => slice(text, block).split('\n').slice(0, -1));
  const wrapped = broken.filter((line) => line.length > 50 && !/[.!?:]\s*$/.test(line));
  if (wrapped.length < Math.max(1, long.length / 2)) return undefined;
  return wrapped.map((line) => line.length).sort((a, b) => a - b)[Math.floor(wrapped.length * 0.9)];
}

/** Breaks new prose at the author's width. Only the new text is touched. */
export function wrap(text: string, edit: Splice, width: number): Splice {
  const line = wholeLines(text, edit);
  const lead = text.slice(line.start, edit.start);
  const isPlain = !/```|~~~|^\s*[|#<]|`/m.test(lead + edit.text);
  if (!isPlain || edit.text.length - (edit.end - edit.start) < 12) return edit;

  let current = lead;
  const wrapped = edit.text.replace(/\n| ?[^ \n]+| /g, (word) => {
    const breaks = /^ \p{L}/u.test(word) && current.length + word.length > width;
    const margin = /^[\s>]*([-*+] |\d+[.)] )?/.exec(current)![0].replace(/[^>]/g, ' ');
    const piece = breaks ? `\n${margin}${word.slice(1)}` : word;
    current = piece.startsWith('\n') ? piece.slice(1) : current + piece;
    return piece;
  });
  return { ...edit, text: wrapped };
}
