import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { documentOf, type ClaimSource } from '../../core/claim';
import { isOutside, type Found } from '../../core/evidence';
import { claimSourceOf, flatten, type Flat } from '../../core/freshness';
import { listedIn, toPosix } from '../../sources/access';
import { storedText } from '../../sources/texts';
import { listFiles } from '../../sources/walk';
import type { Office } from '../office';

/** Reads each file at most once during one check. */
export interface Library {
  /** The documents that have a record of evidence, by the name under which it is filed. */
  watched(): Promise<string[]>;
  files(): Promise<string[]>;
  /** Nothing if the file is gone, unreadable or private. */
  text(path: string, converted?: boolean): Promise<string | undefined>;
  flat(path: string, converted?: boolean): Promise<Flat | undefined>;
  isIgnored(path: string): boolean;
  describe: (evidence: Found) => Promise<ClaimSource>;
}

export function openLibrary({ workspace, state, maySearch }: Office): Library {
  const isIgnored = listedIn(workspace.root, '.gitignore');
  const texts = new Map<string, Promise<string | undefined>>();
  const flats = new Map<string, Promise<Flat | undefined>>();
  let files: Promise<string[]> | undefined;

  function text(path: string, converted = false): Promise<string | undefined> {
    if (!texts.has(path)) {
      const read = converted ? workspace.extract(path) : workspace.readForModel(path);
      texts.set(
        path,
        read.then(
          (found) => found ?? undefined,
          () => undefined,
        ),
      );
    }
    return texts.get(path)!;
  }

  function flat(path: string, converted = false): Promise<Flat | undefined> {
    if (!flats.has(path)) {
      flats.set(
        path,
        text(path, converted).then((found) =>
          found === undefined ? undefined : flatten(path, found, converted),
        ),
      );
    }
    return flats.get(path)!;
  }

  return {
    text,
    flat,
    isIgnored,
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
