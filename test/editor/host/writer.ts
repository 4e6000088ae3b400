// What a writer does and sees, through nothing but VS Code's own API.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { mock } from 'node:test';
import * as vscode from 'vscode';
import { startEndpoint, type Endpoint } from '../../support/endpoint';
import { until } from '../harness/until';

export const run = vscode.commands.executeCommand;
export let endpoint: Endpoint;
const changedSettings = new Set<string>();

async function update(key: string, value: unknown): Promise<void> {
  await vscode.workspace.getConfiguration().update(key, value, vscode.ConfigurationTarget.Global);
}

/** Changes user settings until the end of the test. */
export async function set(settings: Record<string, unknown>): Promise<void> {
  for (const [key, value] of Object.entries(settings)) {
    changedSettings.add(key);
    await update(key, value);
  }
}

const defaults: Record<string, unknown> = { 'bureau.model': 'scripted', 'files.autoSave': 'off' };

before(async () => {
  endpoint = await startEndpoint();
  await update('bureau.modelEndpoint', endpoint.url);
  await update('bureau.model', 'scripted');
});

afterEach(async () => {
  Object.assign(endpoint, { script: {}, delayMs: 0 });
  endpoint.calls.length = 0;
  mock.restoreAll();
  for (const key of changedSettings) await update(key, defaults[key]);
  changedSettings.clear();
  // Closing an editor that has unsaved text would wait on a dialog.
  await until('every tab to close', async () => {
    await run('workbench.action.revertAndCloseActiveEditor');
    return vscode.window.tabGroups.all.every(({ tabs }) => tabs.length === 0);
  });
});

after(() => endpoint.close());

export function fileAt(name: string, root = 0): vscode.Uri {
  return vscode.Uri.file(join(vscode.workspace.workspaceFolders![root].uri.fsPath, name));
}

export function create(name: string, content: string | Buffer, root = 0): vscode.Uri {
  const uri = fileAt(name, root);
  mkdirSync(dirname(uri.fsPath), { recursive: true });
  writeFileSync(uri.fsPath, content);
  return uri;
}

export function onDisk(uri: vscode.Uri): string {
  return readFileSync(uri.fsPath, 'utf8');
}

/** Replaces the first occurrence of some words in a document, and leaves it unsaved. */
export async function type(uri: vscode.Uri, words: string, text: string): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uri);
  const change = new vscode.WorkspaceEdit();
  change.replace(uri, rangeOf(document, words), text);
  assert.ok(await vscode.workspace.applyEdit(change));
}

export function rangeOf(document: vscode.TextDocument, words: string): vscode.Range {
  const start = document.getText().indexOf(words);
  assert.ok(start >= 0, `"${words}" is not in ${document.uri.path}`);
  return new vscode.Range(document.positionAt(start), document.positionAt(start + words.length));
}

export interface Diff {
  id: string;
  left: vscode.Uri;
  right: vscode.Uri;
}

export function activeDiff(): Diff | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  if (!(input instanceof vscode.TabInputTextDiff)) return undefined;
  return { id: input.modified.authority, left: input.original, right: input.modified };
}

export async function diffOf(id: string): Promise<Diff> {
  return until('the diff to open', () => {
    const diff = activeDiff();
    const isFocused = vscode.window.activeTextEditor?.document.uri.authority === id;
    return diff?.id === id && isFocused && diff;
  });
}

/** Starts a revision of the active editor, and gives its ticket's id. */
export async function startRevising(objective = 'Fix the spelling'): Promise<string> {
  const id = await run<string | undefined>('bureau.revise', { objective });
  assert.ok(id, 'No ticket was opened');
  return id;
}

export async function revise(uri: vscode.Uri, objective?: string): Promise<Diff> {
  await vscode.window.showTextDocument(uri, { preview: false });
  return diffOf(await startRevising(objective));
}

export async function textAt(uri: vscode.Uri): Promise<string> {
  return (await vscode.workspace.openTextDocument(uri)).getText();
}

/** The lenses whose title holds the words. */
export async function lenses(uri: vscode.Uri, words: string): Promise<vscode.Command[]> {
  const all = await run<vscode.CodeLens[]>('vscode.executeCodeLensProvider', uri);
  return all.map(({ command }) => command!).filter(({ title }) => title.includes(words));
}

export async function click(uri: vscode.Uri, words: string, index = 0): Promise<void> {
  const lens = await until(`a "${words}" lens`, async () => (await lenses(uri, words))[index]);
  await run(lens.command, ...(lens.arguments ?? []));
}

/** Presses the button with this label in every warning or error, and lists the buttons offered. */
export function pressing(label: string): string[] {
  const offered: string[] = [];
  const titleOf = (item: string | vscode.MessageItem) =>
    typeof item === 'string' ? item : item.title;
  for (const show of ['showWarningMessage', 'showErrorMessage'] as const) {
    mock.method(
      vscode.window,
      show,
      async (_: string, ...items: (string | vscode.MessageItem)[]) => {
        offered.push(...items.map(titleOf));
        return items.find((item) => titleOf(item) === label);
      },
    );
  }
  return offered;
}

/** Holds an agent's replies back, and returns the function that lets them through. */
export function hold(agent: keyof Endpoint['script']): () => void {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  endpoint.script[agent] = () => released;
  return release;
}

/** Waits until the probe gives the expected value, and shows the difference if it never does. */
export async function eventually<T>(probe: () => T | PromiseLike<T>, expected: T): Promise<void> {
  await until('the expected value', async () => {
    assert.deepEqual(await probe(), expected);
    return true;
  });
}
