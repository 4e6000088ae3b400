import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

// The toolkit adds an empty <style> and fills it from script. This is the hash of no text.
const EMPTY_STYLE = "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='";

type Page = 'ticket' | 'statistics';

export function loadPage(tab: vscode.WebviewPanel, extension: vscode.Uri, page: Page): void {
  const assets = vscode.Uri.joinPath(extension, 'dist', 'webview');
  tab.iconPath = vscode.Uri.joinPath(extension, 'media', 'icon.png');
  tab.webview.options = { enableScripts: true, localResourceRoots: [assets] };
  tab.webview.html = documentFor(tab.webview, assets, page);
}

/** The webview's document. Only Bureau's own bundle may run, and nothing may be fetched. */
function documentFor(webview: vscode.Webview, assets: vscode.Uri, page: Page): string {
  const nonce = randomUUID();
  const asset = (name: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource} ${EMPTY_STYLE}`,
    `font-src ${webview.cspSource}`,
  ];
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Bureau</title>
    <link rel="stylesheet" href="${asset('main.css')}">
  </head>
  <body>
    <div id="bureau" data-page="${page}"></div>
    <script type="module" nonce="${nonce}" src="${asset('main.js')}"></script>
  </body>
</html>`;
}
