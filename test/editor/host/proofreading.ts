import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { until } from '../harness/until';
import { activeDiff, click, create, endpoint, eventually, onDisk, run, set, type } from './writer';

const TEXT = 'Read teh notes.\n\nThen recieve the keys.\n';

function diagnostics(uri: vscode.Uri): vscode.Diagnostic[] {
  return vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'Bureau');
}

const lines = (uri: vscode.Uri) => diagnostics(uri).map(({ range }) => range.start.line);

async function proofread(uri: vscode.Uri): Promise<string> {
  await vscode.window.showTextDocument(uri);
  return run<string>('bureau.proofread');
}

async function quickFix(uri: vscode.Uri, verb: string): Promise<void> {
  const [{ range }] = diagnostics(uri);
  const actions = await run<vscode.CodeAction[]>('vscode.executeCodeActionProvider', uri, range);
  const { command } = actions.find(({ title }) => title.startsWith(`${verb}:`))!;
  await run(command!.command, ...command!.arguments!);
}

describe('proofreading', () => {
  it('shows each level with its own severity', async () => {
    const levels = ['must', 'should', 'optional'];
    endpoint.script.editor = ({ blocks }) => ({
      findings: blocks.map(({ number, text }, index) => {
        const [level, message] = [levels[index], `About ${text}`];
        return { block: number, quote: text, message, dimension: 'style', level, fix: 'Other.' };
      }),
    });
    const uri = create('levels.md', 'One.\n\nTwo.\n\nThree.\n');
    await proofread(uri);
    const { Error, Warning, Hint } = vscode.DiagnosticSeverity;
    await eventually(
      () => diagnostics(uri).map(({ severity }) => severity),
      [Error, Warning, Hint],
    );
  });

  it('follows the text, and lets go of a finding whose words were changed', async () => {
    const uri = create('follow.md', TEXT.replaceAll('\n', '\r\n'));
    await proofread(uri);
    await eventually(() => lines(uri), [0, 2]);
    await type(uri, 'Read', '# Title\n\nRead');
    await eventually(() => lines(uri), [2, 4]);
    await type(uri, 'teh', 'the');
    await eventually(() => lines(uri), [4]);
    const document = await vscode.workspace.openTextDocument(uri);
    assert.equal(document.getText(diagnostics(uri)[0].range), 'recieve the');
  });

  it('makes a fix a proposal', async () => {
    const uri = create('fix.md', TEXT);
    await proofread(uri);
    await eventually(() => lines(uri), [0, 2]);
    await quickFix(uri, 'Fix');
    const { right } = await until('the diff', activeDiff);
    assert.equal(onDisk(uri), TEXT);
    await click(right, 'Accept');
    assert.equal(onDisk(uri), TEXT.replace('teh', 'the'));
    await eventually(() => lines(uri), [2]);
  });

  it('remembers a dismissal after the lines have shifted', async () => {
    const uri = create('dismiss.md', TEXT);
    await proofread(uri);
    await eventually(() => lines(uri), [0, 2]);
    await quickFix(uri, 'Dismiss');
    await eventually(() => lines(uri), [2]);
    await type(uri, 'Read', 'A seperate start.\n\nRead');
    await proofread(uri);
    await eventually(() => lines(uri), [0, 4]);
  });

  it('runs the checks in code with no model', async () => {
    await set({ 'bureau.model': undefined });
    const uri = create('unmanned.md', '# Title\n\nSee [the plan](missing.md).\n');
    await proofread(uri);
    await eventually(() => lines(uri), [2]);
    assert.deepEqual(endpoint.calls, []);
  });

  it('works on files of two roots at once', async () => {
    const uris = [create('both.md', TEXT, 0), create('both.md', `\n${TEXT}`, 1)];
    await run('bureau.proofread', uris[0], uris);
    await eventually(
      () => uris.map(lines),
      [
        [0, 2],
        [1, 3],
      ],
    );
  });
});
