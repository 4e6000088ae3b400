// VS Code activates every extension that adds to the Markdown preview as soon as a Markdown file
// opens. So this file only puts up the doors, and the rest is loaded when somebody comes in.
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import footnotes from 'markdown-it-footnote';
import * as vscode from 'vscode';
import { stateFolderOf } from '../store/folder';
import type { Bureau } from './bureau';
import { IN_USE, PROPOSAL_SCHEME } from './names';

interface Manifest {
  contributes: { commands: { command: string }[] };
}

interface MarkdownEngine {
  use(plugin: typeof footnotes): MarkdownEngine;
}

export interface Exports {
  extendMarkdownIt(engine: MarkdownEngine): MarkdownEngine;
}

const PROSE = ['markdown', 'mdx', 'plaintext', 'restructuredtext', 'asciidoc', 'latex'];

export async function activate(context: vscode.ExtensionContext): Promise<Exports> {
  let loading: Promise<Bureau> | undefined;
  const changed = new vscode.EventEmitter<void>();
  const view = vscode.window.createTreeView<vscode.TreeItem>('bureau.tickets', {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getChildren: async () => (await load()).ticketItems(),
      getTreeItem: (item) => item,
    },
  });

  function load(): Promise<Bureau> {
    const tree = { view, refresh: () => changed.fire() };
    return (loading ??= import('./bureau').then(({ openBureau }) => openBureau(context, tree)));
  }

  const chat = vscode.chat.createChatParticipant('bureau.chat', async (...request) =>
    (await load()).chat(...request),
  );
  chat.iconPath = vscode.Uri.joinPath(context.extensionUri, 'media/icon.png');

  const { commands } = (context.extension.packageJSON as Manifest).contributes;
  context.subscriptions.push(
    changed,
    view,
    chat,
    offerToRevise(),
    vscode.workspace.onDidOpenTextDocument(({ uri }) => uri.path.includes('/.bureau/') && load()),
    ...commands.map(({ command }) =>
      vscode.commands.registerCommand(command, async (...args: unknown[]) =>
        (await load()).run(command, args),
      ),
    ),
  );
  if (context.workspaceState.get(IN_USE) || hasOwnTab() || hasOwnFolder()) await load();
  // Until now nothing knew of tickets, so the commands that lead back to one were all on offer.
  void vscode.commands.executeCommand('setContext', 'bureau.active', true);
  return { extendMarkdownIt: (engine) => engine.use(footnotes) };
}

/** Whether there may be claims to watch, team files to check, or tickets from the terminal. */
function hasOwnFolder(): boolean {
  const folders = vscode.workspace.workspaceFolders ?? [];
  return folders
    .map(({ uri }) => uri.fsPath)
    .filter(existsSync)
    .flatMap((root) => [join(root, '.bureau'), stateFolderOf(realpathSync.native(root))])
    .some(existsSync);
}

/** Whether VS Code is restoring a diff or the panel. */
function hasOwnTab(): boolean {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .some(
      ({ input }) =>
        (input instanceof vscode.TabInputTextDiff && input.modified.scheme === PROPOSAL_SCHEME) ||
        (input instanceof vscode.TabInputWebview && input.viewType.endsWith('bureau.panel')),
    );
}

function offerToRevise(): vscode.Disposable {
  const kind = vscode.CodeActionKind.RefactorRewrite.append('bureau');
  const selector = PROSE.flatMap((language) =>
    ['file', 'untitled'].map((scheme) => ({ language, scheme })),
  );
  const title = vscode.l10n.t('Revise with Bureau…');
  const action = { title, kind, command: { title, command: 'bureau.revise' } };
  return vscode.languages.registerCodeActionsProvider(
    selector,
    { provideCodeActions: (_, range) => (range.isEmpty ? [] : [action]) },
    { providedCodeActionKinds: [kind] },
  );
}
