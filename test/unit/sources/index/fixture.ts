import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { SearchResult } from '../../../../src/core/ports';
import { openIndex, type SearchOptions } from '../../../../src/sources/index';
import { openWorkspace } from '../../../../src/sources/workspace';

type Files = Record<string, string | Buffer>;

export interface Fixture {
  root: string;
  state: string;
  unsaved: Map<string, string>;
  write(files: Files): void;
  search(query: string, options?: Partial<SearchOptions>): Promise<SearchResult>;
  paths(query: string, ...named: string[]): Promise<string[]>;
  dispose(): void;
}

let scratch: string | undefined;

export function scratchFolder(): string {
  if (!scratch) {
    scratch = mkdtempSync(join(tmpdir(), 'bureau-sources-'));
    process.once('exit', () => rmSync(scratch!, { recursive: true, force: true }));
  }
  return mkdtempSync(join(scratch, 'case-'));
}

export function workspaceWith(files: Files): Fixture {
  const [root, state, unsaved] = [scratchFolder(), scratchFolder(), new Map<string, string>()];
  const buffers = {
    read: (path: string) => unsaved.get(path),
    unsaved: () => [...unsaved.keys()],
    apply: () => Promise.reject(new Error('A search must not write.')),
  };
  const index = openIndex(openWorkspace(root, buffers), state);
  const fixture: Fixture = {
    root,
    state,
    unsaved,
    write(files) {
      for (const [path, content] of Object.entries(files)) {
        mkdirSync(dirname(join(root, path)), { recursive: true });
        writeFileSync(join(root, path), content);
      }
    },
    search: (query, options) => index.search(query, { named: [], limit: 10, ...options }),
    async paths(query, ...named) {
      return (await fixture.search(query, { named })).passages.map(({ path }) => path);
    },
    dispose: () => index.dispose(),
  };
  fixture.write(files);
  return fixture;
}
