import assert from 'node:assert/strict';
import { mock } from 'node:test';
import * as vscode from 'vscode';
import { edits } from '../../support/script';
import { until } from '../harness/until';
import {
  create,
  endpoint,
  eventually,
  lenses,
  onDisk,
  revise,
  run,
  set,
  textAt,
  type,
} from './writer';

const TEXT = 'Read teh notes before the meeting.\n\nThe room is small and dark.\n';
const BOTH = 'Read my notes before the meeting.\n\nThe room is large and dark.\n';

/** Asks for a follow-up, and returns the function that lets the writer answer it. */
async function followUp(id: string, right: vscode.Uri): Promise<() => void> {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  endpoint.script.reviser = () => released.then(() => edits([2, 'small', 'large']));
  mock.method(vscode.window, 'showInputBox', async () => `Enlarge the room in ${right.path}`);
  await run('bureau.steer', { id });
  await until('the team to be at work', async () => (await lenses(right, 'at work'))[0]);
  return release;
}

function warnings(): string[] {
  const messages: string[] = [];
  mock.method(vscode.window, 'showWarningMessage', async (text: string) => {
    messages.push(text);
  });
  return messages;
}

describe('typing in a proposal', () => {
  it('stays, and lets the answer in, if it was unsaved when the ticket reopened', async () => {
    const uri = create('before.md', TEXT);
    const { id, right } = await revise(uri);
    await type(right, 'the notes', 'my notes');
    (await followUp(id, right))();
    await eventually(() => textAt(right), BOTH);
    await run('bureau.acceptAll', { id });
    assert.equal(onDisk(uri), BOTH);
  });

  it('can be auto-saved while the team works', async () => {
    await set({ 'files.autoSave': 'afterDelay', 'files.autoSaveDelay': 50 });
    const uri = create('meanwhile.md', TEXT);
    const { id, right } = await revise(uri);
    const release = await followUp(id, right);
    await type(right, 'the notes', 'my notes');
    const proposal = await vscode.workspace.openTextDocument(right);
    await until('auto-save', () => !proposal.isDirty);
    release();
    await eventually(() => textAt(right), BOTH);
    await run('bureau.acceptAll', { id });
    assert.equal(onDisk(uri), BOTH);
  });

  it('stands where the writer changed the same words, and the user is told', async () => {
    const uri = create('clash.md', TEXT);
    const { id, right } = await revise(uri);
    const release = await followUp(id, right);
    const told = warnings();
    await type(right, 'small', 'cosy');
    release();
    await until('the notice', () => told.some((text) => text.includes('in place of “large”')));
    await run('bureau.acceptAll', { id });
    assert.equal(onDisk(uri), TEXT.replace('teh', 'the').replace('small', 'cosy'));
  });

  it('lets in what the user types in the file itself', async () => {
    const uri = create('left.md', TEXT);
    const { right } = await revise(uri);
    await type(right, 'the notes', 'my notes');
    await type(uri, 'small', 'large');
    await eventually(() => textAt(right), BOTH);
  });

  it('keeps Accept All from writing an answer that could not be shown', async () => {
    const uri = create('unseen.md', TEXT);
    const { id, right } = await revise(uri);
    const release = await followUp(id, right);
    await type(right, 'the notes', 'my notes');
    const told = warnings();
    const refused = mock.method(vscode.workspace, 'applyEdit', async () => false);
    release();
    await until('a try at showing it', () => refused.mock.callCount() > 0);
    await run('bureau.acceptAll', { id });
    await until('the refusal', () => told.some((text) => text.includes('Read it, then decide')));
    assert.equal(onDisk(uri), TEXT);
  });
});
