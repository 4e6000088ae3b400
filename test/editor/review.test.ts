import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startEndpoint, type Endpoint } from '../support/endpoint';
import { createRepository } from '../support/repository';
import { addedLines, type Script } from '../support/script';
import { launchEditor, type Editor } from './harness/editor';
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
  const row = (text: string) => part('.quick-input-list .monaco-list-row', text).first();
  const counts = (selector: string, count: number) =>
    until(`${count} of ${selector}`, async () => (await part(selector).count()) === count);
  const problems = (label: string) => part(`#status\\.problems [aria-label*="${label}"]`).waitFor();

  before(async () => {
    const repository = createRepository({
      'fares.py': FARES,
      'bill.py': 'from fares import fare\n\nbill = fare(30)\n',
    });
    repository.write({ 'fares.py': CHANGED });
    endpoint = await startEndpoint(TEAM);
    editor = await launchEditor({
      copyOf: repository.root,
      settings: {
        'bureau.model': 'scripted',
        'bureau.modelEndpoint': endpoint.url,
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
    await row('Review thoroughly').click();
    await part('.notification-toast', 'no such changes').waitFor();
    assert.deepEqual(endpoint.calls, []);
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
});
