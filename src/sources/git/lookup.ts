import { outlineOf, seemsToDefine } from '../../text/code/outline';
import { maskSecrets } from '../../text/code/secrets';
import { listedIn, privacyOf } from '../access';
import type { Workspace } from '../workspace';
import { excludedByName } from './exclusions';
import { grep, type Match } from './grep';
import { commitOf } from './history';
import { snapshotAt, workingSnapshot, type Snapshot, type TextFile } from './snapshot';

export interface Found {
  name: string;
  kind: 'file' | 'definition' | 'use';
  path: string;
  /** The line on which `text` begins. */
  line: number;
  /** Secrets are masked. If it is cut, its last line says so. */
  text: string;
}

const MAX_NAMES = 24;
const MAX_DEFINITIONS = 3;
const MAX_USES = 3;
const LINES_AROUND_USE = 2;
const MAX_CHARACTERS = { file: 16_000, definition: 4000, use: 800 };

const PATH =
  /\/|\.([cm]?[jt]sx?|py|go|rs|java|kt|[ch](pp)?|cc|cs|rb|php|sh|sql|json|ya?ml|toml|md|txt)$/;
const PROSE = /\.(md|mdx|rst|txt|adoc|json|ya?ml|toml|csv|svg|snap)$|(^|\/)[A-Z]+$/;
const TEST = /(^|[/._-])(tests?|specs?|examples?)[/._-]/i;
const IMPORT_OR_COMMENT = /^\s*((import|from|use|using)\s|export\s*[{*]|\/[/*]|[#*]|[\w$]+,$)/;

/** Finds files by path, and the definitions and some uses of symbols, in the order of the names. */
export async function lookUp(
  workspace: Workspace,
  revision: string | null,
  names: string[],
): Promise<Found[]> {
  const { root } = workspace;
  const commit = revision === null ? null : await commitOf(root, revision);
  const snapshot = commit ? await snapshotAt(workspace, commit) : workingSnapshot(workspace);
  const wanted = [...new Set(names)].filter((name) => !name.includes('\0')).slice(0, MAX_NAMES);

  const isIgnored = commit ? () => false : listedIn(root, '.gitignore');
  const files = await findFiles(snapshot, wanted, isIgnored);
  const symbols = new Map<string, string>();
  for (const name of wanted) {
    const symbol = files.has(name) || PATH.test(name) ? undefined : symbolIn(name);
    if (symbol) symbols.set(name, symbol);
  }

  const whyPrivate = privacyOf(root);
  const matches = (await grep(root, commit, [...symbols.values()])).filter(
    ({ path }) => !PROSE.test(path) && !excludedByName(path) && !whyPrivate(path),
  );
  const places = new Map([...symbols].map(([name, symbol]) => [name, bestPaths(matches, symbol)]));
  const sources = await snapshot.read([...new Set([...places.values()].flat())]);

  return wanted.flatMap((name) => {
    const file = files.get(name);
    if (file) return excerpt(name, 'file', file.path, 0, maskSecrets(file.text).split('\n'));
    const own = places.get(name)?.flatMap((at) => sources.filter(({ path }) => path === at));
    return own ? findSymbol(name, symbols.get(name)!, own) : [];
  });
}

/** A model often knows only the end of a path, as an import gives it. */
async function findFiles(
  snapshot: Snapshot,
  names: string[],
  isIgnored: (path: string) => boolean,
): Promise<Map<string, TextFile>> {
  const files = new Map<string, TextFile>();
  let all: string[] | undefined;
  for (const name of names) {
    const path = name.trim().replace(/^\.\//, '');
    if (path.split(/[\\/]/).some((part) => /^\.*$/.test(part))) continue;
    let [file] = isIgnored(path) ? [] : await snapshot.read([path]);
    if (!file && PATH.test(path)) {
      all ??= await snapshot.list('');
      const endsRight = (other: string): boolean =>
        [other, other.replace(/\.\w+$/, '')].some((form) => `/${form}`.endsWith(`/${path}`));
      [file] = await snapshot.read(all.filter(endsRight).slice(0, 1));
    }
    if (file) files.set(name, file);
  }
  return files;
}

/** `Cart.total()` and `Cart::total` are both declared as `total`. */
function symbolIn(name: string): string | undefined {
  return /([\p{L}_$][\p{L}\p{N}_$]*)!?\s*(\(.*)?$/u.exec(name.slice(0, 200).trim())?.[1];
}

function wordPattern(symbol: string): RegExp {
  return new RegExp(`(?<![\\w$])${symbol.replaceAll('$', '\\$')}(?![\\w$])`);
}

/** The few files worth reading for a symbol. Tests come last. */
function bestPaths(matches: Match[], symbol: string): string[] {
  const word = wordPattern(symbol);
  const own = matches.filter(({ text }) => word.test(text));
  const pathsWhere = (passes: (text: string) => boolean, limit: number): string[] =>
    [...new Set(own.filter(({ text }) => passes(text)).map(({ path }) => path))]
      .sort((a, b) => Number(TEST.test(a)) - Number(TEST.test(b)))
      .slice(0, limit);

  const defining = pathsWhere((text) => seemsToDefine(text, symbol), MAX_DEFINITIONS * 3);
  const using = pathsWhere((text) => !IMPORT_OR_COMMENT.test(text), MAX_USES + MAX_DEFINITIONS);
  return [...new Set([...defining, ...using])];
}

/** Lines are found again in the text, since an unsaved buffer may differ from what git searched. */
function findSymbol(name: string, symbol: string, files: TextFile[]): Found[] {
  const word = wordPattern(symbol);
  const definitions: Found[] = [];
  const uses: { rank: number; found: Found }[] = [];
  for (const { path, text } of files) {
    const lines = maskSecrets(text).split('\n');
    const own = outlineOf(lines).filter((definition) => definition.name === symbol);
    for (const { first, last } of own) {
      definitions.push(excerpt(name, 'definition', path, first, lines.slice(first, last + 1)));
    }

    let rank = TEST.test(path) ? MAX_USES : 0;
    for (let at = 0, count = 0; at < lines.length && count < MAX_USES; at++) {
      if (!word.test(lines[at]!) || IMPORT_OR_COMMENT.test(lines[at]!)) continue;
      if (own.some(({ first, last }) => first <= at && at <= last)) continue;
      const first = Math.max(0, at - LINES_AROUND_USE);
      at += LINES_AROUND_USE;
      const found = excerpt(name, 'use', path, first, lines.slice(first, at + 1));
      // The first use in each file comes before the second in any.
      uses.push({ rank: rank++, found });
      count++;
    }
  }
  const best = uses.sort((a, b) => a.rank - b.rank).slice(0, MAX_USES);
  return [...definitions.slice(0, MAX_DEFINITIONS), ...best.map(({ found }) => found)];
}

function excerpt(
  name: string,
  kind: Found['kind'],
  path: string,
  first: number,
  lines: string[],
): Found {
  const limit = MAX_CHARACTERS[kind];
  let text = lines.join('\n').trimEnd();
  if (text.length > limit) {
    const lineEnd = text.lastIndexOf('\n', limit);
    text = `${text.slice(0, lineEnd > 0 ? lineEnd : limit)}\n[the rest is left out]`;
  }
  return { name, kind, path, line: first + 1, text };
}
