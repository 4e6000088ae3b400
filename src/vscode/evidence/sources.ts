import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { sourceOf, stated } from '../../core/evidence';
import type { CheckedSource } from '../../runtime/evidence/check';
import { resolveIn } from '../../sources/access';
import { openDocument } from '../documents';
import { uriOf } from '../paths';
import { plain } from '../plain';
import { NOT_QUOTED } from './diagnostics';

const SCHEME = 'bureau-quote';
const WEB = /^https?:\/\//;

export function labelOf({ recorded, now }: CheckedSource): string {
  const { path, line: startLine, endLine } = now ?? recorded;
  const converted = recorded.converted ?? false;
  return sourceOf({ ...stated(''), path, startLine, endLine, converted });
}

/** A record may have come with a clone, so only a file that the check has read is opened. */
export function canReveal({ recorded, now }: CheckedSource): boolean {
  return WEB.test(recorded.path) || (now !== null && !now.path.startsWith('mcp:'));
}

export async function revealSource(root: string, source: CheckedSource): Promise<void> {
  const { recorded, now } = source;
  if (WEB.test(recorded.path)) {
    return void (await vscode.env.openExternal(vscode.Uri.parse(recorded.path)));
  }
  if (!now) return;
  resolveIn(root, now.path);
  const uri = uriOf(root, now.path);
  // The lines of a PDF count in the text that was taken from it, which no editor shows.
  if (recorded.converted) return vscode.commands.executeCommand('vscode.open', uri);
  const document = await openDocument(uri);
  const lines = new vscode.Range(now.line - 1, 0, now.endLine - 1, Number.MAX_SAFE_INTEGER);
  await vscode.window.showTextDocument(document, { selection: document.validateRange(lines) });
}

export async function compareSource({ recorded, now }: CheckedSource): Promise<void> {
  const name = plain(posix.basename(recorded.path), 60);
  const side = (when: string, text: string): vscode.Uri =>
    vscode.Uri.from({ scheme: SCHEME, path: `/${when}/${name}`, query: text });
  await vscode.commands.executeCommand(
    'vscode.diff',
    side('recorded', recorded.quote ?? NOT_QUOTED),
    side('now', now?.text ?? ''),
    t`${name}: Recorded ↔ Now`,
  );
}

/** Each side of a comparison carries its text in its address, so it outlives a reload. */
export function serveQuotes(): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: ({ query }) => query,
  });
}
