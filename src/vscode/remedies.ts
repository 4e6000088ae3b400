import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Remedy } from '../core/errors';
import type { Buttons } from './notify';
import { plain } from './plain';

/** The buttons that carry out what an error names as its remedy. */
export function buttonsOf(remedy: Remedy): Buttons {
  switch (remedy.type) {
    case 'choose-model':
      return { [t`Choose Model`]: ['bureau.chooseModel'] };
    case 'set-search-key':
      return { [t`Set Search Key`]: ['bureau.setSearchKey'] };
    case 'manage-trust':
      return { [t`Manage Trust`]: ['workbench.trust.manage'] };
    case 'open-folder':
      return { [t`Open Folder`]: ['vscode.openFolder'] };
    case 'pick-file':
      return { [t`Open File`]: ['workbench.action.quickOpen'] };
    case 'show-explorer':
      return { [t`Show Explorer`]: ['workbench.view.explorer'] };
    case 'init-repository':
      return { [t`Initialize Repository`]: ['git.init'] };
    case 'review-changes':
      return { [t`Review Other Changes`]: ['bureau.reviewChanges'] };
    case 'update':
      return { [t`Check for Updates`]: ['workbench.extensions.action.checkForUpdates'] };
    case 'new-ticket':
      return { [t`New Ticket`]: ['bureau.newTicket'] };
    case 'show-tickets':
      return { [t`Show Tickets`]: ['bureau.tickets.focus'] };
    case 'show-ticket':
      return { [t`Show Panel`]: ['bureau.showPanel', { id: remedy.id }] };
    case 'open-proposal':
      return { [t`Open Proposal`]: ['bureau.openProposal', { id: remedy.id }] };
    case 'redo-hunk':
      return {
        [t`Redo Hunk`]: ['bureau.redoHunk', remedy],
        [t`Reject Hunk`]: ['bureau.rejectHunk', remedy],
      };
    case 'open-settings':
      return { [t`Open Settings`]: ['workbench.action.openSettings', remedy.setting] };
    case 'open-file':
      return openers(remedy.path, remedy.line);
  }
}

/** An error does not say which root it came from, so each one that has the file gets a button. */
function openers(path: string, line?: number): Buttons {
  const roots = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  const files = [...new Set(roots.map((root) => resolve(root, path)))].filter(existsSync);
  const selection = line ? new vscode.Range(line - 1, 0, line - 1, 0) : undefined;
  return Object.fromEntries(
    files.map((file) => {
      const name = plain(vscode.workspace.asRelativePath(file), 60);
      const label = files.length > 1 ? t`Open ${name}` : t`Open File`;
      return [label, ['vscode.open', vscode.Uri.file(file), { selection }]];
    }),
  );
}
