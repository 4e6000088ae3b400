import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HttpFault, startEndpoint, type Endpoint } from '../support/endpoint';
import { createRepository } from '../support/repository';
import { addedLines, type Script } from '../support/script';
import { launchEditor, type Editor } from './harness/editor';
import { REPOSITORY } from './harness/profile';
import { until } from './harness/until';

const FARES = `def fare(minutes):
    return 1 + minutes * 0.2
`;
const CHANGED = `def fare(minutes):
    free = max(minutes, 10)
    rate = 0.2
    return 1 + (minutes - free) * rate
`;

/** By the words of a line: its level, message and fix. */
const FAULTS = [
  ['max(', 'must', 'Rides are never charged.', '    free = min(minutes, 10)'],
  ['rate =', 'optional', 'The rate could be a constant.', null],
  ['return 1 +', 'should', 'The fare may be undefined.', null],
  ['noisy', 'should', 'This is noisy.', null],
] as const;

const TEAM: Script = {
  reviewer: (call) => ({
    faults: addedLines(call).flatMap(({ file, line, text }) =>
      FAULTS.filter(([words]) => text.includes(words)).map(([, level, message, fix]) => {
        return { file, line, end: line, quote: text.trim(), message, level, rule: null, fix };
      }),
    ),
    needs: [],
  }),
  verifier: ({ user }) => ({
    verdicts: [...user.matchAll(/^Finding (\d+).*(?:\n(?!Finding).*)?/gm)].map(
      ([text, number]) => ({
        finding: Number(number),
        reason: 'A ride of 30 minutes gives **1**.',
        verdict: text.includes('undefined') ? 'refuted' : 'confirmed',
      }),
    ),
  }),
};

