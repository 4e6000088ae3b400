import { blocksOf, isProse, type Block } from '../text/blocks';
import { estimateTokens } from '../text/size';
import { clip, firstIndex, slice, type Span } from '../text/span';
import { fence } from './prompt';

/** A draft, and the blocks of it that one step works on. */
export interface Page {
  path: string;
  text: string;
  blocks: Block[];
  focus: Block[];
}

const CODE_CONTEXT_TOKENS = 3000;

let lastParsed: Omit<Page, 'focus'> | undefined;

export function pageOf(path: string, text: string, spans: Span[]): Page {
  // The steps of a long document all start together, on the same text.
  if (lastParsed?.text !== text || lastParsed.path !== path) {
    lastParsed = { path, text, blocks: blocksOf(text, path) };
  }
  const { blocks } = lastParsed;
  const focus = spans.map((span) => clip(blocks[indexAt(blocks, span)]!, span));
  return { path, text, blocks, focus };
}

function indexAt(blocks: Block[], span: Span): number {
  return firstIndex(blocks, ({ end }) => end > span.start);
}

/** Shows the blocks numbered from 1, with their neighbours, if asked for, unnumbered. */
export function numbered(
  page: Page,
  focus: Block[],
  withNeighbours: boolean,
  window: number,
): string {
  const { path, text, blocks } = page;
  const numbers = new Map(focus.map((block, index) => [indexAt(blocks, block), index]));
  const shown = [...(withNeighbours ? around(page, [...numbers.keys()], window) : numbers.keys())]
    .filter((index) => blocks[index] && blocks[index].kind !== 'data')
    .sort((a, b) => a - b);

  const pieces = shown.map((index, position) => {
    const [block, number, previous] = [blocks[index]!, numbers.get(index), shown[position - 1]];
    const gap =
      previous === undefined
        ? ''
        : previous === index - 1
          ? text.slice(blocks[previous]!.end, block.start)
          : '\n\n[…]\n\n';
    if (number === undefined) return `${gap}(context) ${slice(text, block)}`;
    // A selection can cover only part of a block.
    const part = focus[number]!;
    const [head, tail] = [text.slice(block.start, part.start), text.slice(part.end, block.end)];
    return `${gap}${head && `(context) ${head}\n`}¶${number + 1} ${slice(text, part)}${tail && `\n(context) ${tail}`}`;
  });
  return fence('document', pieces.join(''), path);
}

/** A paragraph is understood from those beside it, but code from as much of its file as there is room for. */
function around(page: Page, indexes: number[], window: number): Set<number> {
  const shown = new Set(indexes.flatMap((index) => [index - 1, index, index + 1]));
  let room = isProse(page.path) ? 0 : Math.min(CODE_CONTEXT_TOKENS, window / 8);
  for (let reach = 2; room > 0 && reach < page.blocks.length; reach++) {
    for (const index of indexes.flatMap((middle) => [middle + reach, middle - reach])) {
      const block = page.blocks[index];
      if (!block || shown.has(index)) continue;
      room -= tokensIn(page, [block]);
      if (room >= 0) shown.add(index);
    }
  }
  return shown;
}

export function tokensIn({ text }: Page, blocks: Block[]): number {
  return blocks.reduce((sum, block) => sum + estimateTokens(slice(text, block)), 0);
}

export function focusText({ text, focus }: Page): string {
  return focus.map((block) => slice(text, block)).join('\n');
}
