import * as z from 'zod';
import { blocksAt, isProse, type Block } from '../text/blocks';
import { reindent } from '../text/code/indent';
import { tidyCitations } from '../text/markup';
import { findQuote } from '../text/quote';
import { refine, wrap, wrapWidth } from '../text/refine';
import { normalize, slice, type Span, type Splice } from '../text/span';
import type { Page } from './page';

// Turns the edits that a model points at into splices of the draft.

export const Replacement = z.object({
  from: z.int(),
  to: z.int(),
  quote: z.string(),
  text: z.string(),
  why: z.string(),
});
export const Insertion = z.object({ after: z.int(), text: z.string(), why: z.string() });
export type Replacement = z.infer<typeof Replacement>;
export type Insertion = z.infer<typeof Insertion>;

/** A splice, or why the edit cannot be placed. */
export type Resolved = Splice | string;

const LIST_ITEM = /^\s*([-*+]|\d+[.)]) /;

function cleaned(text: string): string {
  return tidyCitations(normalize(text).replace(/^¶\d+ /gm, ''));
}

/** Deletions of neighbouring blocks become one, so that one gap is left where they were. */
export function joinDeletions(edits: Replacement[]): Replacement[] {
  const deletes = ({ quote, text }: Replacement): boolean => !quote.trim() && !text.trim();
  const joined: Replacement[] = [];
  for (const edit of edits.toSorted((a, b) => a.from - b.from)) {
    const last = joined.at(-1);
    if (last && deletes(last) && deletes(edit) && edit.from === last.to + 1) last.to = edit.to;
    else joined.push({ ...edit });
  }
  return joined;
}

export function resolveReplacement(
  page: Page,
  shown: Block[],
  { from, to, quote, text }: Replacement,
): Resolved {
  const named = from >= 1 && to >= from && to <= shown.length ? shown.slice(from - 1, to) : [];
  if (named.length === 0) return `the blocks run from 1 to ${shown.length}`;
  const range = { start: named[0]!.start, end: named.at(-1)!.end };
  if (blocksAt(page.blocks, range).length > named.length)
    return 'other text lies between those blocks';

  const replacement = cleaned(text);
  if (quote.trim()) {
    const found = findQuote(page.text, range, quote.replace(/^¶\d+ /, ''));
    if (found.length === 0)
      return `its quote is not there. The text is: ${slice(page.text, range)}`;
    if (found.length > 1) return `its quote occurs ${found.length} times there. Quote more words`;
    if (replacement.trim() || slice(page.text, found[0]!) !== slice(page.text, range).trim()) {
      return withinQuote(page.text, found[0]!, quote, replacement);
    }
  }
  if (!replacement.trim()) return { ...withSeparator(page, range), text: '' };
  // Models drop the indentation of a block's first line.
  const indent = /^[ \t]*/.exec(slice(page.text, range))![0];
  const body = replacement.replace(/^\n+|\n+$/g, '');
  if (!isProse(page.path)) return { ...range, text: reindent(body, slice(page.text, range)) };
  return { ...range, text: /^[ \t]/.test(body) ? body : indent + body };
}

/** A quote is matched without its outer spaces, so the new text sheds them too. */
export function withinQuote(text: string, span: Span, quote: string, replacement: string): Splice {
  let fresh = replacement;
  if (/^\s/.test(quote)) fresh = fresh.trimStart();
  if (/\s$/.test(quote)) fresh = fresh.trimEnd();
  if (fresh) return { ...span, text: fresh };
  // Deleting words leaves no doubled, leading or trailing space.
  const [before, after] = [text[span.start - 1] ?? '\n', text[span.end] ?? '\n'];
  if (after === ' ' && /\s/.test(before)) return { ...span, end: span.end + 1, text: '' };
  if (before === ' ' && /[\n.,;:!?]/.test(after))
    return { ...span, start: span.start - 1, text: '' };
  return { ...span, text: '' };
}

/** A deleted block takes the narrower of the gaps around it. */
function withSeparator({ blocks }: Page, range: Span): Span {
  const first = blocks.findIndex(({ start }) => start === range.start);
  const last = blocks.findIndex(({ end }) => end === range.end);
  const [above, below] = [blocks[first - 1], blocks[last + 1]];
  if (first < 0 || last < 0) return range;
  const isNarrowerAbove = above && (!below || range.start - above.end < below.start - range.end);
  if (isNarrowerAbove) return { start: above.end, end: range.end };
  return { start: range.start, end: below?.start ?? range.end };
}

export function resolveInsertion(page: Page, shown: Block[], { after, text }: Insertion): Resolved {
  const neighbour = shown[Math.max(0, after - 1)];
  if (!neighbour || after < 0) return `the blocks run from 1 to ${shown.length}`;
  const body = cleaned(text).replace(/^\n+|\s+$/g, '');
  if (!body) return 'it has no text';
  const isTight =
    [body, slice(page.text, neighbour)].every((side) => LIST_ITEM.test(side)) ||
    (neighbour.kind === 'table' && body.startsWith('|'));
  const gap = isTight ? '\n' : '\n\n';
  // Nothing may come before front matter.
  if (after === 0 && neighbour.kind !== 'front')
    return { start: neighbour.start, end: neighbour.start, text: body + gap };
  return { start: neighbour.end, end: neighbour.end, text: gap + body };
}

/** Returns a function that fits an edit to the author's text: as small as it can be, and wrapped. */
export function fitter({ path, text, blocks }: Page): (edit: Splice) => Splice[] {
  const width = wrapWidth(text, blocks);
  return (edit) => {
    const isInProse = blocksAt(blocks, edit).every(({ kind }) => kind === 'prose');
    const isPoint = edit.start === edit.end;
    // The parts of one change to code seldom work apart.
    if (!isProse(path)) return slice(text, edit) === edit.text ? [] : [edit];
    const pieces = isPoint || !edit.text ? [edit] : refine(text, edit, isInProse);
    return width && (isInProse || isPoint)
      ? pieces.map((piece) => wrap(text, piece, width))
      : pieces;
  };
}
