import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { until } from '../harness/until';
import { click, diffOf, endpoint, onDisk, revise, run } from './writer';

describe('a window with no folder', () => {
  it('revises an untitled document', async () => {
    assert.equal(vscode.workspace.workspaceFolders, undefined);
    const document = await vscode.workspace.openTextDocument({ content: 'Read teh page.\n' });
    await click((await revise(document.uri)).right, 'Accept');
    assert.equal(document.getText(), 'Read the page.\n');
  });

  it('revises a file from anywhere', async () => {
    const folder = join(process.env.BUREAU_STATE_DIR!, '../Mes documents (été)');
    mkdirSync(folder);
    const uri = vscode.Uri.file(join(folder, '信 #1.md'));
    writeFileSync(uri.fsPath, 'Read teh letter.\n');
    await click((await revise(uri)).right, 'Accept');
    assert.equal(onDisk(uri), 'Read the letter.\n');
  });

  it('drafts into a new untitled document', async () => {
    const id = await run<string>('bureau.draft', { objective: 'The office moves on 3 May.' });
    await until(
      'the review',
      () => endpoint.calls.find(({ agent }) => agent === 'editor')?.endedAt,
    );
    await run('bureau.openProposal', { id });
    const { left, right } = await diffOf(id);
    await click(right, 'Accept');
    assert.equal(left.scheme, 'untitled');
    assert.match((await vscode.workspace.openTextDocument(left)).getText(), /moves on 3 May/);
  });
});
