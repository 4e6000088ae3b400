import * as vscode from 'vscode';
import { documentOf, type Page } from './document';

export function loadPage(tab: vscode.WebviewPanel, extension: vscode.Uri, page: Page): void {
  const { webview } = tab;
  const assets = vscode.Uri.joinPath(extension, 'dist', 'webview');
  tab.iconPath = vscode.Uri.joinPath(extension, 'media', 'icon.png');
  webview.options = { enableScripts: true, localResourceRoots: [assets] };
  webview.html = documentOf(page, {
    assets: webview.asWebviewUri(assets).toString(),
    cspSource: webview.cspSource,
    language: vscode.env.language,
    bundle: vscode.l10n.bundle,
  });
}
