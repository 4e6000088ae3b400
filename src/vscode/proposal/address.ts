import * as vscode from 'vscode';
import { PROPOSAL_SCHEME } from '../names';
import { pathOf } from '../paths';
import type { Runtimes } from '../runtimes';

/** A file of a ticket's proposal. */
export interface Address {
  id: string;
  path: string;
}

/** The query of the left side of a file that does not exist. */
export const BLANK = 'blank';
const UNTITLED = '/untitled:';

/**
 * The right side of a diff. It has the real file's path, or the multi-file diff would call it a
 * rename. The ticket is its authority, which relative links in the proposed text keep.
 */
export function proposedUri(runtimes: Runtimes, { id, path }: Address): vscode.Uri {
  const real = runtimes.get(id).uriOf(path);
  return vscode.Uri.from({
    scheme: PROPOSAL_SCHEME,
    authority: id,
    path: real.scheme === 'untitled' ? UNTITLED + real.path : real.path,
  });
}

/** Undefined for anything but a right side inside the root of a ticket that still exists. */
export function addressOf(runtimes: Runtimes, uri: vscode.Uri | undefined): Address | undefined {
  if (uri?.scheme !== PROPOSAL_SCHEME || uri.query === BLANK) return undefined;
  const id = uri.authority;
  const root = runtimes.find(id)?.root;
  if (!root) return undefined;
  if (uri.path.startsWith(UNTITLED)) return { id, path: uri.path.slice(1) };
  // The root has the server's name, if it is on a Windows share.
  const path = pathOf(root, vscode.Uri.file(root).with({ path: uri.path }));
  return path ? { id, path } : undefined;
}
