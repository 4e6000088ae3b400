import { isAbsolute, join, relative, sep } from 'node:path';
import * as vscode from 'vscode';

const UNTITLED = 'untitled:';

export function uriOf(root: string, path: string): vscode.Uri {
  if (!path.startsWith(UNTITLED)) return vscode.Uri.file(join(root, path));
  return vscode.Uri.from({ scheme: 'untitled', path: path.slice(UNTITLED.length) });
}

/** The runtime's name for a document, unless it lies outside the root. */
export function pathOf(root: string, uri: vscode.Uri): string | undefined {
  if (uri.scheme === 'untitled') return UNTITLED + uri.path;
  if (uri.scheme !== 'file') return undefined;
  const parts = relative(root, uri.fsPath).split(sep);
  return parts[0] === '..' || isAbsolute(parts.join(sep)) ? undefined : parts.join('/') || '.';
}

export function nameOf(uri: vscode.Uri): string {
  return uri.path.slice(uri.path.lastIndexOf('/') + 1);
}

export function isSame(a: vscode.Uri, b: vscode.Uri): boolean {
  return a.toString() === b.toString();
}
