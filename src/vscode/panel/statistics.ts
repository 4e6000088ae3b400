import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { statisticsOf } from '../../core/statistics';
import type { Runtime } from '../../runtime/api';
import { loadPage } from './page';
import type { StatisticsRequest } from './protocol';

/** Running tickets change many times a second, and count only once they stop. */
const REFRESH_MS = 1000;

interface Source {
  all(): { runtime: Runtime }[];
  onDidChange: vscode.Event<unknown>;
}

/** The command that shows the statistics, in one tab that follows the tickets. */
export function statisticsCommand(context: vscode.ExtensionContext, source: Source): () => void {
  let shown: vscode.WebviewPanel | undefined;

  function open(): vscode.WebviewPanel {
    const tab = vscode.window.createWebviewPanel(
      'bureau.statistics',
      t`Bureau Statistics`,
      vscode.ViewColumn.Active,
      { enableFindWidget: true },
    );
    let timer: NodeJS.Timeout | undefined;
    function send(): void {
      clearTimeout(timer);
      timer = undefined;
      if (!tab.visible) return;
      const tickets = source.all().flatMap(({ runtime }) => runtime.list());
      void tab.webview.postMessage(statisticsOf(tickets));
    }
    const listeners = vscode.Disposable.from(
      // The page asks for its figures again each time it comes into view.
      tab.webview.onDidReceiveMessage((request: StatisticsRequest) =>
        request === 'newTicket' ? vscode.commands.executeCommand('bureau.newTicket') : send(),
      ),
      source.onDidChange(() => (timer ??= setTimeout(send, REFRESH_MS))),
      tab.onDidDispose(() => {
        clearTimeout(timer);
        listeners.dispose();
        shown = undefined;
      }),
    );
    loadPage(tab, context.extensionUri, 'statistics');
    return tab;
  }

  return () => (shown ??= open()).reveal();
}
