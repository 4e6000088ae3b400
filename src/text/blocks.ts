import MarkdownIt from 'markdown-it';
import { estimateTokens } from './size';
import { firstIndex, slice, type Span } from './span';

export type BlockKind = 'prose' | 'heading' | 'table' | 'code' | 'markup' | 'front' | 'data';

/**
 * The unit that models point at: a paragraph, list item, heading, table or code block. `data` is a
 * run of base64, as in an embedded image.
 */
export interface Block extends Span {
  kind: BlockKind;
}

/** Small enough that a block, its neighbours and a rewrite of it fit a 4,096-token window. */
const MAX_BLOCK_TOKENS = 500;

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?=\S)[\s\S]*?\n\1[ \t]*(?=\n|$)/;
const MDX_MODULE = /^(import\s.*['"]|export\s+(const|default|function)\s)/;
const CALLOUT = /^[ \t>]*(:::.*|\[!\w+\][ \t]*)$/gm;
/** These have no extension, like README, but are code. */
const BUILD_FILE =
  /(^|\/)((gnu)?make|docker|container|gem|rake|pod|just|proc|vagrant|jenkins)file$/i;
const KINDS: Record<string, BlockKind> = {
  paragraph_open: 'prose',
  heading_open: 'heading',
  table_open: 'table',
  fence: 'code',
  code_block: 'code',
  html_block: 'markup',
};

export function isMarkdown(path: string): boolean {
  return /\.(md|mdx|markdown|qmd|rmd)$|^untitled:[^.]*$/i.test(path);
}

export function isProse(path: string): boolean {
  if (BUILD_FILE.test(path)) return false;
  return isMarkdown(path) || /\.(txt|text|rst|adoc|asciidoc|tex|org)$|(^|\/)[A-Z]+$/i.test(path);
}

/** Every character that is not white space lies in exactly one block. */
export function blocksOf(text: string, path: string): Block[] {
  const whole = { start: 0, end: text.length };
  const blocks = isMarkdown(path)
    ? markdownBlocks(text)
    : paragraphs(text, whole, isProse(path) ? 'prose' : 'code');
  return blocks.flatMap((block) => fit(text, block));
}

/** The blocks that a span lies on. A span between blocks gives the two around it. */
export function blocksAt(blocks: Block[], span: Span): Block[] {
  const isPoint = span.start === span.end;
  const from = firstIndex(blocks, ({ end }) => (isPoint ? end >= span.start : end > span.start));
  const to = firstIndex(blocks, ({ start }) => (isPoint ? start > span.end : start >= span.end));
  return from < to ? blocks.slice(from, to) : blocks.slice(Math.max(0, from - 1), from + 1);
}

export function headingText(text: string, heading: Span): string {
  return slice(text, heading).replace(/^\s*#+\s*|\s*\{#.*\}\s*$|\s+#+\s*$|\n[=-]+\s*$/g, '');
}

let parser: InstanceType<typeof MarkdownIt> | undefined;

function markdownBlocks(text: string): Block[] {
  const bodyStart = FRONT_MATTER.exec(text)?.[0].length ?? 0;
  const lineStarts = [bodyStart];
  for (let at = text.indexOf('\n', bodyStart); at >= 0; at = text.indexOf('\n', at + 1)) {
    lineStarts.push(at + 1);
  }
  parser ??= new MarkdownIt({ html: true }).disable(['inline', 'linkify']);

  const blocks: Block[] = bodyStart ? [{ start: 0, end: bodyStart, kind: 'front' }] : [];
  let cursor = bodyStart;
  for (const { type, map } of parser.parse(text.slice(bodyStart), {})) {
    const kind = KINDS[type];
    if (!kind || !map) continue;
    const start = lineStarts[map[0]]!;
    const body = text.slice(start, lineStarts[map[1]]).trimEnd();
    // Link definitions and rules leave no token of their own.
    blocks.push(...paragraphs(text, { start: cursor, end: start }, 'markup'));
    cursor = start + body.length;
    const block: Block = { start, end: cursor, kind: MDX_MODULE.test(body) ? 'code' : kind };
    blocks.push(...(block.kind === 'prose' ? withoutCallouts(text, block) : [block]));
  }
  return blocks.concat(paragraphs(text, { start: cursor, end: text.length }, 'markup'));
}

/** The lines that open and close a callout look like part of its paragraph, but are not prose. */
function withoutCallouts(text: string, block: Block): Block[] {
  const blocks: Block[] = [];
  let start = block.start;
  for (const mark of slice(text, block).matchAll(CALLOUT)) {
    const at = block.start + mark.index;
    blocks.push(...paragraphs(text, { start, end: at }, 'prose'), {
      start: at,
      end: at + mark[0].trimEnd().length,
      kind: 'markup',
    });
    start = Math.min(block.end, at + mark[0].length + 1);
  }
  return blocks.length > 0
    ? [...blocks, ...paragraphs(text, { start, end: block.end }, 'prose')]
    : [block];
}

function paragraphs(text: string, within: Span, kind: BlockKind): Block[] {
  const blocks: Block[] = [];
  let start = within.start;
  let open: Block | undefined;
  for (const line of slice(text, within).split('\n')) {
    const end = start + line.trimEnd().length;
    if (end === start) open = undefined;
    else if (open) open.end = end;
    else blocks.push((open = { start, end, kind }));
    start += line.length + 1;
  }
  return blocks;
}

/** Halves an oversized block at a line end, else a sentence end, else a space, else anywhere. */
function fit(text: string, block: Block): Block[] {
  const body = slice(text, block);
  if (body.length > 400 && !/[^\w+/=]/.test(body) && /\d/.test(body)) {
    return [{ ...block, kind: 'data' }];
  }
  if (estimateTokens(body) <= MAX_BLOCK_TOKENS) return [block];
  const from = Math.floor(body.length / 3);
  const middle = body.slice(from, from * 2);
  const seam = [/\n+/, /(?<=[.!?])\s+|(?<=[。！？])/, /\s+/, /(?![\uDC00-\uDFFF])/]
    .map((pattern) => pattern.exec(middle))
    .find((match) => match !== null)!;
  const cut = block.start + from + seam.index;
  return [
    ...fit(text, { ...block, end: cut }),
    ...fit(text, { ...block, start: cut + seam[0].length }),
  ];
}

const IMPORT =
  /^(?:import\b|from \S+ import |#include|using \S+;|(?:pub )?use \S|require\b|.{0,100}= require\()/m;

/** The blocks of code that import other code, which a fix elsewhere in the file may have to add to. */
export function importsIn(text: string, path: string): Block[] {
  return isProse(path)
    ? []
    : blocksOf(text, path).filter((block) => IMPORT.test(slice(text, block)));
}
