// Temporary folders, which are removed when the process ends.
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';

/** Contents by path. Null deletes the file. */
export type Files = Record<string, string | Uint8Array | null>;

/** They run last first, so that a runtime lets go of its files before they are removed. */
export const cleanups: (() => void)[] = [];
process.on('exit', () => cleanups.reverse().forEach((cleanup) => cleanup()));

export function folderWith(files: Files = {}) {
  // The temporary folder is behind a link on macOS, and may have a short name on Windows.
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), 'bureau-')));
  cleanups.push(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  writeFiles(root, files);
  return root;
}

export function writeFiles(root: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    const location = join(root, path);
    mkdirSync(dirname(location), { recursive: true });
    if (content === null) rmSync(location);
    else writeFileSync(location, content);
  }
}

/** Every file under a folder, with its bytes. */
export function contentsOf(root: string) {
  const locations = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const pathOf = (location: string) => relative(root, location).replaceAll(sep, '/');
  return Object.fromEntries(
    locations.sort().map((location) => [pathOf(location), readFileSync(location, 'latin1')]),
  );
}
