import { plainLines } from './source';

// Markdown for reading and quoting, not for rendering: emphasis, links and pictures are left out,
// so that a quote is the words that a reader of the page sees.

/** The part of the DOM that is used here. The project is compiled without the browser's types. */
export interface HtmlNode {
  nodeType: number;
  localName?: string;
  textContent: string;
  childNodes: HtmlNode[];
  children: HtmlNode[];
  getAttribute(name: string): string | null;
  querySelectorAll(selector: string): HtmlNode[];
  remove(): void;
}

export interface HtmlDocument extends HtmlNode {
  title: string;
  body: HtmlNode;
}

const TEXT_NODE = 3;
const UNREAD =
  /^(head|title|script|style|noscript|template|svg|nav|button|select|iframe|annotation)$/;
const BLOCK =
  /^(p|div|section|article|main|aside|header|footer|blockquote|figure|figcaption|details|summary|d[ltd]|form|address|hr|li|tr|t[dh]|caption)$/;
/** Stand for a line end and for indentation, until the page's own white space is collapsed. */
const [BREAK, INDENT] = ['\uFDD0', '\uFDD1'];
const GAP = BREAK + BREAK;

export async function parseHtml(html: string): Promise<HtmlDocument> {
  const [{ parseHTML }, { parse, serialize }] = [await import('linkedom'), await import('parse5')];
  // linkedom builds the tree as it is written. A browser supplies the tags that pages leave out.
  return (parseHTML(serialize(parse(html))) as unknown as { document: HtmlDocument }).document;
}

export function markdownOf(root: HtmlNode): string {
  const text = inner(root)
    .replace(/\s+/g, ' ')
    .replace(/ ?\uFDD0 ?/g, '\n')
    .replace(/\n{3,}/g, '\n\n')
    .replaceAll(INDENT, ' ')
    .trim();
  return text && `${text}\n`;
}

function inner(node: HtmlNode): string {
  return node.childNodes.map(render).join('');
}

function render(node: HtmlNode): string {
  if (node.nodeType === TEXT_NODE) return node.textContent;
  const name = node.localName;
  if (!name || UNREAD.test(name)) return '';
  if (name === 'br') return BREAK;
  // Without a mark, 10<sup>6</sup> would be quoted as 106.
  if (name === 'sup') return inner(node).replace(/^(?=[-−+]?\d)/, '^');
  if (/^h[1-6]$/.test(name)) {
    const title = oneLine(node);
    return title && block(`${'#'.repeat(Number(name[1]))} ${title}`);
  }
  if (name === 'pre') return block(fenced(node.textContent));
  if (name === 'ul' || name === 'ol') return block(list(node));
  if (name === 'table') return block(table(node));
  if (name === 'p') return block(plainLines(inner(node).replace(/\s+/g, ' ').trim()));
  return BLOCK.test(name) ? block(inner(node)) : inner(node);
}

function block(text: string): string {
  return GAP + text + GAP;
}

function oneLine(node: HtmlNode): string {
  return inner(node)
    .replace(/[\s\uFDD0\uFDD1]+/g, ' ')
    .trim();
}

function fenced(code: string): string {
  const kept = code.trimEnd().replaceAll('\n', BREAK).replace(/\s/g, INDENT);
  const fence = code.includes('```') ? '~~~~' : '```';
  return [fence, kept, fence].join(BREAK);
}

function list(node: HtmlNode): string {
  const first = Number(node.getAttribute('start')) || 1;
  const items = node.children.map((item, index) => {
    const marker = node.localName === 'ol' ? `${first + index}. ` : '- ';
    const lines = render(item)
      .split(BREAK)
      .filter((line) => line.trim());
    return lines.length > 0 ? marker + lines.join(BREAK + INDENT.repeat(marker.length)) : '';
  });
  return items.filter(Boolean).join(BREAK);
}

function table(node: HtmlNode): string {
  const rows = node.children.flatMap((part) => (part.localName === 'tr' ? part : part.children));
  const grid = gridOf(rows.filter((row) => row.localName === 'tr'));
  const width = grid.reduce((widest, row) => Math.max(widest, row.length), 0);
  // Such a table only lays the page out.
  if (grid.length < 2 || width < 2 || node.querySelectorAll('h1, h2').length > 0) {
    return inner(node);
  }

  const lines = grid.map(
    (row) => `| ${Array.from({ length: width }, (_, at) => row[at] ?? '').join(' | ')} |`,
  );
  lines.splice(1, 0, `|${' --- |'.repeat(width)}`);
  const caption = node.children.find((part) => part.localName === 'caption');
  return (caption ? render(caption) : '') + lines.join(BREAK);
}

/** A merged cell is repeated in each place that it covers, so that every row reads alone. */
function gridOf(rows: HtmlNode[]): string[][] {
  const grid = rows.map((): string[] => []);
  rows.forEach((row, top) => {
    let column = 0;
    for (const cell of row.children) {
      while (grid[top]![column] !== undefined) column++;
      const text = oneLine(cell).replaceAll('|', '\\|');
      for (const covered of grid.slice(top, top + spanOf(cell, 'rowspan'))) {
        for (let at = 0; at < spanOf(cell, 'colspan'); at++) covered[column + at] = text;
      }
    }
  });
  return grid;
}

function spanOf(cell: HtmlNode, name: string): number {
  return Math.min(Math.max(Number(cell.getAttribute(name)) || 1, 1), 50);
}
