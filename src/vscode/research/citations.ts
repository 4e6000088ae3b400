import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { sourceOf, type Evidence } from '../../core/evidence';
import { openDocument, rangeFinder, textOf } from '../documents';
import { notify } from '../notify';
import type { Runtimes } from '../runtimes';
import { columnFor } from '../tabs';

const SCHEME = 'bureau-source';
/** `package.json` gives files with this ending a language that wraps its lines. */
const ENDING = ' (stored text)';

export interface Citations extends vscode.Disposable {
  /** Shows a ticket's evidence in its source, with the quote highlighted. */
  open(id: string, evidence: Evidence): Promise<void>;
}

export function createCitations(runtimes: Runtimes): Citations {
  const highlight = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor('editor.findMatchHighlightBackground'),
    overviewRulerColor: new vscode.ThemeColor('editorOverviewRuler.findMatchForeground'),
  });
  const storedText = (hash: string): string | undefined =>
    runtimes
      .all()
      .map(({ runtime }) => runtime.storedText(hash))
      .find((text) => text !== undefined);
  const provider = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: ({ query }) => storedText(query),
  });

  return {
    async open(id, evidence) {
      const { path, converted, hash, quote } = evidence;
      if (path === null || (converted && storedText(hash) === undefined)) {
        return void notify('Information', t`From ${sourceOf(evidence)}: ${quote}`);
      }
      // The lines of a PDF or a web page count in the text that was taken from it.
      const uri = converted ? storedUri(path, hash) : runtimes.get(id).uriOf(path);
      const document = await (converted ? vscode.workspace.openTextDocument : openDocument)(uri);
      const selection = rangeOf(evidence, document);
      const viewColumn = columnFor(uri);
      const editor = await vscode.window.showTextDocument(document, { selection, viewColumn });
      if (converted) editor.setDecorations(highlight, [selection]);
    },
    dispose: () => void vscode.Disposable.from(highlight, provider).dispose(),
  };
}

function storedUri(source: string, hash: string): vscode.Uri {
  const parts = source.replace(/^\w+:\/\//, '').split('/');
  const path = `/${parts.filter(Boolean).join('/')}${ENDING}`;
  return vscode.Uri.from({ scheme: SCHEME, path, query: hash });
}

/** The quote on its own lines, or wherever it has moved to, or else the lines. */
function rangeOf(evidence: Evidence, document: vscode.TextDocument): vscode.Range {
  const { quote, startLine, endLine } = evidence;
  const text = textOf(document);
  const linesBefore = text.split('\n', startLine - 1).join('\n');
  const start = [text.indexOf(quote, linesBefore.length), text.indexOf(quote)].find(
    (at) => at >= 0,
  );
  if (start !== undefined) return rangeFinder(text)({ start, end: start + quote.length });
  return document.validateRange(new vscode.Range(startLine - 1, 0, endLine - 1, 1e9));
}
