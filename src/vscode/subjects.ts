import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { BureauError } from '../core/errors';
import { count } from '../text/count';
import type { Span } from '../text/span';
import { spanOf } from './documents';
import { isSame, nameOf } from './paths';
import { plain } from './plain';
import { activeTab } from './tabs';

/** A file or folder that a request is about. */
export interface Subject {
  uri: vscode.Uri;
  selection?: Span;
}

const DOCUMENTS = '**/*.{md,markdown,mdx,txt,rst,adoc,asciidoc,tex}';

/** The editor that the user is writing in, even while the panel beside it has the focus. */
export function writingEditor(): vscode.TextEditor | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  return [activeTextEditor, ...visibleTextEditors].find(
    (editor) => editor && ['file', 'untitled'].includes(editor.document.uri.scheme),
  );
}

export function subjectOf({ document, selection }: vscode.TextEditor): Subject {
  const { uri } = document;
  return selection.isEmpty ? { uri } : { uri, selection: spanOf(document, selection) };
}

/**
 * What a menu was opened on. The Explorer passes its whole selection, chat what was attached, and an
 * editor its one file.
 */
export function clickedSubjects(clicked: unknown, selected: unknown): Subject[] {
  if (Array.isArray(selected)) {
    return selected.map((each: vscode.Uri | Subject) =>
      each instanceof vscode.Uri ? { uri: each } : each,
    );
  }
  if (!(clicked instanceof vscode.Uri)) return [];
  const editor = writingEditor();
  return [editor && isSame(editor.document.uri, clicked) ? subjectOf(editor) : { uri: clicked }];
}

/** The selection or the file being written. With no editor open, the files that the user picks. */
export async function currentSubjects(): Promise<Subject[]> {
  const input = activeTab()?.input;
  if (input instanceof vscode.TabInputCustom) return [{ uri: input.uri }];
  const editor = writingEditor();
  if (editor) return [subjectOf(editor)];
  const uris = await vscode.workspace.findFiles(DOCUMENTS, '**/node_modules/**', 5000);
  if (uris.length === 0) {
    throw new BureauError('usage', t`Open the document to work on first.`, {
      type: vscode.workspace.workspaceFolders ? 'pick-file' : 'open-folder',
    });
  }
  const items = uris
    .map((uri) => ({ label: plain(vscode.workspace.asRelativePath(uri)), uri }))
    .sort((a, b) => a.label.localeCompare(b.label));
  const options = { canPickMany: true, placeHolder: t`Pick the documents to work on` } as const;
  return (await vscode.window.showQuickPick(items, options)) ?? [];
}

export function describeSubjects(subjects: Subject[]): string {
  const [first] = subjects;
  if (!first || subjects.length > 1) return count(subjects.length, 'file');
  return first.selection ? t`the selection in ${nameOf(first.uri)}` : nameOf(first.uri);
}
