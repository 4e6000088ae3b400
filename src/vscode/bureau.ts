import * as vscode from 'vscode';
import { actionCommands } from './actions';
import { createAttention } from './attention';
import { findingCommands } from './findings/commands';
import { Margins } from './findings/margins';
import { createEditorModels } from './models';
import { IN_USE } from './names';
import { showError } from './notify';
import { createPanel } from './panel';
import { decisionCommands } from './proposal/decide';
import { Diffs } from './proposal/diffs';
import { ProposalFiles } from './proposal/files';
import { annotateHunks } from './proposal/lenses';
import { readingCommands } from './reading';
import { requestCommands } from './requests';
import { requireTrust, Runtimes } from './runtimes';
import { showStatus } from './status';
import { ticketItems } from './tree';

/** Handlers by command name, less the `bureau.` prefix. */
export type Commands = Record<string, (...args: never[]) => unknown>;

export interface Bureau {
  run(command: string, args: unknown[]): Promise<unknown>;
  ticketItems(): vscode.TreeItem[];
}

export interface Tree {
  view: vscode.TreeView<vscode.TreeItem>;
  refresh(): void;
}

/** Puts the front end together. */
export function openBureau(context: vscode.ExtensionContext, tree: Tree): Bureau {
  const models = createEditorModels(context);
  const runtimes = new Runtimes(context, models);
  const panel = createPanel(context, (id) => runtimes.find(id)?.runtime);
  const files = new ProposalFiles(runtimes);
  const diffs = new Diffs(runtimes, files);
  const margins = new Margins(runtimes);
  const attention = createAttention(runtimes, diffs);

  context.subscriptions.push(
    runtimes,
    panel,
    files,
    diffs,
    margins,
    attention,
    annotateHunks(runtimes, files),
    showStatus(runtimes, tree),
    runtimes.onDidChange(() => {
      const inUse = runtimes.tickets().length > 0;
      if (inUse === context.workspaceState.get(IN_USE, false)) return;
      void context.workspaceState.update(IN_USE, inUse);
    }),
  );

  const commands: Commands = {
    ...requestCommands(runtimes, models, panel, attention),
    ...actionCommands(runtimes, panel, attention),
    ...readingCommands(runtimes, files, diffs),
    ...decisionCommands(runtimes, files, diffs, attention),
    ...findingCommands(runtimes, margins, models, attention),
    chooseModel: () => models.choose(),
  };

  return {
    ticketItems: () => ticketItems(runtimes),
    async run(command, args) {
      try {
        // A command that is hidden in Restricted Mode can still be called.
        requireTrust();
        return await commands[command.replace('bureau.', '')]!(...(args as never[]));
      } catch (error) {
        void showError(error);
        return undefined;
      }
    },
  };
}
