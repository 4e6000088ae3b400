import * as vscode from 'vscode';
import { isSame } from '../paths';
import type { ShownHunk } from './files';

export function editorOf(uri: vscode.Uri): vscode.TextEditor | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  return [activeTextEditor, ...visibleTextEditors].find(
    (editor) => editor && isSame(editor.document.uri, uri),
  );
}

/** The hunk that keys and title buttons act on: the one at the cursor, or else the next. */
export function currentHunk(hunks: ShownHunk[], uri: vscode.Uri): ShownHunk | undefined {
  const cursor = editorOf(uri)?.selection.active;
  if (!cursor) return hunks[0];
  const onLine = hunks.filter(({ range }) => range.end.line === cursor.line);
  return (
    hunks.find(({ range }) => range.start.isEqual(cursor)) ??
    hunks.find(({ range }) => range.contains(cursor)) ??
    onLine.find(({ range }) => range.end.isAfter(cursor)) ??
    onLine.at(-1) ??
    hunks.find(({ range }) => range.end.isAfter(cursor)) ??
    hunks.at(-1)
  );
}

export function moveTo(uri: vscode.Uri, { start }: vscode.Range): void {
  const editor = editorOf(uri);
  if (!editor) return;
  editor.selection = new vscode.Selection(start, start);
  const reveal = vscode.TextEditorRevealType.InCenterIfOutsideViewport;
  editor.revealRange(new vscode.Range(start, start), reveal);
}
