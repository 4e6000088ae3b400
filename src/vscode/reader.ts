import { randomUUID } from 'node:crypto';
import { t } from '@vscode/l10n';
import MarkdownIt from 'markdown-it';
import * as vscode from 'vscode';
import * as z from 'zod';
import { showError } from './notify';
import { uriOf } from './paths';
import { columnFor } from './tabs';

// VS Code's own preview cannot follow a link from a document that is in no file.

export interface Readable {
  title: string;
  /** Its links are relative to the root, where it is offered to be saved under `name`. */
  markdown: string;
  root: string;
  name: string;
}

const Click = z.discriminatedUnion('type', [
  z.object({ type: z.literal('save') }),
  z.object({ type: z.literal('follow'), href: z.string() }),
]);

const SCRIPT = `
const host = acquireVsCodeApi();
document.querySelector('button').onclick = () => host.postMessage({ type: 'save' });
for (const link of document.querySelectorAll('a:not([href^="http:"], [href^="https:"])')) {
  link.onclick = (event) => {
    event.preventDefault();
    event.stopPropagation();
    host.postMessage({ type: 'follow', href: link.getAttribute('href') });
  };
}`;

const STYLE = `
body { max-width: 60em; padding: 1em 2em; line-height: 1.5; overflow-wrap: anywhere; }
li { margin: 0.4em 0; }
th, td { padding: 0.1em 2em 0.1em 0; text-align: left; }
blockquote { margin: 0; padding: 0.1em 1em; }
pre { margin: 0.3em 0; padding: 0.6em; overflow-x: auto; background: var(--vscode-textCodeBlock-background); }
pre code { padding: 0; color: inherit; background: none; font-family: var(--vscode-editor-font-family); }
button { padding: 0.4em 1em; border: 1px solid var(--vscode-button-border, transparent); font: inherit; cursor: pointer;
  color: var(--vscode-button-foreground); background: var(--vscode-button-background); }`;

/** The open tabs, by key, each with what it shows. */
const tabs = new Map<string, { tab: vscode.WebviewPanel; readable: Readable }>();

/** Shows Markdown rendered and read-only. Opening the same key again renews its tab. */
export function showRendered(key: string, readable: Readable): void {
  const tab = tabs.get(key)?.tab ?? openTab(key, readable.title);
  tabs.set(key, { tab, readable });
  tab.webview.html = pageOf(readable.markdown);
  tab.reveal();
}

function openTab(key: string, title: string): vscode.WebviewPanel {
  const options = { enableScripts: true, enableFindWidget: true, localResourceRoots: [] };
  const tab = vscode.window.createWebviewPanel('bureau.document', title, columnFor(), options);
  tab.onDidDispose(() => tabs.delete(key));
  tab.webview.onDidReceiveMessage((message) => {
    const [click, { readable }] = [Click.parse(message), tabs.get(key)!];
    (click.type === 'save' ? save(readable) : follow(readable, click.href)).catch(showError);
  });
  return tab;
}

function pageOf(markdown: string): string {
  const nonce = randomUUID();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'`;
  const language = vscode.l10n.bundle ? encodeURIComponent(vscode.env.language) : 'en';
  return `<!doctype html>
<html lang="${language}">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <style nonce="${nonce}">${STYLE}</style>
  </head>
  <body>
    <button>${t`Save as Markdown…`}</button>
    <main>${new MarkdownIt().render(markdown)}</main>
    <script nonce="${nonce}">${SCRIPT}</script>
  </body>
</html>`;
}

async function save({ markdown, root, name }: Readable): Promise<void> {
  const uri = await vscode.window.showSaveDialog({
    title: t`Save as Markdown…`,
    defaultUri: uriOf(root, name),
    filters: { Markdown: ['md'] },
  });
  if (uri) await vscode.workspace.fs.writeFile(uri, Buffer.from(markdown));
}

async function follow({ root }: Readable, href: string): Promise<void> {
  const [path = '', fragment = ''] = href.split('#');
  const uri = uriOf(root, decodeURIComponent(path));
  const line = Number(/^L(\d+)$/.exec(fragment)?.[1] ?? 1) - 1;
  const options = { selection: new vscode.Range(line, 0, line, 0), viewColumn: columnFor(uri) };
  await vscode.commands.executeCommand('vscode.open', uri, options);
}
