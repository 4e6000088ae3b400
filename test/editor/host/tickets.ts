import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { BureauError } from '../../../src/core/errors';
import { showError } from '../../../src/vscode/notify';
import { buttonsOf } from '../../../src/vscode/remedies';
import { outsideChoice } from '../../../src/vscode/research/outside';
import { until } from '../harness/until';
import {
  activeDiff,
  click,
  create,
  diffOf,
  endpoint,
  eventually,
  fileAt,
  hold,
  lenses,
  onDisk,
  pressing,
  run,
  set,
  startRevising,
  textAt,
} from './writer';

const activeLabel = () => vscode.window.tabGroups.activeTabGroup.activeTab?.label;

describe('a ticket', () => {
  it('writes a report into a new file, with footnotes that render and lead to the source', async () => {
    const fact = 'The lighthouse lamp burns for nine hours.';
    const source = create('sources/lamp.md', `# Lighthouse\n\n${fact}\n`);
    create('sources/tower.md', '# Tower\n\nThe lighthouse lamp stands on a granite tower.\n');
    await vscode.window.showTextDocument(source);
    const request = { objective: 'Describe the lighthouse lamp', out: 'reports/lamp.md' };
    const id = await run<string>('bureau.writeReport', request);
    await until(
      'the review',
      () => endpoint.calls.find(({ agent }) => agent === 'editor')?.endedAt,
    );
    await run('bureau.openProposal', { id });
    const { right } = await diffOf(id);
    await until('the lenses', async () => (await lenses(right, 'Accept')).length > 0);
    assert.equal(await textAt(vscode.Uri.joinPath(right, '../../sources/lamp.md')), onDisk(source));
    const report = fileAt('reports/lamp.md');
    assert.ok(!existsSync(report.fsPath));

    await click(right, 'Accept');
    await eventually(() => activeDiff()?.left.toString(), report.toString());
    assert.doesNotMatch(onDisk(report), /Details/);
    await run('bureau.acceptAll', { id });
    assert.match(onDisk(report), /^\[\^\d\]: .*\(\.\.\/sources\/lamp\.md#L3\)$/m);
    assert.match(await run<string>('markdown.api.render', onDisk(report)), /class="footnote-ref"/);

    await run('bureau.revealEvidence', { id, evidence: 1 });
    const { document, selection } = vscode.window.activeTextEditor!;
    assert.match(document.getText(selection), /^The lighthouse lamp .*\.$/);
    await run('bureau.openBrief', { id });
    await eventually(activeLabel, 'Brief');
    await run('bureau.openReport', { id });
    await eventually(activeLabel, 'Review Report');
  });

  it('pauses and resumes', async () => {
    const uri = create('pause.md', 'Read teh paused notes.\n');
    const release = hold('reviser');
    await vscode.window.showTextDocument(uri);
    const id = await startRevising();
    await until('the first call', () => endpoint.calls[0]);
    await run('bureau.pause', { id });
    release();
    await run('bureau.resume', { id });
    await click((await diffOf(id)).right, 'Accept');
    assert.equal(onDisk(uri), 'Read the paused notes.\n');
    assert.equal(endpoint.calls.filter(({ agent }) => agent === 'reviser').length, 2);
  });

  it('stops at the budget in the settings, and goes on when told to', async () => {
    await set({ 'bureau.budget.calls': 1 });
    await vscode.window.showTextDocument(create('budget.md', 'Read teh costly notes.\n'));
    const id = await startRevising();
    await until('the first call', () => endpoint.calls[0]?.endedAt);
    await new Promise((resolve) => setTimeout(resolve, 1000));
    assert.equal(endpoint.calls.length, 1);
    await run('bureau.resume', { id });
    await diffOf(id);
    assert.equal(endpoint.calls.length, 2);
  });
});

describe('an error', () => {
  it('leads to the setting that is wrong', async () => {
    await set({ 'bureau.budget.calls': 0 });
    const offered = pressing('Open Settings');
    await vscode.window.showTextDocument(create('setting.md', 'Read teh setting.\n'));
    await run('bureau.proofread');
    await eventually(() => vscode.window.tabGroups.activeTabGroup.activeTab?.label, 'Settings');
    assert.deepEqual(offered, ['Open Settings']);
  });

  it('opens the file at its mistake, in the root that has it', async () => {
    const uri = create('mistaken.md', 'One.\nTwo.\nThree.\n', 1);
    pressing('Open File');
    await showError(
      new BureauError('usage', 'A mistake.', { type: 'open-file', path: 'mistaken.md', line: 3 }),
    );
    await eventually(() => {
      const { document, selection } = vscode.window.activeTextEditor!;
      return [document.uri.fsPath, selection.start.line];
    }, [uri.fsPath, 2]);
  });

  it('asks once for a missing search key, and never for a model that is not at fault', async () => {
    const offered = pressing('');
    const { key } = outsideChoice({
      get: async () => undefined,
    } as unknown as vscode.SecretStorage);
    await key!('brave');
    await key!('brave');
    await showError(new BureauError('setup', 'The settings for outside search are wrong.'));
    assert.deepEqual(offered, ['Set Search Key']);
  });

  it("offers only commands of VS Code's that exist", async () => {
    const known = await vscode.commands.getCommands();
    for (const type of [
      'open-folder',
      'pick-file',
      'show-explorer',
      'update',
      'show-tickets',
    ] as const) {
      const [[command]] = Object.values(buttonsOf({ type }));
      assert.ok(known.includes(command), command);
    }
  });

  it('that was not foreseen shows its details', async () => {
    pressing('Show Details');
    await run('bureau.revealFinding');
    await until('the log', () =>
      vscode.window.visibleTextEditors.some(
        ({ document }) =>
          document.uri.scheme === 'output' && /\[error\].*\n\s+at /.test(document.getText()),
      ),
    );
    await run('workbench.action.closePanel');
  });
});
