import * as vscode from 'vscode';
import { encodingOf } from '../sources/encoding';
import { firstIndex, normalize, type Span } from '../text/span';
import { isSame } from './paths';

/** The document's text in the form that spans refer to. */
export function textOf(document: vscode.TextDocument): string {
  return normalize(document.getText());
}

export function findDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => isSame(document.uri, uri));
}

/**
 * Opens a document in its real encoding. VS Code reads a Windows-1252 `é` as U+FFFD by default,
 * and the next save would write that over the original byte.
 */
export async function openDocument(uri: vscode.Uri): Promise<vscode.TextDocument> {
  const document = await vscode.workspace.openTextDocument(uri);
  const isMisread = document.encoding === 'utf8' && document.getText().includes('\uFFFD');
  if (!isMisread || document.isDirty || document.isUntitled) return document;
  const name = await encodingOf(await vscode.workspace.fs.readFile(uri));
  const id = name.toLowerCase().replace(/[^a-z\d]/g, '');
  return vscode.workspace.openTextDocument(uri, { encoding: id === 'big5' ? 'cp950' : id });
}

/** Returns a function from a span to its range. `positionAt` would count a CRLF as two. */
export function rangeFinder(text: string): (span: Span) => vscode.Range {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  function positionAt(offset: number): vscode.Position {
    const line = firstIndex(starts, (start) => start > offset) - 1;
    return new vscode.Position(line, offset - starts[line]!);
  }
  return ({ start, end }) => new vscode.Range(positionAt(start), positionAt(end));
}

export function spanOf(document: vscode.TextDocument, { start, end }: vscode.Range): Span {
  const offsetAt = (position: vscode.Position): number =>
    document.offsetAt(position) - (document.eol === vscode.EndOfLine.CRLF ? position.line : 0);
  return { start: offsetAt(start), end: offsetAt(end) };
}
