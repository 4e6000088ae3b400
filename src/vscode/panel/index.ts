import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import * as z from 'zod';
import { messageOf } from '../../core/errors';
import type { Runtime } from '../../runtime/api';
import { showError } from '../notify';
import { Feed, GONE } from './feed';
import { recall, remember } from './memos';
import { loadPage } from './page';
import { ToHost, type ToWebview } from './protocol';
import { carryOut, UNTRUSTED } from './requests';
import { serveTranscripts } from './transcripts';

export { statisticsCommand } from './statistics';

const VIEW_TYPE = 'bureau.panel';
const Saved = z.object({ id: z.string() }).catch({ id: '' });

type Find = (id: string) => Runtime | undefined;

/** One tab, which shows one ticket at a time. */
export function createPanel(
  context: vscode.ExtensionContext,
  find: Find,
): Pick<Panel, 'show' | 'follow' | 'dispose'> {
  return new Panel(context, find);
}

class Panel {
  private id = '';
  private tab: vscode.WebviewPanel | undefined;
  private feed: Feed | undefined;
  /** A message posted before the webview says that it is ready would be lost. */
  private ready = false;
  private readonly registrations: vscode.Disposable;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly find: Find,
  ) {
    this.registrations = vscode.Disposable.from(
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (tab, state) => {
          this.id ||= Saved.parse(state).id;
          return Promise.resolve(this.adopt(tab));
        },
      }),
      serveTranscripts(find),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.present()),
    );
  }

  show(id: string, takesFocus = false): void {
    const isNew = id !== this.feed?.id;
    this.id = id;
    if (this.tab) this.tab.reveal(undefined, !takesFocus);
    else {
      const viewColumn = vscode.window.tabGroups.activeTabGroup.activeTab
        ? vscode.ViewColumn.Beside
        : vscode.ViewColumn.Active;
      const place = { viewColumn, preserveFocus: !takesFocus };
      const options = { enableFindWidget: true };
      this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, 'Bureau', place, options));
    }
    if (isNew) this.present();
  }

  /** Turns to a ticket without opening or coming forward. What was typed stays with its own. */
  follow(id: string): void {
    if (id === this.id) return;
    this.id = id;
    if (this.tab) this.present();
  }

  /** Leaves the tab alone, so that VS Code restores it after a reload. */
  dispose(): void {
    this.feed?.dispose();
    this.registrations.dispose();
  }

  private adopt(tab: vscode.WebviewPanel): void {
    // A tab from before a reload is restored only once it is seen, and by then there may be another.
    this.tab?.dispose();
    this.tab = tab;
    const listeners = vscode.Disposable.from(
      tab.webview.onDidReceiveMessage((message) => void this.receive(message)),
      // VS Code destroys a hidden webview. It says `ready` again when it is back.
      tab.onDidChangeViewState(() => tab.visible || this.mute()),
      tab.onDidDispose(() => {
        listeners.dispose();
        if (this.tab !== tab) return;
        this.tab = undefined;
        this.mute();
      }),
    );
    loadPage(tab, this.context.extensionUri, 'ticket');
  }

  private mute(): void {
    this.ready = false;
    this.feed?.pause();
  }

  /** Follows the current ticket, and gives a ready webview the whole of it. */
  private present(): void {
    const { id } = this;
    const runtime = this.find(id);
    if (this.feed?.id !== id || this.feed.source !== runtime) {
      this.feed?.dispose();
      this.feed = runtime && new Feed(id, runtime, (message) => this.post(message));
    }
    if (!this.ready) return;
    const view = this.feed?.start();
    if (view) this.post({ type: 'show', view, memo: recall(this.context.workspaceState, id) });
    else this.post({ type: 'empty', reason: vscode.workspace.isTrusted ? GONE : UNTRUSTED });
  }

  private post(message: ToWebview): void {
    void this.tab?.webview.postMessage(message);
  }

  private async receive(message: unknown): Promise<void> {
    const parsed = ToHost.safeParse(message);
    if (!parsed.success) {
      const reason = z.prettifyError(parsed.error);
      void showError(new Error(t`Bureau's panel sent a bad request. ${reason}`));
      return;
    }
    try {
      await this.serve(parsed.data);
    } catch (error) {
      this.post({ type: 'refused', reason: messageOf(error), request: parsed.data });
    }
  }

  private async serve(request: ToHost): Promise<unknown> {
    if (request.type === 'ready') {
      this.ready = true;
      return this.present();
    }
    const { id } = request;
    if (request.type === 'remember') return remember(this.context.workspaceState, id, request.memo);
    return carryOut(request, this.find(id), this.tab?.viewColumn);
  }
}
