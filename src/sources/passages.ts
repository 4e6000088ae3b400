import type { Passage } from '../core/ports';
import { blocksOf, headingText } from '../text/blocks';
import { hashOf } from '../text/hash';
import { estimateTokens } from '../text/size';
import { lineFinder, slice, type Span } from '../text/span';

const PASSAGE_TOKENS = 300;

/** Cuts a source into passages that end at headings, and never inside a block. */
export function passagesOf(path: string, text: string): Passage[] {
  const spans: (Span & { heading: string })[] = [];
  const headings: string[] = [];
  let room = 0;
  for (const block of blocksOf(text, path)) {
    if (block.kind === 'heading') {
      headings.length = (/^\s*(#+)/.exec(slice(text, block))?.[1]!.length ?? 1) - 1;
      headings.push(headingText(text, block));
      room = 0;
      continue;
    }
    room -= estimateTokens(slice(text, block));
    if (room >= 0) spans.at(-1)!.end = block.end;
    else {
      spans.push({ ...block, heading: headings.filter(Boolean).join(' › ') });
      room = PASSAGE_TOKENS - estimateTokens(slice(text, block));
    }
  }
  const [hash, lineAt] = [hashOf(text), lineFinder(text)];
  return spans.map((span) => ({
    path,
    hash,
    heading: span.heading,
    line: lineAt(span.start),
    text: slice(text, span),
  }));
}
