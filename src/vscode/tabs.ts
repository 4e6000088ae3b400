import { setTimeout as sleep } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { isSame } from './paths';

export function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs);
}

export function activeTab(): vscode.Tab | undefined {
  return vscode.window.tabGroups.activeTabGroup.activeTab;
}

export function showsText(tab: vscode.Tab | undefined, uri: vscode.Uri): boolean {
  return tab?.input instanceof vscode.TabInputText && isSame(tab.input.uri, uri);
}

export function multiDiffTitle(id: string): string {
  return t`Proposal ${id}`;
}

/** The stable API does not say what a multi-file diff shows, so its title has to. */
export function multiDiffTicket(tab: vscode.Tab | undefined): string | undefined {
  if (!tab || tab.input instanceof vscode.TabInputText) return undefined;
  const id = /\b[\da-f]{8}\b/.exec(tab.label)?.[0];
  return id && tab.label.startsWith(multiDiffTitle(id)) ? id : undefined;
}

/** The column for a document or its diff: where it is already, and if possible not over a panel. */
export function columnFor(uri?: vscode.Uri): vscode.ViewColumn {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const groups = [activeTabGroup, ...all];
  const group =
    groups.find(({ activeTab }) => uri && showsText(activeTab, uri)) ??
    groups.find(({ activeTab }) => !(activeTab?.input instanceof vscode.TabInputWebview));
  return group?.viewColumn ?? vscode.ViewColumn.Active;
}

/**
 * Runs work that needs the document in the active editor, since VS Code can undo, or save without
 * formatting, nowhere else. The tab that was in front then comes back.
 */
export async function inFront<T>(
  document: vscode.TextDocument,
  work: () => Promise<T>,
): Promise<T> {
  const hidesAnother = activeTab() !== undefined && !showsText(activeTab(), document.uri);
  const tabOf = (): vscode.Tab | undefined =>
    vscode.window.tabGroups.activeTabGroup.tabs.find((tab) => showsText(tab, document.uri));
  const wasOpen = tabOf() !== undefined;
  await vscode.window.showTextDocument(document, { preview: false });
  try {
    return await work();
  } finally {
    if (hidesAnother) {
      await goBack(document.uri);
      // VS Code replaces its tab objects at will, so none is kept across a wait.
      const tab = tabOf();
      if (tab && !wasOpen && !document.isDirty) await vscode.window.tabGroups.close(tab);
    }
  }
}

/** The command returns before the editors have changed places. */
async function goBack(from: vscode.Uri): Promise<void> {
  const left = vscode.window.activeTextEditor;
  await vscode.commands.executeCommand('workbench.action.openPreviousRecentlyUsedEditorInGroup');
  const isBack = (): boolean =>
    !showsText(activeTab(), from) &&
    !vscode.window.visibleTextEditors.some((each) => each === left);
  for (let tries = 0; tries < 100 && !isBack(); tries++) await sleep(10);
}
