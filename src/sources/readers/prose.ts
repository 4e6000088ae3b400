import { blocksOf, headingText, type Block } from '../../text/blocks';
import { estimateTokens } from '../../text/size';
import { slice } from '../../text/span';
import { headingOf, MAX_PASSAGE_TOKENS, MIN_PASSAGE_TOKENS, PASSAGE_TOKENS, type Cut } from './cut';

/** Passages end at headings. A table stands alone, with its header row as the last heading. */
export function proseCuts(text: string, path: string): Cut[] {
  const blocks = blocksOf(text, path);
  const cuts: Cut[] = [];
  const titles: string[] = [];
  let header: string | undefined;
  let size = Infinity;

  blocks.forEach((block, index) => {
    const [previous, next] = [blocks[index - 1], blocks[index + 1]];
    const { start, end, kind } = block;
    if (kind === 'heading') {
      const level = levelOf(text, block);
      titles.length = level - 1;
      titles.push(headingText(text, block));
      size = Infinity;
      // With nothing under it, no other passage would carry its words.
      const isBare = !next || (next.kind === 'heading' && levelOf(text, next) <= level);
      if (isBare) cuts.push({ start, end, heading: headingOf(titles.slice(0, -1)) });
      return;
    }

    const body = slice(text, block);
    const continues = previous?.kind === kind && !text.slice(previous.end, start).includes('\n\n');
    if (!continues && (kind === 'table' || header !== undefined)) {
      header = kind === 'table' ? body.split('\n', 1)[0] : undefined;
      size = Infinity;
    }
    const tokens = estimateTokens(body);
    const room = continues || size < MIN_PASSAGE_TOKENS ? MAX_PASSAGE_TOKENS : PASSAGE_TOKENS;
    if (size + tokens <= room) {
      cuts.at(-1)!.end = end;
      size += tokens;
    } else {
      cuts.push({ start, end, heading: headingOf([...titles, header]) });
      size = tokens;
    }
  });
  return cuts;
}

function levelOf(text: string, heading: Block): number {
  const line = slice(text, heading);
  return /^\s*(#+)/.exec(line)?.[1]!.length ?? (line.endsWith('-') ? 2 : 1);
}
