import type { Block } from './blocks';
import { hashOf } from './hash';
import { estimateTokens } from './size';
import { slice } from './span';

const MIN_TOKENS = 1400;
const MAX_TOKENS = 2800;

/**
 * Groups blocks into sections that can be worked on apart. A cut depends on the block that follows
 * it, not on its distance from the top, so one edit leaves the other sections, and their cached
 * results, as they were.
 */
export function sectionsOf(text: string, blocks: Block[]): Block[][] {
  const sections: Block[][] = [];
  let size = Infinity;
  for (const block of blocks) {
    const body = slice(text, block);
    const followsHeading = sections.at(-1)?.at(-1)?.kind === 'heading';
    const isSeam = size >= MIN_TOKENS && (block.kind === 'heading' || hashOf(body) < '3');
    if ((isSeam && !followsHeading) || size >= MAX_TOKENS) {
      sections.push([]);
      size = 0;
    }
    sections.at(-1)!.push(block);
    size += estimateTokens(body);
  }
  // A short tail is not worth a call of its own.
  if (sections.length > 1 && size < MIN_TOKENS / 2) sections.at(-2)!.push(...sections.pop()!);
  return sections;
}
