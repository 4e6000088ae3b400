import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { listedIn, privacyOf } from './access';
import type { Workspace } from './workspace';

const NEVER_SEARCHED = new Set(['.git', '.bureau', 'node_modules']);

export interface Listing {
  files: string[];
  /** Files and folders that `.gitignore` kept out. */
  ignored: string[];
}

/** The files under the named paths, or under the root. A named path is read even if git ignores it. */
export async function listFiles(workspace: Workspace, named: string[]): Promise<Listing> {
  const { root } = workspace;
  const [isIgnored, whyPrivate] = [listedIn(root, '.gitignore'), privacyOf(root)];
  const listing: Listing = { files: [], ignored: [] };

  async function visit(folder: string, heedsGit: boolean): Promise<void> {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true }).catch(
      () => [],
    )) {
      const path = folder + entry.name + (entry.isDirectory() ? '/' : '');
      if (NEVER_SEARCHED.has(entry.name) || whyPrivate(path)) continue;
      if (heedsGit && isIgnored(path)) listing.ignored.push(path);
      else if (entry.isDirectory()) await visit(path, heedsGit);
      // A link is left out: what it leads to is either found anyway, or outside the workspace.
      else if (entry.isFile()) listing.files.push(path);
    }
  }

  if (named.length === 0) await visit('', true);
  for (const path of named) {
    if (workspace.kindOf(path) === 'folder') await visit(`${path}/`, !isIgnored(`${path}/`));
    else listing.files.push(path);
  }
  return { files: [...new Set(listing.files)].sort(), ignored: listing.ignored };
}
