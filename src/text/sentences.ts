import { blocksOf, isProse, type Block } from './blocks';
import { slice, type Span } from './span';

/** Up to this many lines, a document's code sample is quoted whole. */
const SAMPLE_LINES = 12;

let segmenter: Intl.Segmenter | undefined;

/** The smallest spans worth quoting: sentences of prose, and lines of code and of tables. */
export function sentencesOf(text: string, path: string): Span[] {
  return blocksOf(text, path).flatMap((block) => {
    if (block.kind === 'prose') return sentencesIn(text, block);
    const lines = [...slice(text, block).matchAll(/^.*[\p{L}\p{N}].*$/gmu)];
    if (block.kind === 'code' && isProse(path) && lines.length <= SAMPLE_LINES) return [block];
    return lines.map((line) => spanOf(block, line.index, line[0]));
  });
}

export function sentencesIn(text: string, block: Block): Span[] {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'sentence' });
  // The segmenter would end a sentence at each wrapped line, after a list item's number, and
  // inside a footnote's mark.
  const flat = slice(text, block)
    .replaceAll('\n', ' ')
    .replace(/(?<=^\s*\d+)\./, ')')
    .replace(/\[\^[^\s\]]{1,100}\](?!:)/g, (mark) => ' '.repeat(mark.length));
  const starts = [...segmenter.segment(flat)].map(
    ({ index }) => index + closingEmphasis(slice(text, block), index).length,
  );
  return starts
    .map((start, index) => spanOf(block, start, flat.slice(start, starts[index + 1])))
    .filter(({ start, end }) => start < end);
}

/** The marks that close a sentence's bold or italics, which the segmenter gives to the next one. */
function closingEmphasis(text: string, at: number): string {
  const [before, after] = [text.slice(0, at), text.slice(at)];
  const [found, marks, gap] = /^([*_~]+)((?:\s|\[\^[^\s\]]{1,100}\])*)/.exec(after) ?? [];
  if (!found || /\n\s*$/.test(before)) return '';
  const earlier = before.split(marks!).length - 1;
  // Chinese has no space to tell a closing mark from an opening one.
  return (gap ? earlier > 0 : earlier % 2 === 1) ? found : '';
}

function spanOf(block: Block, index: number, text: string): Span {
  return { start: block.start + index, end: block.start + index + text.trimEnd().length };
}
