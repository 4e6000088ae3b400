import { t } from '@vscode/l10n';
import envPaths from 'env-paths';
import { mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { BureauError, messageOf } from '../core/errors';
import { hashOf } from '../text/hash';

/** Where a workspace's tickets live: in the user's own data, which `git clean` cannot reach. */
export function stateFolderOf(root: string, stateDir?: string): string {
  const home = stateDir || process.env.BUREAU_STATE_DIR || envPaths('bureau', { suffix: '' }).data;
  return join(
    home,
    'workspaces',
    `${basename(root)
      .replace(/[^\w-]/g, '_')
      .slice(0, 40)}-${hashOf(root).slice(0, 12)}`,
  );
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
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw error;
  }
}

/** Other processes see the whole file or none of it. */
export function publish(file: string, text: string, flush = false): void {
  const part = `${file}.${process.pid}.part`;
  try {
    makeFolder(dirname(file));
    writeFileSync(part, text, { flush });
    renameSync(part, file);
  } catch (error) {
    throw new BureauError('storage', t`${file} could not be saved: ${messageOf(error)}`);
  }
}
