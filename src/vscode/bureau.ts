import './language';
import * as vscode from 'vscode';
import { actionCommands } from './actions';
import { createAttention } from './attention';
import { createChat } from './chat';
import { openEvidence } from './evidence';
import { findingCommands } from './findings/commands';
import { Margins } from './findings/margins';
import { guideCommands } from './guides';
import { createEditorModels } from './models';
import { IN_USE } from './names';
import { showError } from './notify';
import { createPanel, statisticsCommand } from './panel';
import { decisionCommands } from './proposal/decide';
import { Diffs } from './proposal/diffs';
import { ProposalFiles } from './proposal/files';
import { annotateHunks } from './proposal/lenses';
import { readingCommands } from './reading';
import { requestCommands } from './requests';
import { createCitations } from './research/citations';
import { researchCommands } from './research/commands';
import { setSearchKey } from './research/outside';
import { Plans } from './research/plans';
import { reviewCommands } from './review/commands';
import { requireTrust, Runtimes } from './runtimes';
import { showStatus } from './status';
import { openTeams } from './teams';
import { ticketItems } from './tree';
import { welcomeCommands } from './welcome';

/** Handlers by command name, less the `bureau.` prefix. */
export type Commands = Record<string, (...args: never[]) => unknown>;

export interface Bureau {
  run(command: string, args: unknown[]): Promise<unknown>;
  ticketItems(): vscode.TreeItem[];
  chat: vscode.ChatRequestHandler;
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
  const files = new ProposalFiles(runtimes, context.workspaceState);
  const diffs = new Diffs(runtimes, files);
  const margins = new Margins(runtimes);
  const citations = createCitations(runtimes);
  const plans = new Plans(runtimes);
  const attention = createAttention(runtimes, diffs, panel);

  context.subscriptions.push(
    runtimes,
    panel,
    files,
    diffs,
    margins,
    citations,
    plans,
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
    ...actionCommands(runtimes, models, panel, attention),
    ...reviewCommands(runtimes, models, attention),
    ...researchCommands(runtimes, plans, models, panel),
    ...readingCommands(runtimes, files, diffs, margins, citations),
    ...decisionCommands(runtimes, files, diffs, attention),
    ...findingCommands(runtimes, margins, diffs, models, attention),
    showStatistics: statisticsCommand(context, runtimes),
    setSearchKey: () => setSearchKey(context.secrets),
    ...openEvidence(context, runtimes, models, attention),
    ...openTeams(context, runtimes, models, panel, attention),
    ...guideCommands,
  };
  const welcome = welcomeCommands(context);

  return {
    ticketItems: () => ticketItems(runtimes),
    chat: createChat(runtimes, models),
    async run(command, args) {
      try {
        const name = command.replace('bureau.', '');
        // A command that is hidden in Restricted Mode can still be called.
        if (!(name in welcome)) requireTrust();
        return await (welcome[name] ?? commands[name]!)(...(args as never[]));
      } catch (error) {
        void showError(error);
        return undefined;
      }
    },
  };
}
