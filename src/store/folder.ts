import { t } from '@vscode/l10n';
import envPaths from 'env-paths';
import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { BureauError, messageOf } from '../core/errors';
import { hashOf } from '../text/hash';

const PAUSES_MS = [5, 20, 75, 200, 500];

/** Where a workspace's tickets live: in the user's own data, which `git clean` cannot reach. */
export function stateFolderOf(root: string, stateDir?: string): string {
  const home = stateDir || process.env.BUREAU_STATE_DIR || envPaths('bureau', { suffix: '' }).data;
  const name = basename(root).replace(/[^\w-]/g, '_');
  return join(home, 'workspaces', `${name.slice(0, 40)}-${hashOf(root).slice(0, 12)}`);
}

/** The folder holds copies of the user's documents, so nobody else may read it. */
export function makeFolder(folder: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => !name.endsWith('.part'));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return [];
    throw error;
  }
}

/** Other processes see the whole file or none of it. */
export function publish(file: string, text: string, flush = false): void {
  const part = `${file}.${process.pid}.part`;
  try {
    makeFolder(dirname(file));
    writeFileSync(part, text, { flush });
    patiently(() => renameSync(part, file));
  } catch (error) {
    throw new BureauError('storage', t`${file} could not be saved: ${messageOf(error)}`);
  }
}

/** Removes a file or a folder, if it is there. */
export function remove(path: string): void {
  patiently(() => rmSync(path, { recursive: true, force: true }));
}

/** Windows refuses to move, replace or remove a file while a scanner or another reader has it open. */
function patiently(change: () => void): void {
  for (const pause of PAUSES_MS) {
    try {
      return change();
    } catch (error) {
      if (!['EPERM', 'EBUSY', 'EACCES'].includes(codeOf(error))) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  change();
}

export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? '';
}
