import { t } from '@vscode/l10n';
import { lstatSync } from 'node:fs';
import { join, posix } from 'node:path';
import { BureauError } from '../../core/errors';
import { listFiles } from '../walk';
import type { Workspace } from '../workspace';
import { MODES, treeOf, type Version } from './objects';
import { fieldsOf, git, withoutFilters } from './run';

/** A changed file as git lists it, before anything is read. */
export interface Entry {
  path: string;
  renamedFrom: string | null;
  before: Version | null;
  after: Version | null;
  isUnmerged?: boolean;
  /** Git sees no change, but the editor may hold one. */
  isUnsaved?: boolean;
}

// Plumbing ignores the settings for how diffs print. The flags fix the ones that it does heed.
// To call a submodule dirty, git would run inside it, under a config that was never looked at.
const SUBMODULES = '--ignore-submodules=dirty';
const RAW = ['--raw', '-z', '--no-abbrev', '--relative', '-M', '-l2000', SUBMODULES];
const STATUS = ['status', '--porcelain', '-z', '--no-renames', '-uall', SUBMODULES, '--', '.'];

export async function entriesBetween(root: string, from: string, to: string): Promise<Entry[]> {
  return diff(root, ['diff-tree', '-r', ...RAW, from, to], await withoutFilters(root));
}

export async function stagedEntries(root: string, head: string): Promise<Entry[]> {
  const args = ['diff-index', '--cached', '--ita-invisible-in-index', ...RAW, head];
  return diff(root, args, await withoutFilters(root));
}

export async function uncommittedEntries(
  root: string,
  prefix: string,
  head: string,
  unsaved: string[],
): Promise<Entry[]> {
  const config = await withoutFilters(root);
  const [tracked, status] = await Promise.all([
    diff(root, ['diff-index', ...RAW, head], config),
    git(root, STATUS, { config }),
  ]);
  const rows = fieldsOf(status).map((row) => ({
    state: row.slice(0, 2),
    path: row.slice(3 + prefix.length).replace(/\/$/, ''),
  }));

  // With the index left unrefreshed, diff-index also lists files that were merely touched.
  const dirty = new Set(rows.map(({ path }) => path));
  const changed = tracked.filter(({ path }) => dirty.has(path));
  const entries = new Map(changed.map((entry) => [entry.path, entry]));
  for (const { state, path } of rows) {
    const entry = entries.get(path) ?? { path, renamedFrom: null, before: null, after: null };
    const isUnmerged = /U|AA|DD/.test(state);
    if (state === '??') entries.set(path, { ...entry, after: versionOnDisk(root, path) });
    else if (isUnmerged) entries.set(path, { ...entry, isUnmerged });
  }

  const unlisted = unsaved.filter((path) => !entries.has(path));
  const tree = unlisted.length > 0 ? await treeOf(root, head) : undefined;
  for (const path of unlisted) {
    const before = tree?.get(path);
    if (!before) continue;
    entries.set(path, { path, renamedFrom: null, before, after: before, isUnsaved: true });
  }
  // Even where the index matches the disk, an unsaved buffer may lie over both.
  return [...entries.values()].map((entry) => ({
    ...entry,
    after: entry.after && { ...entry.after, id: null },
  }));
}

/** The chosen files, and those in the chosen folders, as if each were new. */
export async function chosenEntries(workspace: Workspace, paths: string[]): Promise<Entry[]> {
  const named = paths.map((path) => posix.normalize(path).replace(/(?<=.)\/$/, ''));
  if (named.length === 0) {
    throw new BureauError('usage', t`No file is named. Choose the files to review.`);
  }
  const missing = named.find((path) => !workspace.kindOf(path));
  if (missing !== undefined) {
    throw new BureauError(
      'usage',
      t`There is no file ${missing} in the workspace. Choose the files to review.`,
    );
  }
  const { files, links, closed } = await listFiles(workspace, named);
  if (closed.length > 0) {
    throw new BureauError(
      'usage',
      t`${closed.join(', ')} could not be opened. Check the permissions.`,
    );
  }
  return [...new Set([...files, ...links])].map((path) => {
    return { path, renamedFrom: null, before: null, after: versionOnDisk(workspace.root, path) };
  });
}

function versionOnDisk(root: string, path: string): Version {
  const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
  if (stats?.isSymbolicLink()) return { mode: MODES.link, id: null };
  // The only untracked folder that git lists whole is a repository of its own.
  return { mode: stats?.isDirectory() ? MODES.submodule : MODES.file, id: null };
}

async function diff(
  root: string,
  args: string[],
  config: Record<string, string>,
): Promise<Entry[]> {
  const fields = fieldsOf(await git(root, [...args, '--'], { config }));
  const entries: Entry[] = [];
  for (let at = 0; at < fields.length;) {
    const [oldMode, newMode, oldId, newId, status = ''] = fields[at++]!.slice(1).split(' ');
    const renamedFrom = status.startsWith('R') ? fields[at++]! : null;
    entries.push({
      path: fields[at++]!,
      renamedFrom,
      before: versionOf(oldMode!, oldId!),
      after: versionOf(newMode!, newId!),
      isUnmerged: status === 'U',
    });
  }
  return entries;
}

function versionOf(mode: string, id: string): Version | null {
  return mode === '000000' ? null : { mode, id: /^0+$/.test(id) ? null : id };
}
