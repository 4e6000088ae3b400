import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Frame } from 'playwright-core';
import type { Event } from '../../src/core/event';
import { journalFolder, journalIds } from '../../src/store/journal';
import { stateFolderOf } from '../../src/store/folder';
import { assigned, finding, finished, spent } from '../unit/panel/tickets';
import { launchEditor, type Editor } from './harness/editor';
import { until } from './harness/until';

/** Twenty events. */
function round(index: number): Event[] {
  const step = `x${index}`;
  return [
    assigned(step),
    { type: 'steered', text: `Steer ${index}` },
    ...Array<Event>(16).fill(spent(step)),
    { type: 'raised', findings: [finding(100 + index)], versions: {} },
    finished(step),
  ];
}

describe('the panel, on a history that another process writes', () => {
  let editor: Editor;
  let panel: Frame;
  let journal: string;

  before(async () => {
    editor = await launchEditor({ files: { 'page.md': 'Set the the saddle.\n' } });
    await editor.page.getByRole('tab', { name: 'Bureau' }).waitFor();
    await editor.open('page.md');
    await editor.page.locator('.view-line', { hasText: 'saddle' }).click();
    await editor.command('Bureau: Proofread');
    const state = stateFolderOf(editor.workspace, editor.stateDir);
    const id = await until('a ticket', () => journalIds(state)[0]);
    journal = join(journalFolder(state), `${id}.jsonl`);
    await editor.command('Bureau: Show Panel');
    panel = await editor.webview('#review');
  });

  after(() => editor?.close());

  it('does not show a review without a model as a pass', async () => {
    const review = await panel.locator('#review').innerText();
    assert.match(review, /Incomplete/);
    assert.match(review, /No model judged this/);
  });

  it('stays small and takes typing after 50,000 events', async () => {
    const entries = Array.from({ length: 2500 }, (_, index) => ({ at: 0, events: round(index) }));
    appendFileSync(journal, entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''));
    await panel.locator('#budget', { hasText: '600,000 tokens' }).waitFor({ timeout: 60_000 });
    assert.ok((await panel.evaluate(() => document.querySelectorAll('*').length)) < 6000);

    await panel.getByRole('textbox').pressSequentially('Shorter');
    assert.equal(await panel.getByRole('button', { name: 'Send', exact: true }).isEnabled(), true);
  });

  it('says that a garbled journal is damaged, and offers nothing', async () => {
    appendFileSync(journal, 'garbled\n{"at":0,"events":[]}\n');
    await panel.locator('#attention', { hasText: 'history is damaged' }).waitFor();
    assert.equal(await panel.locator('#attention vscode-button, textarea').count(), 0);
  });
});
