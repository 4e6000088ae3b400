import * as z from 'zod';
import { blocksAt, isMarkdown, isProse, type Block } from '../text/blocks';
import { reindent } from '../text/code/indent';
import { MASK, secretsIn } from '../text/code/secrets';
import { inContainer, reframed } from '../text/frame';
import { findQuote, withinQuote } from '../text/quote';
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

const BLOCK_NUMBER = /^¶\d+[:.]? /gm;

/**
 * Deletions of neighbouring blocks become one, so that one gap is left where they were. Text that
 * is inserted after a deleted block takes its place.
 */
export function combined(edits: Replacement[], inserts: Insertion[]): [Replacement[], Insertion[]] {
  const deletes = ({ quote, text }: Replacement): boolean => !quote.trim() && !text.trim();
  const joined: Replacement[] = [];
  for (const edit of edits.toSorted((a, b) => a.from - b.from)) {
    const last = joined.at(-1);
    if (last && deletes(last) && deletes(edit) && edit.from === last.to + 1) last.to = edit.to;
    else joined.push({ ...edit });
  }
  const deletions = joined.filter(deletes);
  const others = inserts.filter(({ after, text }) => {
    const deletion = deletions.find(({ from, to }) => from <= after && after <= to);
    if (deletion) deletion.text = `${deletion.text}\n\n${text}`;
    return !deletion;
  });
  return [joined, others];
}

/** With `keepsFrame`, a block that comes back without its bullet, heading mark or fence gets it again. */
export function resolveReplacement(
  page: Page,
  shown: Block[],
  { from, to, quote, text }: Replacement,
  keepsFrame: boolean,
): Resolved {
  const named = from >= 1 && to >= from && to <= shown.length ? shown.slice(from - 1, to) : [];
  if (named.length === 0) return `the blocks run from 1 to ${shown.length}`;
  const range = { start: named[0]!.start, end: named.at(-1)!.end };
  if (blocksAt(page.blocks, range).length > named.length) {
    return 'other text lies between those blocks';
  }

  const before = slice(page.text, range);
  const replacement = unmasked(normalize(text).replace(BLOCK_NUMBER, ''), before);
  if (quote.trim()) {
    const found = findQuote(page.text, range, quote.replace(BLOCK_NUMBER, ''));
    if (found.length === 0) return `its quote is not there. The text is: ${before}`;
    if (found.length > 1) return `its quote occurs ${found.length} times there. Quote more words`;
    if (slice(page.text, found[0]!) !== before.trim()) {
      return withinQuote(page.text, range, found[0]!, quote, replacement);
    }
  }
  const body = replacement.replace(/^\n+|\n+$/g, '');
  if (!body.trim()) return { ...withSeparator(page, range), text: '' };
  if (!isProse(page.path)) return { ...range, text: reindent(body, before) };
  const isFramed =
    isMarkdown(page.path) &&
    named.length === 1 &&
    (keepsFrame || named[0]!.kind === 'code' || named[0]!.kind === 'front');
  const framed = isFramed ? reframed(before, body) : body;
  // Models drop the indentation of a block's first line.
  return { ...range, text: /^[ \t]/.test(framed) ? framed : /^[ \t]*/.exec(before)![0] + framed };
}

/** A model sees a secret as asterisks, and copies those. */
export function unmasked(text: string, source: string): string {
  const secrets = text.includes(MASK)
    ? secretsIn(source).map((secret) => slice(source, secret))
    : [];
  return secrets.reduce(
    (result, secret) =>
      result.replace(new RegExp(`(?<!\\*)\\*{${secret.length}}(?!\\*)`), () => secret),
    text,
  );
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
  const body = normalize(text)
    .replace(BLOCK_NUMBER, '')
    .replace(/^\n+|\s+$/g, '');
  if (!body) return 'it has no text';
  // Nothing may come before front matter.
  const isAbove = after === 0 && neighbour.kind !== 'front';
  const below = isAbove ? neighbour : page.blocks.find(({ start }) => start >= neighbour.end);
  const { gap, fitted } = inContainer(
    body,
    slice(page.text, neighbour),
    below ? slice(page.text, below) : '',
  );
  const at = isAbove ? neighbour.start : neighbour.end;
  return { start: at, end: at, text: isAbove ? fitted + gap : gap + fitted };
}

/** Returns a function that fits an edit to the author's text: as small as it can be, and wrapped. */
export function fitter({ path, text, blocks }: Page): (edit: Splice) => Splice[] {
  const width = wrapWidth(text, blocks);
  return (edit) => {
    // The parts of one change to code seldom work apart.
    if (!isProse(path)) return slice(text, edit) === edit.text ? [] : [edit];
    const isInProse = blocksAt(blocks, edit).every(({ kind }) => kind === 'prose');
    const isPoint = edit.start === edit.end;
    const pieces = isPoint || !edit.text ? [edit] : refine(text, edit, isInProse);
    return width && (isInProse || isPoint)
      ? pieces.map((piece) => wrap(text, piece, width))
      : pieces;
  };
}
