import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { BureauError } from '../../core/errors';
import { openFindings, type Ticket } from '../../core/ticket';
import type { Request } from '../../runtime/api';
import type { Target } from '../../sources/git/change';
import type { Attention } from '../attention';
import type { Commands } from '../bureau';
import { announce } from '../ending';
import { gravestFirst } from '../findings/standing';
import { notify } from '../notify';
import { pathOf } from '../paths';
import { answerOf } from '../prompts';
import { buttonsOf } from '../remedies';
import type { Desk, Runtimes } from '../runtimes';
import { pathIn, startTicket } from '../start';
import { clickedSubjects, writingEditor } from '../subjects';
import { pickTarget, TITLE } from './target';

type Purpose = Pick<Request, 'objective' | 'thorough'>;

/** Source Control passes its repository. A key binding or an extension can pass the request. */
type Argument = ({ rootUri?: vscode.Uri; change?: Target } & Partial<Purpose>) | undefined;

/** The commands that start a code review. Each resolves to the id of its ticket, if it opened one. */
export function reviewCommands(
  runtimes: Runtimes,
  models: { ensure(): Promise<boolean> },
  attention: Attention,
): Commands {
  async function review(desk: Desk, change: Target, given?: Purpose): Promise<string | undefined> {
    const purpose = given ?? (await askPurpose());
    if (!purpose || !(await models.ensure())) return undefined;
    const id = await startTicket(desk, { ...purpose, change, team: 'code-review' }, []);
    const ticket = desk.runtime.get(id);
    if (ticket.files.length + ticket.change!.skipped.length > 0) {
      attention.follow(id, showFirstFinding);
      return id;
    }
    // "No findings" would read as a pass.
    await desk.runtime.settled(id);
    await desk.runtime.remove(id);
    return void notify(
      'Information',
      t`There are no such changes to review.`,
      buttonsOf({ type: 'review-changes' }),
    );
  }

  return {
    async reviewChanges(argument: Argument) {
      const root = await repositoryOf(argument?.rootUri);
      const change = root && (argument?.change ?? (await pickTarget(root.fsPath)));
      if (!root || !change) return undefined;
      const { objective = '', thorough } = argument ?? {};
      return review(
        runtimes.deskAt(root.fsPath),
        change,
        argument?.change && { objective, thorough },
      );
    },

    reviewFiles(clicked: unknown, selected: unknown) {
      const subjects = clickedSubjects(clicked ?? writingEditor()?.document.uri, selected);
      const uris = subjects.map(({ uri }) => uri);
      if (!uris[0] || !vscode.workspace.getWorkspaceFolder(uris[0])) {
        throw new BureauError(
          'usage',
          t`Open a file of the workspace, or pick some in the Explorer.`,
          { type: 'show-explorer' },
        );
      }
      const desk = runtimes.deskFor(uris[0]);
      return review(desk, { kind: 'files', paths: uris.map((uri) => pathIn(desk, uri)) });
    },
  };
}

/** A repository may lie inside a workspace folder, or around one. Only the workspace is read. */
async function repositoryOf(named: vscode.Uri | undefined): Promise<vscode.Uri | undefined> {
  const { workspace, window } = vscode;
  if (named && workspace.getWorkspaceFolder(named)) return named;
  const folders = (workspace.workspaceFolders ?? []).filter(
    ({ uri }) => !named || pathOf(named.fsPath, uri),
  );
  if (folders.length === 0) {
    throw new BureauError('usage', t`Open the repository's folder first.`, { type: 'open-folder' });
  }
  if (folders.length === 1) return folders[0]!.uri;
  return (await window.showWorkspaceFolderPick({ placeHolder: t`Review which folder?` }))?.uri;
}

/** One box for both: what is typed is the purpose, and the row under it is the depth. */
function askPurpose(): Promise<Purpose | undefined> {
  const picker = vscode.window.createQuickPick<vscode.QuickPickItem & { thorough: boolean }>();
  picker.title = TITLE;
  picker.placeholder = t`What is the change for? You can leave this empty.`;
  picker.items = [
    { label: t`Review`, description: t`specialists join where needed`, thorough: false },
    {
      label: t`Review thoroughly`,
      description: t`every reviewer reads every file`,
      thorough: true,
    },
  ].map((item) => ({ ...item, alwaysShow: true }));
  return answerOf(picker, () => ({
    objective: picker.value,
    thorough: picker.selectedItems[0]?.thorough,
  }));
}

/** A fix is judged by its finding, so the finding comes first and the diff is a click away. */
async function showFirstFinding(ticket: Ticket): Promise<void> {
  announce(ticket);
  const isDeleted = (path: string): boolean =>
    ticket.files.some((file) => file.path === path && file.change?.deleted);
  const first = openFindings(ticket)
    .sort(gravestFirst)
    .find(({ level, path }) => level !== 'optional' && !isDeleted(path));
  if (!first) return;
  await vscode.commands.executeCommand('bureau.revealFinding', {
    id: ticket.id,
    finding: first.id,
  });
}
