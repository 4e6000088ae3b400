import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { edits } from '../../support/script';
import { until } from '../harness/until';
import {
  activeDiff,
  click,
  create,
  diffOf,
  endpoint,
  eventually,
  lenses,
  onDisk,
  rangeOf,
  revise,
  run,
  set,
  startRevising,
  type,
} from './writer';

const cursor = () => {
  const { document, selection } = vscode.window.activeTextEditor!;
  return document.getText(document.getWordRangeAtPosition(selection.active));
};

describe('deciding on hunks', () => {
  it('takes two edits of one paragraph one by one, however fast the keys come', async () => {
    const uri = create('paragraph.md', 'Read teh notes and then recieve a seperate key.\n');
    await revise(uri);
    await Promise.all(['accept', 'reject', 'accept'].map((verb) => run(`bureau.${verb}Hunk`)));
    assert.equal(onDisk(uri), 'Read the notes and then recieve a separate key.\n');
    assert.equal(activeDiff(), undefined);
  });

  it('takes back accepts and rejections, the last first', async () => {
    const text = 'Read teh notes.\n\nThen recieve a key.\n\nA seperate lock.\n\nYour adress.\n';
    const uri = create('history.md', text);
    const { right } = await revise(uri);
    for (const verb of ['Accept', 'Reject', 'Accept']) await click(right, verb);
    const first = text.replace('teh', 'the');
    for (const [pending, saved] of [
      [2, first],
      [3, first],
      [4, text],
    ] as const) {
      await run('bureau.undoAccept');
      assert.deepEqual([(await lenses(right, 'Accept')).length, onDisk(uri)], [pending, saved]);
    }
  });

  it('steps from hunk to hunk, and round again', async () => {
    await revise(
      create('steps.md', 'Read teh notes.\n\nThen recieve a key and a seperate lock.\n'),
    );
    for (const [command, word] of [
      ['nextHunk', 'receive'],
      ['nextHunk', 'separate'],
      ['nextHunk', 'the'],
      ['previousHunk', 'separate'],
    ]) {
      await run(`bureau.${command}`);
      await eventually(cursor, word);
    }
  });

  it('accepts what the user made of a hunk, saved or not', async () => {
    await set({ 'files.autoSave': 'afterDelay', 'files.autoSaveDelay': 50 });
    const uri = create('amend.md', 'Read teh notes.\n\nThen recieve the keys.\n');
    const { id, right } = await revise(uri);
    await type(right, 'the notes', 'my notes');
    const proposal = await vscode.workspace.openTextDocument(right);
    await until('auto-save', () => !proposal.isDirty);
    assert.match(onDisk(uri), /teh notes/);
    await type(right, 'receive', 'collect');
    await run('bureau.acceptAll', { id });
    assert.equal(onDisk(uri), 'Read my notes.\n\nThen collect the keys.\n');
  });

  it('edits nothing outside the selection, which a code action offers to revise', async () => {
    const uri = create(
      'selection.md',
      'Read teh notes.\r\n\r\nGet teh keys.\r\n\r\nLock teh door.',
    );
    const editor = await vscode.window.showTextDocument(uri);
    const range = rangeOf(editor.document, 'Get teh keys.');
    editor.selection = new vscode.Selection(range.start, range.end);
    const actions = await run<vscode.CodeAction[]>('vscode.executeCodeActionProvider', uri, range);
    assert.ok(actions.some(({ command }) => command?.command === 'bureau.revise'));
    const { id } = await diffOf(await startRevising());
    await run('bureau.acceptAll', { id });
    assert.equal(onDisk(uri), 'Read teh notes.\r\n\r\nGet the keys.\r\n\r\nLock teh door.');
  });

  it('revises an untitled document, and leaves it unsaved', async () => {
    const content = 'Read teh draft.\n';
    const document = await vscode.workspace.openTextDocument({ language: 'markdown', content });
    await click((await revise(document.uri)).right, 'Accept');
    assert.deepEqual([document.getText(), document.isUntitled], ['Read the draft.\n', true]);
  });

  it("shows a model's reason as plain text", async () => {
    const why = '$(trash) See [this](command:bureau.acceptAll)';
    const reply = edits([1, 'small', 'large']);
    endpoint.script.reviser = () => ({ ...reply, edits: [{ ...reply.edits[0], why }] });
    const { right } = await revise(create('reason.md', 'A small room.\n'));
    const [{ title }] = await lenses(right, 'See');
    assert.equal(title.replaceAll('\u200b', ''), why);
    assert.doesNotMatch(title, /[$\]]\(/);

    const place = new vscode.Position(0, 4);
    const [hover] = await run<vscode.Hover[]>('vscode.executeHoverProvider', right, place);
    const { value, isTrusted } = hover.contents[0] as vscode.MarkdownString;
    assert.ok(!isTrusted);
    assert.doesNotMatch(await run<string>('markdown.api.render', value), /<a /);
  });
});
