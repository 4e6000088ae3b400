import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Runtime } from '../../runtime/api';
import { GONE } from './feed';
import { transcriptText } from './transcript-text';

const SCHEME = 'bureau-transcript';

/** The name selects the language of stored text: plain, never rendered, and with lines wrapped. */
export function transcriptUri(id: string, step: string): vscode.Uri {
  const name = t`Step ${step}`;
  return vscode.Uri.from({ scheme: SCHEME, path: `/${id}/${step}/${name} (stored text)` });
}

/** Serves each step's prompts and replies as a read-only document. */
export function serveTranscripts(find: (id: string) => Runtime | undefined): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent({ path }) {
      const [, id = '', step = ''] = path.split('/');
      const runtime = find(id);
      return runtime ? transcriptText(runtime.transcript(id, step)) : GONE;
    },
  });
}
