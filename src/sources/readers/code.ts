import { blocksOf } from '../../text/blocks';
import { estimateTokens } from '../../text/size';
import { slice } from '../../text/span';
import { headingOf, MIN_PASSAGE_TOKENS, PASSAGE_TOKENS, type Cut } from './cut';

// Indentation is the one sign of structure that every language, JSON and YAML share.

const MAX_DEPTH = 4;
const MAX_TITLE_LENGTH = 80;
/** A line that names something, unlike a comment or a lone bracket. */
const NAMING = /^[\p{L}_$"']/u;

interface Scope {
  indent: number;
  line: string;
}

/** Passages start at top-level declarations. One inside a declaration is headed by it. */
export function codeCuts(text: string, path: string): Cut[] {
  const cuts: Cut[] = [];
  const scopes: Scope[] = [];
  let size = Infinity;

  for (const block of blocksOf(text, path)) {
    const body = slice(text, block);
    const tokens = estimateTokens(body);
    const indent = body.search(/\S/);
    const startsAfresh = indent === 0 && size >= MIN_PASSAGE_TOKENS;
    if (startsAfresh || size + tokens > PASSAGE_TOKENS) {
      const around = scopes.filter((scope) => scope.indent < indent).slice(0, MAX_DEPTH);
      cuts.push({ start: block.start, end: block.end, heading: headingOf(around.map(titleOf)) });
      size = tokens;
    } else {
      cuts.at(-1)!.end = block.end;
      size += tokens;
    }
    for (const line of body.split('\n')) enter(scopes, line);
  }
  return cuts;
}

function enter(scopes: Scope[], indented: string): void {
  const line = indented.trimStart();
  if (!NAMING.test(line)) return;
  const indent = indented.length - line.length;
  while ((scopes.at(-1)?.indent ?? -1) >= indent) scopes.pop();
  scopes.push({ indent, line });
}

function titleOf({ line }: Scope): string {
  return line.slice(0, MAX_TITLE_LENGTH).replace(/[\s:=([{]+$/, '');
}
