import assert from 'node:assert/strict';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import * as vscode from 'vscode';
import { edits } from '../../support/script';
import { until } from '../harness/until';
import {
  click,
  create,
  diffOf,
  endpoint,
  eventually,
  fileAt,
  lenses,
  onDisk,
  revise,
  run,
  set,
  startRevising,
  textAt,
  type,
} from './writer';

const TWO_TYPOS = 'Read teh notes.\n\nThen recieve the keys.\n';
const corrected = (text: string) => text.replace('teh', 'the').replace('recieve', 'receive');

describe('applying a proposal', () => {
  it('changes no byte when cancelled mid-stream', async () => {
    await set({ 'files.autoSave': 'afterDelay', 'files.autoSaveDelay': 1 });
    const uri = create('cancel.md', TWO_TYPOS);
    endpoint.delayMs = 1500;
    const { document } = await vscode.window.showTextDocument(uri);
    const id = await startRevising();
    await until('the reply to begin', () => endpoint.calls[0]?.reply);
    await run('bureau.cancel', { id });
    await until('the stream to end', () => endpoint.calls[0].endedAt);
    await run('bureau.acceptAll', { id });
    assert.deepEqual([onDisk(uri), document.version, endpoint.calls.length], [TWO_TYPOS, 1, 1]);
  });

  it('changes no byte when rejected with auto-save on', async () => {
    await set({ 'files.autoSave': 'afterDelay', 'files.autoSaveDelay': 1 });
    const uri = create('reject.md', TWO_TYPOS);
    const { id, right } = await revise(uri);
    assert.equal(await textAt(right), corrected(TWO_TYPOS));
    await run('bureau.rejectAll', { id });
    const { document } = await until('the file to return', () => {
      const editor = vscode.window.activeTextEditor;
      return editor?.document.uri.scheme === 'file' && editor;
    });
    assert.deepEqual([onDisk(uri), document.version], [TWO_TYPOS, 1]);
  });

  it('reads unsaved text, keeps later typing, and saves neither', async () => {
    const uri = create('unsaved.md', 'Read the notes.\n\nThe end.\n');
    await type(uri, 'notes.', 'notes untill Friday.');
    const { right } = await revise(uri);
    await type(uri, 'The end.', 'The very end.');
    await click(right, 'Accept');
    assert.equal(await textAt(uri), 'Read the notes until Friday.\n\nThe very end.\n');
    assert.equal(onDisk(uri), 'Read the notes.\n\nThe end.\n');
  });

  const latin = (text: string) => Buffer.from(text, 'latin1');
  const variants: Record<string, (text: string) => Buffer> = {
    CRLF: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
    'a BOM': (text) => Buffer.from(`\uFEFF${text}`),
    'no final newline': (text) => Buffer.from(text.trimEnd()),
    'a Windows-1252 café': (text) => latin(`${text}\nMeet at the café.\n`),
    'UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
    'mixed line ends': (text) => Buffer.from(text.replace('\n', '\r\n')),
    'emoji and Chinese': (text) => Buffer.from(`😀 你好。\n\n${text}`),
  };
  Object.entries(variants).forEach(([name, store], index) => {
    it(`keeps ${name} exactly, through two accepts`, async () => {
      const uri = create(`variant-${index}.md`, store(TWO_TYPOS));
      const { right } = await revise(uri);
      await click(right, 'Accept');
      assert.deepEqual(readFileSync(uri.fsPath), store(TWO_TYPOS.replace('teh', 'the')));
      await click(right, 'Accept');
      assert.deepEqual(readFileSync(uri.fsPath), store(corrected(TWO_TYPOS)));
    });
  });

  it("refuses new text that the file's encoding cannot hold", async () => {
    const bytes = latin('Go left.\n\nMeet at the café.\n');
    const uri = create('narrow.md', bytes);
    endpoint.script.reviser = () => edits([1, 'left', '向左']);
    const { right } = await revise(uri);
    await click(right, 'Accept');
    assert.deepEqual(readFileSync(uri.fsPath), bytes);
    assert.equal((await lenses(right, 'Accept')).length, 1);
  });

  it('matches a curly apostrophe, and writes odd text as it is', async () => {
    const rest = '\n\nIt has 20 m² – or so.  \nNext line.\n';
    const uri = create('odd.md', `It’s small.${rest}`);
    endpoint.script.reviser = () => edits([1, "It's small.", 'Tom &amp; $& Co\n=======']);
    const { id } = await revise(uri, 'Make it a heading');
    await run('bureau.acceptAll', { id });
    assert.equal(onDisk(uri), `Tom &amp; $& Co\n=======${rest}`);
  });

  it('lets no save participant touch other lines', async () => {
    await set({
      'editor.formatOnSave': true,
      'files.trimTrailingWhitespace': true,
      'files.insertFinalNewline': true,
    });
    const stamp = [vscode.TextEdit.insert(new vscode.Position(0, 0), 'FORMATTED ')];
    const participants = vscode.Disposable.from(
      vscode.languages.registerDocumentFormattingEditProvider('markdown', {
        provideDocumentFormattingEdits: () => stamp,
      }),
      vscode.workspace.onWillSaveTextDocument((event) => event.waitUntil(Promise.resolve(stamp))),
    );
    try {
      const text = `${TWO_TYPOS}\nA break  \nand no final newline`;
      const uri = create('format.md', text);
      const { id, right } = await revise(uri);
      await type(right, 'the notes', 'the long notes');
      await click(right, 'Accept');
      // The rest is accepted from elsewhere, as the panel's button does it.
      await vscode.window.showTextDocument(create('elsewhere.md', 'Elsewhere.\n'));
      await run('bureau.acceptAll', { id });
      assert.equal(onDisk(uri), corrected(text).replace('notes', 'long notes'));

      await type(uri, 'A break', 'One break');
      await (await vscode.workspace.openTextDocument(uri)).save();
      assert.match(onDisk(uri), /^FORMATTED /, 'An ordinary save should have been formatted');
    } finally {
      participants.dispose();
    }
  });

  it('opens the diff when Markdown opens in the preview by default', async () => {
    await set({ 'workbench.editorAssociations': { '*.md': 'vscode.markdown.preview.editor' } });
    const uri = create('previewed.md', TWO_TYPOS);
    await run('vscode.open', uri);
    const { id } = await diffOf(await startRevising());
    await run('bureau.acceptAll', { id });
    assert.equal(onDisk(uri), corrected(TWO_TYPOS));
  });

  it('is one undo step, after which the hunk can be accepted again', async () => {
    const uri = create('undo.md', `\uFEFF${TWO_TYPOS}`);
    const { id } = await revise(uri);
    await run('bureau.acceptAll', { id });
    await vscode.window.showTextDocument(uri);
    await run('undo');
    await eventually(() => textAt(uri), TWO_TYPOS);
    await run('bureau.openProposal', { id });
    await click((await diffOf(id)).right, 'Accept', 1);
    assert.equal(await textAt(uri), TWO_TYPOS.replace('recieve', 'receive'));
  });

  it('takes an accept back without making mixed line ends uniform', async () => {
    const text = TWO_TYPOS.replace('\n', '\r\n');
    const uri = create('undo-mixed.md', text);
    const { right } = await revise(uri);
    await click(right, 'Accept');
    await until('the reload', async () => (await textAt(uri)).includes('the notes'));
    await run('bureau.undoAccept');
    assert.equal(onDisk(uri), text);
    assert.equal((await vscode.workspace.openTextDocument(uri)).isDirty, false);
    await eventually(async () => (await lenses(right, 'Accept')).length, 2);
  });

  it('takes back nothing but an accept', async () => {
    const uri = create('undo-other.md', TWO_TYPOS);
    const { id, right } = await revise(uri);
    await click(right, 'Accept');
    const accepted = onDisk(uri);
    await type(uri, 'keys', 'deleted keys');
    await type(uri, 'deleted ', '');
    await (await vscode.workspace.openTextDocument(uri)).save();
    await run('bureau.undoAccept', { id, path: 'undo-other.md' });
    assert.deepEqual([onDisk(uri), await textAt(uri)], [accepted, accepted]);
  });

  it('refuses paths that lead out of the root, or into .git', async () => {
    const outside = create('outside.md', TWO_TYPOS, 1);
    symlinkSync(outside.fsPath, fileAt('link.md').fsPath);
    for (const uri of [fileAt('link.md'), create('.git/notes.md', TWO_TYPOS)]) {
      assert.equal(await run('bureau.proofread', uri, [uri]), undefined);
    }
    await vscode.window.showTextDocument(create('inside.md', 'Inside.\n'));
    for (const out of ['../escaped.md', fileAt('escaped.md', 1).fsPath, '.git/escaped.md']) {
      assert.equal(await run('bureau.draft', { objective: 'Say hello', out }), undefined);
    }
    assert.deepEqual(endpoint.calls, []);
    assert.ok(!existsSync(fileAt('../escaped.md').fsPath));
  });
});
