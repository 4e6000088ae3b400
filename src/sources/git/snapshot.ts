import { holdsPrivateKey, privacyOf } from '../access';
import { listFiles } from '../walk';
import type { Workspace } from '../workspace';
import { MAX_BYTES } from './exclusions';
import { readBlobs, treeOf } from './objects';

export interface TextFile {
  path: string;
  text: string;
}

/** The workspace at a commit, in the index, or as it is now, less what may not be sent to a model. */
export interface Snapshot {
  /** The files under a folder, or under the root for ''. */
  list(folder: string): Promise<string[]>;
  /** Those of the paths that are text files of a reviewable size, in the order given. */
  read(paths: string[]): Promise<TextFile[]>;
}

export async function snapshotAt({ root }: Workspace, revision: string): Promise<Snapshot> {
  const tree = await treeOf(root, revision);
  const whyPrivate = privacyOf(root);
  const isOpen = (path: string): boolean =>
    tree.get(path)?.mode.startsWith('100') === true && !whyPrivate(path);
  const idOf = (path: string): string => tree.get(path)!.id!;

  return {
    list(folder) {
      const paths = [...tree.keys()].filter((path) => !folder || path.startsWith(`${folder}/`));
      return Promise.resolve(paths.filter(isOpen));
    },

    async read(paths) {
      const open = paths.filter(isOpen);
      const blobs = await readBlobs(root, open.map(idOf));
      return open.flatMap((path) => {
        const content = blobs.get(idOf(path))!;
        return 'text' in content && !holdsPrivateKey(content.text) ? { path, ...content } : [];
      });
    },
  };
}

export function workingSnapshot(workspace: Workspace): Snapshot {
  return {
    async list(folder) {
      if (!workspace.has(folder)) return [];
      // A folder that links out of the workspace is refused, and so holds nothing.
      const listing = await listFiles(workspace, folder ? [folder] : []).catch(() => undefined);
      return listing?.files ?? [];
    },

    async read(paths) {
      const files: TextFile[] = [];
      for (const path of paths.filter((candidate) => workspace.has(candidate))) {
        const text = await workspace.readForModel(path).catch(() => null);
        if (text !== null && text.length <= MAX_BYTES) files.push({ path, text });
      }
      return files;
    },
  };
}
