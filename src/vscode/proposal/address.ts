import * as vscode from 'vscode';
import { PROPOSAL_SCHEME } from '../names';

/** A file of a ticket's proposal. */
export interface Address {
  id: string;
  path: string;
}

const BLANK = 'blank';

/** The ticket is the authority, so relative links in the proposed text stay with its root. */
export function proposedUri({ id, path }: Address): vscode.Uri {
  return vscode.Uri.from({ scheme: PROPOSAL_SCHEME, authority: id, path: `/${path}` });
}

/** The left side of the diff of a file that does not exist. */
export function blankUri(address: Address): vscode.Uri {
  return proposedUri(address).with({ query: BLANK });
}

export function addressOf(uri: vscode.Uri | undefined): Address | undefined {
  if (uri?.scheme !== PROPOSAL_SCHEME || uri.query === BLANK) return undefined;
  return { id: uri.authority, path: uri.path.slice(1) };
}
