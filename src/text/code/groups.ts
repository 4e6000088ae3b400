import { posix } from 'node:path';
import { hashOf } from '../hash';

interface File {
  path: string;
  tokens: number;
}

interface Placed extends File {
  /** The folders and the stem of the source file that it belongs with. */
  home: string[];
}

const TEST_AFFIX = /^test_|[_-](test|spec)s?$|(?<=[a-z\d])(Tests?|Spec)$/;
const COMPANION = /(^|\/)(tests?|__tests__|specs?)\/|\.(test|spec)\.|\.(h|hpp)$/;

/**
 * Puts related files together, within `maxTokens` unless one file alone is over it. The files are
 * lined up by kinship and cut at their weakest seams. A seam's strength depends only on the paths
 * beside it, so a file that grows, comes or goes disturbs only its neighbours.
 */
export function groupFiles(files: File[], maxTokens: number): string[][] {
  const row = lineUp(files);
  const seams = row.map((file, at) => (at > 0 ? strengthOf(row[at - 1]!, file) : Infinity));
  const maxFiles = maxFilesFor(files.length);

  function cut(start: number, end: number): string[][] {
    const part = row.slice(start, end);
    const tokens = part.reduce((sum, file) => sum + file.tokens, 0);
    if (part.length === 1 || (part.length <= maxFiles && tokens <= maxTokens)) {
      return [part.map(({ path }) => path)];
    }
    let weakest = start + 1;
    for (let at = weakest; at < end; at++) if (seams[at]! < seams[weakest]!) weakest = at;
    return [...cut(start, weakest), ...cut(weakest, end)];
  }
  return row.length > 0 ? cut(0, row.length) : [];
}

/**
 * A small change is best read together. In a large one, a group holds at most 8% of the files,
 * which is what an edit costs in the next review. The limit moves in doublings, and so seldom.
 */
function maxFilesFor(count: number): number {
  return count < 40 ? 8 : 4 * 2 ** Math.max(0, Math.floor(Math.log2(count / 50)));
}

function lineUp(files: File[]): Placed[] {
  const inOrder = files.toSorted((a, b) => compare(a.path, b.path));
  // A source is known by its stem, by its folder and stem, and so on up to its whole path.
  const sources = new Map<string, string[]>();
  for (const { path } of inOrder.filter((file) => !isCompanion(file.path))) {
    const home = homeOf(path);
    for (const tail of tailsOf(home)) if (!sources.has(tail)) sources.set(tail, home);
  }

  const placed = inOrder.map((file) => {
    const own = homeOf(file.path);
    const tail = isCompanion(file.path) && tailsOf(own).find((key) => sources.has(key));
    return { ...file, home: tail ? sources.get(tail)! : own };
  });
  return placed.sort((a, b) => compare(sortKeyOf(a), sortKeyOf(b)));
}

/** A folder's own files stay together, ahead of its subfolders. */
function sortKeyOf({ home, path }: Placed): string {
  return `${home.slice(0, -1).join('\x01')}\0${home.at(-1)}\0${Number(isCompanion(path))}`;
}

function stemOf(path: string): string {
  return posix.basename(path).replace(/(?<=.)\..*/s, '');
}

function isCompanion(path: string): boolean {
  return COMPANION.test(path) || TEST_AFFIX.test(stemOf(path));
}

function homeOf(path: string): string[] {
  return [...path.split('/').slice(0, -1), stemOf(path).replace(TEST_AFFIX, '').toLowerCase()];
}

function tailsOf(home: string[]): string[] {
  return home.map((_, at) => home.slice(at).join('/'));
}

/** How much of their homes two neighbours share. A hash breaks ties, the same way every time. */
function strengthOf(a: Placed, b: Placed): number {
  let shared = 0;
  while (shared < a.home.length && a.home[shared] === b.home[shared]) shared++;
  const isSameFolder = a.home.length === b.home.length && shared >= a.home.length - 1;
  return shared + Number(isSameFolder) + parseInt(hashOf(b.path).slice(0, 8), 16) / 2 ** 32;
}

function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
