import { posix } from 'node:path';
import type { Excerpt } from '../../core/ports';
import { listedIn, privacyOf } from '../access';
import type { Workspace } from '../workspace';
import { excerptOf, sourceOf } from './excerpts';
import { excludedByName } from './exclusions';
import { grep } from './grep';
import { sharedPart } from './imports';
import { snapshotAt, workingSnapshot, type Snapshot, type TextFile } from './snapshot';
import { findSymbol, pathsFor, symbolIn, type Query } from './symbols';

const PATH =
  /\/|\.([cm]?[jt]sx?|py|go|rs|java|kt|[ch](pp)?|cc|cs|rb|php|sh|sql|json|ya?ml|toml|md|txt)$/;
const PROSE = /\.(md|mdx|rst|txt|adoc|json|ya?ml|toml|csv|svg|snap)$|(^|\/)[A-Z]+$/;

/**
 * Finds files by path, and the definitions and some uses of symbols, in a commit, the index or, for
 * null, the working tree. Each query gets its own list, best first.
 */
export async function lookUp(
  workspace: Workspace,
  revision: string | null,
  queries: Query[],
): Promise<Excerpt[][]> {
  if (queries.length === 0) return [];
  const { root } = workspace;
  const snapshot = revision ? await snapshotAt(workspace, revision) : workingSnapshot(workspace);
  const files = await findFiles(
    snapshot,
    queries,
    revision ? () => false : listedIn(root, '.gitignore'),
  );
  const symbols = new Map<Query, string>();
  for (const query of queries) {
    const symbol = files.has(query) || PATH.test(query.name) ? undefined : symbolIn(query.name);
    if (symbol) symbols.set(query, symbol);
  }

  const whyPrivate = privacyOf(root);
  const matches = (await grep(root, revision, [...symbols.values()])).filter(
    ({ path }) => !PROSE.test(path) && !excludedByName(path) && !whyPrivate(path),
  );
  const paths = new Map(
    [...symbols].map(([query, symbol]) => [query, pathsFor(query, symbol, matches)]),
  );
  const sources = (await snapshot.read([...new Set([...paths.values()].flat())])).map(sourceOf);

  return queries.map((query) => {
    const [file, symbol] = [files.get(query), symbols.get(query)];
    if (file) return [excerptOf(query.name, 'file', sourceOf(file))];
    if (!symbol) return [];
    return findSymbol(
      query,
      symbol,
      sources.filter(({ path }) => paths.get(query)!.includes(path)),
    );
  });
}

/** A model often knows a file only as an import gives it: by the end of its path, or from its neighbour. */
async function findFiles(
  snapshot: Snapshot,
  queries: Query[],
  isIgnored: (path: string) => boolean,
): Promise<Map<Query, TextFile>> {
  const files = new Map<Query, TextFile>();
  let all: string[] | undefined;
  for (const query of queries.filter(({ wants }) => wants === 'both')) {
    const [name, from] = [query.name.trim(), query.from?.path ?? ''];
    const path = name.startsWith('../')
      ? posix.join(posix.dirname(from), name)
      : name.replace(/^\.\//, '');
    if (path.includes('\0') || path.split(/[\\/]/).some((part) => /^\.*$/.test(part))) continue;
    let [file] = isIgnored(path) ? [] : await snapshot.read([path]);
    if (!file && PATH.test(name)) {
      all ??= await snapshot.list('');
      const endsRight = (other: string): boolean =>
        [other, other.replace(/\.\w+$/, '')].some((form) => `/${form}`.endsWith(`/${path}`));
      const nearest = all
        .filter(endsRight)
        .sort((a, b) => sharedPart(from, b) - sharedPart(from, a));
      [file] = await snapshot.read(nearest.slice(0, 1));
    }
    if (file) files.set(query, file);
  }
  return files;
}
