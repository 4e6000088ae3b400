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
  const before = activeTab();
  const tabOf = (): vscode.Tab | undefined =>
    vscode.window.tabGroups.activeTabGroup.tabs.find((tab) => showsText(tab, document.uri));
  const wasOpen = tabOf() !== undefined;
  await vscode.window.showTextDocument(document, { preview: false });
  try {
    return await work();
  } finally {
    const tab = tabOf();
    if (before && !showsText(before, document.uri)) {
      await vscode.commands.executeCommand(
        'workbench.action.openPreviousRecentlyUsedEditorInGroup',
      );
      if (tab && !wasOpen && !document.isDirty) await vscode.window.tabGroups.close(tab);
    }
  }
}
