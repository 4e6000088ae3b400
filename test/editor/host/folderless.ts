import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { edits } from '../../support/script';
import { until } from '../harness/until';
import { click, diffOf, endpoint, onDisk, revise, run, startRevising } from './writer';

function journalOf(id: string): string {
  const state = process.env.BUREAU_STATE_DIR!;
  const files = readdirSync(state, { recursive: true, encoding: 'utf8' });
  const journal = files.find((file) => file.includes(id) && file.endsWith('.jsonl'));
  return readFileSync(join(state, journal!), 'utf8');
}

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

  it('never searches the neighbours of such a file', async () => {
    const folder = join(process.env.BUREAU_STATE_DIR!, '../home');
    mkdirSync(folder);
    writeFileSync(join(folder, 'diary.md'), 'The rent of the flat is 4,321 a month.\n');
    writeFileSync(join(folder, 'letter.md'), 'The rent is high.\n');
    await vscode.window.showTextDocument(vscode.Uri.file(join(folder, 'letter.md')));
    const needs = ['What is the rent of the flat?'];
    endpoint.script.reviser = () => ({ ...edits(), needs });

    for (const id of [
      await startRevising('Add the rent of the flat'),
      await run<string>('bureau.newTicket', { objective: 'Report on the rent of the flat' }),
    ]) {
      await until('the ticket to stop', () =>
        /"type":"blocked"|"status":"confirmed"/.test(journalOf(id)),
      );
      assert.match(journalOf(id), /"type":"search"/);
      assert.doesNotMatch(journalOf(id), /diary/);
    }
    assert.ok(endpoint.calls.every(({ user }) => !user.includes('4,321')));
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
