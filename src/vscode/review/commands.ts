import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { BureauError } from '../../core/errors';
import { openFindings, type Ticket } from '../../core/ticket';
import type { Request } from '../../runtime/api';
import { readChange, type Target } from '../../sources/git/change';
import { openWorkspace } from '../../sources/workspace';
import type { Attention } from '../attention';
import { createBuffers } from '../buffers';
import type { Commands } from '../bureau';
import { announce } from '../ending';
import { unplaced } from '../findings/placing';
import { gravestFirst } from '../findings/standing';
import { notify } from '../notify';
import { pathOf } from '../paths';
import { plain } from '../plain';
import { answerOf } from '../prompts';
import { buttonsOf } from '../remedies';
import type { Desk, Runtimes } from '../runtimes';
import { pathIn, startTicket } from '../start';
import { clickedSubjects, writingEditor } from '../subjects';
import { descriptionOf } from '../teams/run';
import { pickTarget, TITLE } from './target';

type Purpose = Pick<Request, 'objective' | 'thorough'>;

/** What need not be asked. */
interface Given {
  team?: string;
  purpose?: Purpose;
}

const USUAL_TEAM = 'code-review';

/** Source Control passes its repository. A key binding or an extension can pass the request. */
type Argument =
  ({ rootUri?: vscode.Uri; change?: Target; team?: string } & Partial<Purpose>) | undefined;

/** The commands that start a code review. Each resolves to the id of its ticket, if it opened one. */
export function reviewCommands(
  runtimes: Runtimes,
  models: { ensure(): Promise<boolean> },
  attention: Attention,
): Commands {
  async function review(desk: Desk, change: Target, given: Given): Promise<string | undefined> {
    // "No findings" would read as a pass.
    if (await isEmpty(desk, change)) {
      const other = buttonsOf({ type: 'review-changes' });
      return void notify('Information', t`There are no such changes to review.`, other);
    }
    const team = given.team ?? (await pickReviewers(desk));
    const purpose = team && (given.purpose ?? (await askPurpose()));
    if (!purpose || !(await models.ensure())) return undefined;
    const id = await startTicket(desk, { ...purpose, change, team }, []);
    attention.follow(id, (ticket) => showFirstFinding(runtimes, ticket));
    return id;
  }

  return {
    async reviewChanges(argument: Argument) {
      const root = await repositoryOf(argument?.rootUri);
      const change = root && (argument?.change ?? (await pickTarget(root.fsPath)));
      if (!root || !change) return undefined;
      const { objective = '', thorough, team } = argument ?? {};
      const given = argument?.change
        ? { team: team ?? USUAL_TEAM, purpose: { objective, thorough } }
        : { team };
      return review(runtimes.deskAt(root.fsPath), change, given);
    },

    reviewFiles(clicked: unknown, selected: unknown, team?: string) {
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
      return review(desk, { kind: 'files', paths: uris.map((uri) => pathIn(desk, uri)) }, { team });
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

async function isEmpty({ root }: Desk, target: Target): Promise<boolean> {
  const workspace = openWorkspace(root, createBuffers(root));
  const { files, skipped } = await readChange(workspace, target, workspace.unsaved());
  return files.length + skipped.length === 0;
}

/** Asks only where the workspace has a team of its own for changes. */
async function pickReviewers({ runtime }: Desk): Promise<string | undefined> {
  const teams = (await runtime.catalog()).teams.filter(({ target }) => target === 'change');
  if (teams.every(({ name }) => name === USUAL_TEAM)) return USUAL_TEAM;
  const items = teams.map((team) => ({
    label: plain(team.name),
    detail: descriptionOf(team),
    team,
  }));
  const options = { title: TITLE, placeHolder: t`Pick the team` };
  return (await vscode.window.showQuickPick(items, options))?.team.name;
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
async function showFirstFinding(runtimes: Runtimes, ticket: Ticket): Promise<void> {
  const unseen = await unplaced(runtimes, ticket);
  announce(ticket, unseen.length);
  const first = openFindings(ticket)
    .sort(gravestFirst)
    .find((finding) => finding.level !== 'optional' && !unseen.includes(finding));
  if (!first) return;
  await vscode.commands.executeCommand('bureau.revealFinding', {
    id: ticket.id,
    finding: first.id,
  });
}
