import { lstat, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { listedIn, privacyOf } from './access';
import type { Workspace } from './workspace';

const NEVER_SEARCHED = new Set(['.git', '.bureau', 'node_modules', '.DS_Store']);

export interface Listing {
  files: string[];
  /** Files and folders that `.gitignore` kept out. */
  ignored: string[];
  /** Symbolic links. What one leads to is either found anyway, or outside the workspace. */
  links: string[];
  /** Folders that could not be opened. */
  closed: string[];
}

/** The files under the named paths, or under the root. A named path is read even if git ignores it. */
export async function listFiles(
  workspace: Pick<Workspace, 'root' | 'kindOf'>,
  named: string[],
): Promise<Listing> {
  const { root } = workspace;
  const [isIgnored, whyPrivate] = [listedIn(root, '.gitignore'), privacyOf(root)];
  const listing: Listing = { files: [], ignored: [], links: [], closed: [] };

  async function visit(folder: string, heedsGit: boolean): Promise<void> {
    const entries = await readdir(join(root, folder), { withFileTypes: true }).catch(() => {
      listing.closed.push(folder);
      return [];
    });
    const visits = [];
    for (const entry of entries) {
      // Windows lists what OneDrive keeps as links, though they are plain files and folders.
      const kind = entry.isSymbolicLink()
        ? await lstat(join(root, folder, entry.name)).catch(() => entry)
        : entry;
      const path = folder + entry.name + (kind.isDirectory() ? '/' : '');
      if (NEVER_SEARCHED.has(entry.name) || whyPrivate(path)) continue;
      if (heedsGit && isIgnored(path)) listing.ignored.push(path);
      else if (kind.isDirectory()) visits.push(visit(path, heedsGit));
      else if (kind.isFile()) listing.files.push(path);
      else if (kind.isSymbolicLink()) listing.links.push(path);
    }
    await Promise.all(visits);
  }

  for (const path of named.length > 0 ? named : ['.']) {
    if (path === '.') await visit('', true);
    else if (workspace.kindOf(path) === 'folder') await visit(`${path}/`, !isIgnored(`${path}/`));
    else listing.files.push(path);
  }
  for (const paths of Object.values(listing) as string[][]) paths.sort();
  return { ...listing, files: [...new Set(listing.files)] };
}
