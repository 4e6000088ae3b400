import type { Block } from './blocks';
import { hashOf } from './hash';
import { estimateTokens } from './size';
import { slice } from './span';

/**
 * Groups blocks into sections of `least` to twice as many tokens, to be worked on apart. A cut
 * depends on the block that follows it, not on its distance from the top, so one edit leaves the
 * other sections, and their cached results, as they were.
 */
export function sectionsOf(text: string, blocks: Block[], least: number): Block[][] {
  const sections: Block[][] = [];
  let size = Infinity;
  for (const block of blocks) {
    const body = slice(text, block);
    const followsHeading = sections.at(-1)?.at(-1)?.kind === 'heading';
    const isSeam = size >= least && (block.kind === 'heading' || hashOf(body) < '3');
    if ((isSeam && !followsHeading) || size >= 2 * least) {
      sections.push([]);
      size = 0;
    }
    sections.at(-1)!.push(block);
    size += estimateTokens(body);
  }
  // A short tail is not worth a call of its own.
  if (sections.length > 1 && size < least / 2) sections.at(-2)!.push(...sections.pop()!);
  return sections;
}
