import assert from 'node:assert/strict';
import { existsSync, rmSync } from 'node:fs';
import * as vscode from 'vscode';
import { until } from '../harness/until';
import {
  click,
  create,
  diffOf,
  endpoint,
  eventually,
  fileAt,
  hold,
  lenses,
  onDisk,
  revise,
  run,
  startRevising,
  textAt,
  type,
} from './writer';

const TYPO = 'Please read teh notes before Friday.\n';
const FIXED = 'Please read the notes before Friday.\n';

describe('a proposal whose file has moved on', () => {
  it('shows an overlap as a conflict, and redoes it on the current text', async () => {
    const uri = create('overlap.md', TYPO);
    const { id, right } = await revise(uri);
    await type(uri, 'teh', 'wich');
    await until('the conflict', async () => (await lenses(right, 'Conflict')).length === 1);
    await run('bureau.acceptAll', { id });
    assert.equal(await textAt(uri), TYPO.replace('teh', 'wich'));

    await click(right, 'Redo on the current text');
    await click(right, 'Accept');
    assert.equal(await textAt(uri), TYPO.replace('teh', 'which'));
  });

  it('lands on what was pulled a moment ago', async () => {
    const uri = create('pulled.md', TYPO);
    const { id } = await revise(uri);
    create('pulled.md', `# Pulled\n\n${TYPO}`);
    await run('bureau.acceptAll', { id });
    assert.equal(onDisk(uri), `# Pulled\n\n${FIXED}`);
  });

  it('keeps two tickets from overwriting each other', async () => {
    const uri = create('twice.md', TYPO);
    const first = await revise(uri);
    endpoint.script.reviser = () => ({
      edits: [{ from: 1, to: 1, quote: 'teh', text: 'my', why: 'Tone' }],
      inserts: [],
      needs: [],
    });
    const second = await revise(uri, 'Make it personal');
    await run('bureau.acceptAll', { id: first.id });
    await run('bureau.acceptAll', { id: second.id });
    assert.equal(onDisk(uri), FIXED);
    assert.equal((await lenses(second.right, 'Conflict')).length, 1);
  });

  it('follows a rename', async () => {
    const { id, left } = await revise(create('old.md', TYPO));
    const renamed = fileAt('moved/new.md');
    const change = new vscode.WorkspaceEdit();
    change.renameFile(left, renamed);
    await vscode.workspace.applyEdit(change);
    await run('bureau.acceptAll', { id });
    assert.deepEqual([onDisk(renamed), existsSync(left.fsPath)], [FIXED, false]);
  });

  it('does not bring back a deleted file', async () => {
    const { id, left, right } = await revise(create('deleted.md', TYPO));
    rmSync(left.fsPath);
    await run('bureau.acceptAll', { id });
    assert.equal((await lenses(right, 'deleted or moved')).length, 1);
    assert.ok(!existsSync(left.fsPath));
  });

  it('does not overwrite a file that was created in the place of a new one', async () => {
    await vscode.window.showTextDocument(create('here.md', 'Here.\n'));
    const release = hold('editor');
    const request = { objective: 'Say that the office moves', out: 'taken.md' };
    const id = await run<string>('bureau.draft', request);
    await until('the review', () => endpoint.calls.some(({ agent }) => agent === 'editor'));
    const uri = create('taken.md', 'Mine.\n');
    release();
    await run('bureau.openProposal', { id });
    const { right } = await diffOf(id);
    await until('the conflict', async () => (await lenses(right, 'created meanwhile')).length > 0);
    await run('bureau.acceptAll', { id });
    assert.equal(onDisk(uri), 'Mine.\n');
  });

  it('stays with its own root when the focus moves', async () => {
    const [first, second] = [create('README.md', TYPO, 0), create('README.md', TYPO, 1)];
    const release = hold('reviser');
    await vscode.window.showTextDocument(second);
    const id = await startRevising();
    await vscode.window.showTextDocument(first);
    release();
    await click((await diffOf(id)).right, 'Accept');
    await eventually(() => [onDisk(first), onDisk(second)], [TYPO, FIXED]);
  });
});
