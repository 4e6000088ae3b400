import { join } from 'node:path';
import { t } from '@vscode/l10n';
import PQueue from 'p-queue';
import type { Passage, SearchResult } from '../../core/ports';
import type { Workspace } from '../workspace';
import { inThread } from './thread';
import { takeTurn } from './turn';

export interface SearchOptions {
  /** The files and folders to search. With none, the whole workspace is. */
  named: string[];
  limit: number;
  signal?: AbortSignal;
  onProgress?: (message: string) => void;
}

export interface Index {
  search(query: string, options: SearchOptions): Promise<SearchResult>;
  /** Cancels the searches that are under way. */
  dispose(): void;
}

/** Opens nothing yet. Each search first brings the index up to date with the files in its scope. */
export function openIndex(workspace: Workspace, state: string): Index {
  const folder = join(state, 'index');
  const lifetime = new AbortController();
  const queue = new PQueue({ concurrency: 1 });

  async function search(
    query: string,
    options: SearchOptions,
    signal: AbortSignal,
  ): Promise<SearchResult> {
    const { named, limit, onProgress } = options;
    const onWait = (): void => onProgress?.(t`Waiting for another window to finish indexing`);
    const release = await takeTurn(folder, signal, onWait);
    try {
      const unsaved = await unsavedTexts(workspace, named);
      const inquiry = { root: workspace.root, state, folder, unsaved, query, named, limit };
      return await inThread('search', inquiry, { signal, onProgress });
    } finally {
      release();
    }
  }

  return {
    search(query, options) {
      const signal = AbortSignal.any([lifetime.signal, options.signal ?? lifetime.signal]);
      return queue.add(() => search(query, options, signal), { signal });
    },
    dispose: () => lifetime.abort(),
  };
}

async function unsavedTexts(workspace: Workspace, named: string[]): Promise<Map<string, string>> {
  const untitled = named.filter((path) => path.startsWith('untitled:'));
  const texts = new Map<string, string>();
  for (const path of [...workspace.unsaved(), ...untitled]) {
    // A document that the workspace refuses, such as a commit message, is in no scope either.
    const text = await workspace.read(path).catch(() => null);
    if (text !== null) texts.set(path, text);
  }
  return texts;
}

/** The passages that are relevant to a query, best first, with their scores. */
export function rankPassages(
  passages: Passage[],
  query: string,
  limit: number,
): Promise<Passage[]> {
  return inThread('rank', { passages, query, limit });
}
