import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { BureauError } from '../../core/errors';
import { pathOf } from '../paths';

/** VS Code attaches the open file and its instruction files unasked. They are not the user's choice. */
const UNASKED = /^vscode\.(implicit|instructions|prompt|customizations)\b/;

/** The command that a request stands for, with its arguments. */
export function commandFor(request: vscode.ChatRequest): [name: string, ...args: unknown[]] {
  const objective = request.prompt.trim();
  const attached = request.references
    .filter(({ id }) => !UNASKED.test(id))
    .map(({ value }) => value)
    .filter((value) => value instanceof vscode.Uri || value instanceof vscode.Location);
  if (request.command === 'review') return ['reviewChanges', { objective, ...changeIn(attached) }];
  const name = { report: 'writeReport', revise: 'revise' }[request.command ?? ''] ?? 'newTicket';
  return [name, { objective }, attached];
}

/** The attached files, or else all uncommitted work. */
function changeIn(attached: (vscode.Uri | vscode.Location)[]): object {
  const uris = attached.map((each) => (each instanceof vscode.Uri ? each : each.uri));
  if (!uris[0]) return { change: { kind: 'uncommitted' } };
  const { workspace } = vscode;
  const rootUri = workspace.getWorkspaceFolder(uris[0])?.uri;
  const paths = uris.map((uri) => rootUri && pathOf(rootUri.fsPath, uri));
  if (paths.every(Boolean)) return { rootUri, change: { kind: 'files', paths } };
  throw new BureauError('usage', t`Attach files from one folder of the workspace.`);
}

/** The ticket that Bureau last worked on in this chat. */
export function lastTicketIn(history: vscode.ChatContext['history']): string | undefined {
  return history
    .map(
      (turn) =>
        turn instanceof vscode.ChatResponseTurn && (turn.result.metadata?.ticket as unknown),
    )
    .findLast((id) => typeof id === 'string');
}
