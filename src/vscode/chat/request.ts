import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { BureauError } from '../../core/errors';
import { openDocument, spanOf } from '../documents';
import { pathOf } from '../paths';
import type { Subject } from '../subjects';

/** VS Code attaches the open file and its instruction files unasked. They are not the user's choice. */
const UNASKED = /^vscode\.(implicit|instructions|prompt|customizations)\b/;

export interface Attached {
  subjects: Subject[];
  /** Whether there was anything else, such as a picture. */
  hasUnread: boolean;
}

export async function attachedTo({ references }: vscode.ChatRequest): Promise<Attached> {
  const asked = references.filter(({ id }) => !UNASKED.test(id));
  const subjects: Subject[] = [];
  for (const { value } of asked) {
    if (value instanceof vscode.Uri) subjects.push({ uri: value });
    if (value instanceof vscode.Location) {
      const selection = spanOf(await openDocument(value.uri), value.range);
      subjects.push({ uri: value.uri, selection });
    }
  }
  return { subjects, hasUnread: subjects.length < asked.length };
}

/** The command that a request stands for, with its arguments. */
export function commandFor(
  request: vscode.ChatRequest,
  subjects: Subject[],
): [string, ...unknown[]] {
  const objective = request.prompt.trim();
  if (request.command === 'review') return ['reviewChanges', { objective, ...changeIn(subjects) }];
  const name = { report: 'writeReport', revise: 'revise' }[request.command ?? ''] ?? 'newTicket';
  return [name, { objective }, subjects];
}

/** The attached files, or else all uncommitted work. */
function changeIn(attached: Subject[]): object {
  const uris = attached.map(({ uri }) => uri);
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
