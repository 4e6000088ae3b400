import { setImmediate } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { messageOf } from '../../core/errors';
import { plainLines, Unreadable, type Source } from './source';

/** Lines further apart than this many times their height are in different paragraphs. */
const PARAGRAPH_GAP = 1.6;
const HEADING_SCALE = 1.15;
const MAX_HEADING_LENGTH = 100;
const MAX_NAMED_PAGES = 10;

interface Item {
  str: string;
  hasEOL: boolean;
  height: number;
  /** The last of its six numbers is the distance from the foot of the page. */
  transform: number[];
}

interface Line {
  text: string;
  y: number;
  size: number;
}

export async function readPdf(bytes: Buffer, signal?: AbortSignal): Promise<Source> {
  const { getDocumentProxy } = await import('unpdf');
  // The parser takes over the array that it is given, and would print its warnings.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch(refuse);
  const pages: string[] = [];
  const [blank, damaged]: [number[], number[]] = [[], []];
  try {
    for (let page = 1; page <= pdf.numPages; page++) {
      await setImmediate(undefined, { signal });
      const found = await pdf
        .getPage(page)
        .then((proxy) => proxy.getTextContent())
        .catch(() => undefined);
      const text = found && markdownOf(linesOf(found.items.filter((item) => 'str' in item)));
      if (text) pages.push(`# Page ${page}\n\n${text}\n`);
      else (found ? blank : damaged).push(page);
    }
  } finally {
    await pdf.loadingTask.destroy();
  }

  if (pages.length === 0) {
    throw new Unreadable(
      damaged.length > 0 ? t`its pages are damaged` : t`it holds no text, as in a scan`,
    );
  }
  const gaps = [];
  if (blank.length > 0) gaps.push(t`there is no text, as in a scan, on ${pagesNamed(blank)}`);
  if (damaged.length > 0) gaps.push(t`it is damaged on ${pagesNamed(damaged)}`);
  return { text: pages.join('\n'), converted: true, paged: true, gaps };
}

function refuse(error: unknown): never {
  const isLocked = error instanceof Error && error.name === 'PasswordException';
  throw new Unreadable(
    isLocked ? t`it is locked with a password` : t`it is damaged, or no PDF (${messageOf(error)})`,
  );
}

function pagesNamed(pages: number[]): string {
  const [named, more] = [
    pages.slice(0, MAX_NAMED_PAGES).join(', '),
    pages.length - MAX_NAMED_PAGES,
  ];
  if (more > 0) return t`pages ${named} and ${more} more`;
  return pages.length === 1 ? t`page ${named}` : t`pages ${named}`;
}

function linesOf(items: Item[]): Line[] {
  const runs: Item[][] = [[]];
  for (const item of items) {
    runs.at(-1)!.push(item);
    if (item.hasEOL) runs.push([]);
  }
  return runs.flatMap((run) => {
    const joined = run.map(({ str }) => str).join('');
    const text = joined.replace(/[\s\p{Cc}]+/gu, ' ').trim();
    if (!text) return [];
    // The longest piece speaks for the line, not a footnote mark or a large initial.
    const main = run.reduce((a, b) => (b.str.trim().length > a.str.trim().length ? b : a));
    return { text, y: main.transform[5]!, size: Math.round(main.height * 2) / 2 };
  });
}

/** A PDF knows only where its lines are. Paragraphs show as gaps, and headings as larger type. */
function markdownOf(lines: Line[]): string {
  const paragraphs: Line[] = [];
  for (const line of lines) {
    const open = paragraphs.at(-1);
    if (open?.size === line.size && Math.abs(open.y - line.y) <= line.size * PARAGRAPH_GAP) {
      open.text += `\n${line.text}`;
      open.y = line.y;
    } else paragraphs.push({ ...line });
  }
  const bodySize = usualSizeOf(lines);
  return paragraphs
    .map(({ text, size }) => {
      const isLarge = size >= bodySize * HEADING_SCALE;
      const isHeading = isLarge && text.length <= MAX_HEADING_LENGTH && /\p{L}{2}/u.test(text);
      return isHeading ? `## ${mend(text).replaceAll('\n', ' ')}` : plainLines(mend(text));
    })
    .join('\n\n');
}

function usualSizeOf(lines: Line[]): number {
  const lengths = new Map<number, number>();
  for (const { size, text } of lines) lengths.set(size, (lengths.get(size) ?? 0) + text.length);
  return [...lengths].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

/** Joins the words that a line end broke, which could otherwise not be found. */
function mend(text: string): string {
  return text
    .replace(/(?<=\p{Ll})-\n(?=\p{Ll})/gu, '')
    .replace(/(?<=[\u3001-\u9fff\uff01-\uff60])\n(?=[\u3001-\u9fff])/g, '');
}