describe('a code review', () => {
  let endpoint: Endpoint;
  let editor: Editor;

  const part = (selector: string, hasText?: string) => editor.page.locator(selector, { hasText });
  const at = (path: string) => join(editor.workspace, path);
  const git = (...args: string[]) => execFileSync('git', args, { cwd: editor.workspace });
  const row = (text: string) => part('.quick-input-list .monaco-list-row', text).first();
  const counts = (selector: string, count: number) =>
    until(`${count} of ${selector}`, async () => (await part(selector).count()) === count);
  const problems = (label: string) => part(`#status\\.problems [aria-label*="${label}"]`).waitFor();

  before(async () => {
    const repository = createRepository({
      'fares.py': FARES,
      'tax.py': 'def with_tax(price):\n    return price * 1.2\n',
      'bill.py': 'from fares import fare\n\nbill = fare(30)\n',
    });
    repository.write({ 'fares.py': CHANGED });
    endpoint = await startEndpoint(TEAM);
    editor = await launchEditor({
      copyOf: repository.root,
      settings: {
        'bureau.model': 'scripted',
        'bureau.modelEndpoint': endpoint.url,
        'bureau.modelServers': [endpoint.url],
        'git.enabled': true,
      },
    });
  });

  afterEach(async function () {
    if (this.currentTest?.state === 'failed') await editor.screenshot('review-failure');
    endpoint.calls.length = 0;
    await editor.command('Notifications: Clear All Notifications');
  });

  after(async () => {
    await editor?.close();
    await endpoint?.close();
  });

  it('starts in Source Control, and puts verified findings on their lines', async () => {
    await editor.page.getByRole('tab', { name: /^Source Control/ }).click();
    await part('.pane-header', 'Changes').first().hover();
    await editor.page.getByRole('button', { name: 'Review Changes' }).click();
    await row('Uncommitted changes').waitFor();
    await editor.screenshot('review-target');
    await row('Uncommitted changes').click();
    await row('Review thoroughly').waitFor();
    await editor.answer('Ten free minutes');

    await part('.review-widget', 'Must fix · confirmed').waitFor();
    await part('.review-widget', 'A ride of 30 minutes gives **1**.').waitFor();
    await problems('Errors: 1');
    await editor.screenshot('review-finding');
    await counts('.comment-range-glyph.comment-thread', 1);
    await counts('.squiggly-hint', 1);
    await counts('.squiggly-warning', 0);
    assert.match(endpoint.calls[0].user, /Ten free minutes/);
    assert.match(endpoint.calls[0].user, /bill = fare\(30\)/);
  });

  it('opens the report rendered, follows its links, and saves it', async () => {
    await editor.command('Bureau: Open Review Report');
    const report = await editor.webview('main pre');
    assert.equal(
      await report.locator('pre').first().textContent(),
      '    free = max(minutes, 10)\n',
    );
    assert.match(await report.locator('main').innerText(), /gives \*\*1\*\*\./);
    await editor.screenshot('review-report');
    await report.getByRole('button', { name: 'Save as Markdown…' }).click();
    await part('.quick-input-title', 'Save as Markdown').waitFor();
    await part('.quick-input-action .monaco-button', 'OK').click();
    await until('the saved report', () =>
      readFileSync(at('review.md'), 'utf8').includes('(fares.py#L2)'),
    );
    rmSync(at('review.md'));
    await report.getByRole('link', { name: 'fares.py, line 4' }).click();
    await part('.statusbar-item', 'Ln 4, Col 1').waitFor();
    await part('.tab', 'Review Report').click({ button: 'middle' });
    await part('.tab', 'Review Report').waitFor({ state: 'hidden' });
  });

  it('stops counting the fixes of a review that a later one has replaced', async () => {
    await editor.command('Bureau: Review Changes');
    await row('Uncommitted changes').click();
    await row('specialists').click();
    await part('.notification-toast', 'is done').waitFor();
    await part('.statusbar-item', 'to decide').waitFor();
    await editor.command('Bureau: Focus on Tickets View');
    await part('.monaco-list-row', 'Reviewed again since').waitFor();
    assert.doesNotMatch(await part('.statusbar-item', 'to decide').innerText(), /\+1/);
  });

  it('opens the waiting fix, and lets a later review replace the findings', async () => {
    await part('.review-widget').getByRole('button', { name: 'Fix' }).click();
    await part('.codelens-decoration a:visible', 'Accept').first().waitFor();
    await editor.screenshot('review-fix');
    await part('.codelens-decoration a:visible', 'Accept').first().click();
    const path = join(editor.workspace, 'fares.py');
    await until('the fix', () => readFileSync(path, 'utf8').includes('min('));
    await problems('No Problems');
    await counts('.squiggly-hint', 1);

    endpoint.script = {};
    await editor.command('Bureau: Review Changes');
    await row('Uncommitted changes').click();
    await row('Review thoroughly').click();
    await part('.notification-toast', 'no findings').waitFor();
    await counts('.squiggly-hint', 0);
    assert.equal(endpoint.calls.length, 4);
  });

  it('says so when there is nothing to review', async () => {
    await editor.command('Bureau: Review Changes');
    await row('Staged changes').click();
    await part('.notification-toast', 'no such changes').waitFor();
    assert.deepEqual(endpoint.calls, []);
  });

  it('keeps a finding on a deleted file off the restored one, and says where it is', async () => {
    const fault = {
      file: 1,
      line: 1,
      end: 1,
      quote: 'nowhere',
      level: 'must',
      rule: null,
      fix: null,
    };
    endpoint.script = {
      reviewer: () => ({ faults: [{ ...fault, message: 'It is gone.' }], needs: [] }),
    };
    git('rm', '--cached', 'bill.py');
    git('mv', 'tax.py', 'vat.py');
    await editor.command('Bureau: Review Changes');
    await row('Staged changes').click();
    await row('specialists').click();
    const toast = part('.notification-toast', 'no place for 1 finding');
    assert.doesNotMatch(await toast.innerText(), /renamed/);
    git('add', 'bill.py');
  });

  it('drops a finding on a whole file once its change is undone', async () => {
    writeFileSync(at('bill.py'), 'bill = 0\n');
    git('add', 'bill.py');
    await editor.command('Bureau: Review Changes');
    await row('Staged changes').click();
    await row('specialists').click();
    await problems('Errors: 1');
    git('checkout', '-q', 'HEAD', 'bill.py');
    await problems('No Problems');
  });

  it('offers Retry once a model is chosen from a failure', async () => {
    endpoint.script = { reviewer: () => Promise.reject(new HttpFault(401)) };
    writeFileSync(at('vat.py'), 'VAT = 20\n');
    git('add', 'vat.py');
    await editor.command('Bureau: Review Changes');
    await row('Staged changes').click();
    await row('specialists').click();
    await part('.notification-toast .monaco-button', 'Choose Model').click();
    endpoint.script = {};
    await row('scripted').click();
    const failed = part('.statusbar-item', 'Failed');
    await failed.waitFor();
    // VS Code shows no toast for the fourth notification in a second, and a script is that quick.
    await editor.command('Notifications: Show Notifications');
    await part('.notifications-center .monaco-list-row', 'answered')
      .getByRole('button', { name: 'Retry' })
      .click();
    await failed.waitFor({ state: 'hidden' });
  });

  it('reviews a file from the Explorer, with every diagnostic but a cap on threads', async () => {
    endpoint.script = TEAM;
    const lines = Array.from({ length: 60 }, (_, index) => `noisy(${index})\n\n\n`);
    writeFileSync(join(editor.workspace, 'noise.py'), lines.join(''));
    await editor.page.getByRole('tab', { name: /^Explorer/ }).click();
    await editor.explorerMenu('noise.py', 'Review Code in Files');
    await row('specialists').click();
    await problems('Warnings: 60');
    await editor.command('Comments: Focus on Comments View');
    await part('.comments-panel [aria-level="2"][aria-setsize="50"]').first().waitFor();
  });

  it('offers the workspace’s own team, from Review Changes and from Run Team', async () => {
    mkdirSync(at('.bureau/teams'), { recursive: true });
    const stages = 'stages:\n  - { name: Read, kind: review, roles: [design] }\n';
    writeFileSync(
      at('.bureau/teams/strict.yaml'),
      `description: Strict about design.\ntarget: change\n${stages}`,
    );
    for (const [command, ...picks] of [
      ['Review Changes', 'Staged changes', 'strict'],
      ['Run Team', 'strict', 'Staged changes'],
    ]) {
      await editor.command(`Bureau: ${command}`);
      for (const pick of [...picks, 'Review thoroughly']) {
        await part('.quick-input-list .label-name:visible', pick).first().click();
      }
      await part('.notification-toast', 'Review staged changes” is done').waitFor();
      await editor.command('Notifications: Clear All Notifications');
    }
    const design = readFileSync(join(REPOSITORY, 'media/roles/design.md'), 'utf8')
      .trim()
      .slice(-30);
    assert.deepEqual([...new Set(endpoint.calls.map(({ user }) => user.includes(design)))], [true]);
  });

  it('says that a new role is in no team yet', async () => {
    await editor.command('Bureau: New Role');
    await row('agent:').click();
    await part('.quick-input-message', 'Name the').waitFor();
    await editor.answer('picky');
    await part('.notification-toast', 'picky is in no team yet').waitFor();
  });
});
