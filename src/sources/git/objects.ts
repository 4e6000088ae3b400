import { t } from '@vscode/l10n';
import { normalize } from '../../text/span';
import { decode, encodingOf } from '../encoding';
import { BINARY, MAX_BYTES, TOO_LARGE } from './exclusions';
import { fieldsOf, git } from './run';

/** A file's normalized text, or why it has none. */
export type Content = { text: string } | { reason: string };

/** One version of a file. Its id is null if it is in the working tree. */
export interface Version {
  mode: string;
  id: string | null;
}

export const MODES = { file: '100644', link: '120000', submodule: '160000' };

/** Stands for the index where a revision is asked for, as in git's own `:0:path`. */
export const INDEX = ':0';

/** Every file of a commit, or of the index, that lies in the workspace, by path. */
export async function treeOf(root: string, revision: string): Promise<Map<string, Version>> {
  const tree = new Map<string, Version>();
  const args =
    revision === INDEX ? ['ls-files', '--stage', '-z'] : ['ls-tree', '-r', '-z', revision];
  for (const row of fieldsOf(await git(root, args))) {
    const tab = row.indexOf('\t');
    const [mode = '', second = '', third = ''] = row.slice(0, tab).split(' ');
    tree.set(row.slice(tab + 1), { mode, id: revision === INDEX ? second : third });
  }
  return tree;
}

/** Reads any number of blobs with two processes: one for their sizes, one for those that fit. */
export async function readBlobs(root: string, ids: string[]): Promise<Map<string, Content>> {
  const contents = new Map<string, Content>();
  const wanted: string[] = [];
  const sizes = await catFile(root, '--batch-check', [...new Set(ids)]);
  for (const row of sizes.toString().split('\n').slice(0, -1)) {
    const [id = '', type, size] = row.split(' ');
    if (type !== 'blob') contents.set(id, { reason: t`this clone lacks its content` });
    else if (Number(size) > MAX_BYTES) contents.set(id, { reason: TOO_LARGE });
    else wanted.push(id);
  }

  const output = await catFile(root, '--batch', wanted);
  let cursor = 0;
  for (const id of wanted) {
    const start = output.indexOf('\n', cursor) + 1;
    const size = Number(output.toString('latin1', cursor, start).split(' ')[2]);
    const bytes = output.subarray(start, start + size);
    const text = await decode(bytes, await encodingOf(bytes));
    contents.set(id, text.includes('\0') ? { reason: BINARY } : { text: normalize(text) });
    cursor = start + size + 1;
  }
  return contents;
}

async function catFile(root: string, mode: string, ids: string[]): Promise<Buffer> {
  if (ids.length === 0) return Buffer.alloc(0);
  return git(root, ['cat-file', mode, '--buffer'], { input: `${ids.join('\n')}\n` });
}
