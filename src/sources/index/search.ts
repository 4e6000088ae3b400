import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { SQLite3Error } from 'node-sqlite3-wasm';
import { BureauError } from '../../core/errors';
import type { SearchResult } from '../../core/ports';
import { privacyOf } from '../access';
import { refresh, stampOf, type Place } from './refresh';
import { describeSkips, scopeOf, type Skip } from './scope';
import { discardShelf, Shelf, type Entry } from './shelf';
import type { Control } from './thread';

/** How often a build reports, and lets the thread hear of a cancellation or of other work. */
const BREATH_MS = 250;

export interface Inquiry extends Place {
  /** Where the database lies. */
  folder: string;
  query: string;
  named: string[];
  limit: number;
}

/** Updates the index and searches it, on the calling thread. The caller must have the turn. */
export async function searchFiles(inquiry: Inquiry, control: Control): Promise<SearchResult> {
  for (let attempt = 1; ; attempt++) {
    try {
      const shelf = new Shelf(inquiry.folder);
      return await searchShelf(shelf, inquiry, control).finally(() => shelf.close());
    } catch (error) {
      if (!(error instanceof SQLite3Error)) throw error;
      discardShelf(inquiry.folder);
      if (attempt === 1) continue;
      throw new BureauError(
        'storage',
        t`The search index in ${inquiry.folder} cannot be built: ${error.message}. Is the disk full?`,
      );
    }
  }
}

async function searchShelf(
  shelf: Shelf,
  inquiry: Inquiry,
  control: Control,
): Promise<SearchResult> {
  const { root, named, unsaved, query, limit } = inquiry;
  // Looking at every file's stamp is cheap, and unlike a watcher it cannot miss or trail a change.
  const { files, skips } = await scopeOf(root, named, unsaved);
  const entries = shelf.entries();
  const excluded = setAside(shelf, entries, new Set(files), root);
  const doubtful = files
    .map((path) => ({ path, stamp: stampOf(path, inquiry), known: entries.get(path) }))
    .filter(({ stamp, known }) => !stamp || stamp !== known?.stamp);

  let breathedAt = performance.now();
  for (const [done, file] of doubtful.entries()) {
    if (performance.now() - breathedAt > BREATH_MS) {
      control.onProgress(t`Indexing file ${done + 1} of ${doubtful.length}`);
      await setImmediate(undefined, { signal: control.signal });
      breathedAt = performance.now();
    }
    entries.set(file.path, await refresh(shelf, file, inquiry, control.signal));
  }

  const gaps = files
    .map((path): Skip => ({ path, reason: entries.get(path)!.gap }))
    .filter(({ reason }) => reason);
  return {
    passages: shelf.search(query, limit, excluded),
    skipped: describeSkips([...skips, ...gaps]),
  };
}

/** Forgets the files that are gone or private, and returns the others that are out of scope. */
function setAside(
  shelf: Shelf,
  entries: Map<string, Entry>,
  scope: Set<string>,
  root: string,
): Entry[] {
  const whyPrivate = privacyOf(root);
  const excluded: Entry[] = [];
  for (const [path, entry] of entries) {
    if (scope.has(path)) continue;
    if (existsSync(join(root, path)) && !whyPrivate(path)) excluded.push(entry);
    else shelf.remove(entry);
  }
  return excluded;
}
