import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { claimKey, documentOf, type ClaimSource } from '../../core/claim';
import { isOutside, type Found } from '../../core/evidence';
import { claimSourceOf, flatten, type Flat } from '../../core/freshness';
import { listedIn, toPosix } from '../../sources/access';
import { storedText } from '../../sources/texts';
import { listFiles } from '../../sources/walk';
import { statementsOf } from '../../text/statements';
import type { Office } from '../office';

/** Reads each file at most once during one check. */
export interface Library {
  /** The documents that have a record of evidence, by the name under which it is filed. */
  watched(): Promise<string[]>;
  files(): Promise<string[]>;
  /** Nothing if the file is gone, unreadable or private. */
  text(path: string, converted?: boolean): Promise<string | undefined>;
  flat(path: string, converted?: boolean): Promise<Flat | undefined>;
  /** The keys of all the sentences in a document. */
  claimKeys(path: string): Promise<Set<string>>;
  isIgnored(path: string): boolean;
  describe: (evidence: Found) => Promise<ClaimSource>;
}

export function openLibrary({ workspace, state, maySearch }: Office): Library {
  const isIgnored = listedIn(workspace.root, '.gitignore');
  let files: Promise<string[]> | undefined;

  const text = oncePerPath(async (path, converted) => {
    const read = converted ? workspace.extract(path) : workspace.readForModel(path);
    return (await read.catch(() => null)) ?? undefined;
  });
  const flat = oncePerPath(async (path, converted) => {
    const found = await text(path, converted);
    return found === undefined ? undefined : flatten(path, found, converted);
  });

  return {
    text,
    flat,
    isIgnored,
    claimKeys: oncePerPath(async (path) => {
      const statements = statementsOf((await text(path)) ?? '', path);
      return new Set(statements.map(({ words }) => claimKey(words)));
    }),
    async files() {
      if (maySearch?.() === false) return [];
      return (files ??= listFiles(workspace, []).then((listing) => listing.files));
    },

    async watched() {
      const names = await readdir(join(workspace.root, '.bureau/evidence'), {
        recursive: true,
      }).catch(() => []);
      return names
        .filter((name) => name.endsWith('.jsonl'))
        .map((name) => documentOf(`.bureau/evidence/${toPosix(name)}`))
        .sort();
    },

    async describe(evidence) {
      const path = evidence.path!;
      if (!isOutside(path)) {
        return claimSourceOf(evidence, await flat(path, evidence.converted), isIgnored(path));
      }
      return claimSourceOf(
        evidence,
        flatten(path, storedText(state, evidence.hash) ?? '', true),
        false,
      );
    },
  };
}

export function oncePerPath<T>(
  read: (path: string, converted: boolean) => T,
): (path: string, converted?: boolean) => T {
  const known = new Map<string, T>();
  return (path, converted = false) => {
    // The search for a moved quote tries a PDF as plain text, which says nothing of its pages.
    const key = `${converted} ${path}`;
    if (!known.has(key)) known.set(key, read(path, converted));
    return known.get(key)!;
  };
}
