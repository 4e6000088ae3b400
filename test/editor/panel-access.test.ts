import assert from 'node:assert/strict';
import { join } from 'node:path';
import type { Frame, Locator } from 'playwright-core';
import { gate } from '../support/desk';
import { startEndpoint, type Endpoint } from '../support/endpoint';
import { edits } from '../support/script';
import { launchEditor, type Editor } from './harness/editor';
import { REPOSITORY } from './harness/profile';
import { until } from './harness/until';
import { assertAccessible } from './panel-axe';
import { animationsIn, assertKeyboardReachesAll } from './panel-keys';
import { OBJECTIVE, TEAM } from './panel-script';

const THEMES = {
  'Dark Modern': 'vscode-dark',
  'Dark High Contrast': 'vscode-high-contrast',
  'Light High Contrast': 'vscode-high-contrast-light',
  'Light Modern': 'vscode-light',
};

// One ticket goes through these tests: running, then blocked, then finished.
describe('the panel, by keyboard and screen reader', () => {
  const writer = gate();
  let endpoint: Endpoint;
  let editor: Editor;
  let panel: Frame;

  const button = (name: string | RegExp): Locator =>
    panel.getByRole('button', { name, exact: true });
  const sees = (part: string, text: string | RegExp = ''): Promise<void> =>
    panel.locator(part, { hasText: text }).first().waitFor();

  async function chooseTheme(name: string): Promise<void> {
    await editor.command('Preferences: Color Theme');
    await editor.page.getByPlaceholder(/Color Theme/).fill(name);
    await editor.page.locator('.quick-input-list').getByText(name, { exact: true }).first().click();
  }

  async function assertUsable(name: string): Promise<void> {
    for (const [theme, kind] of Object.entries(THEMES)) {
      await chooseTheme(theme);
      await sees(`body[data-vscode-theme-kind="${kind}"]`);
      await editor.screenshot(`panel-${name}-${kind}`);
      await assertAccessible(panel);
    }
    await assertKeyboardReachesAll(panel);
  }

  before(async () => {
    endpoint = await startEndpoint({
      ...TEAM,
      composer: (call) => writer.wait().then(() => TEAM.composer!(call)),
      reviser: () => edits(),
    });
    editor = await launchEditor({
      copyOf: join(REPOSITORY, 'media/sample'),
      settings: {
        'bureau.model': 'scripted',
        'bureau.modelEndpoint': endpoint.url,
        'workbench.reduceMotion': 'off',
      },
    });
    await editor.page.getByRole('tab', { name: 'Bureau' }).waitFor();
  });

  afterEach(async function () {
    if (this.currentTest?.state === 'failed') await editor.screenshot('panel-access-failure');
  });

  after(async () => {
    await editor?.close();
    await endpoint?.close();
  });

  it('offers a new ticket where there are no statistics', async () => {
    await editor.command('Bureau: Show Statistics');
    panel = await editor.webview('.empty');
    await assertUsable('empty');
    await button('New Ticket').press('Enter');
    await editor.page.locator('.quick-input-box input').press('Escape');
  });

  it('serves a running ticket', async () => {
    await editor.command('Bureau: Write Report');
    await editor.answer(OBJECTIVE);
    panel = await editor.webview('#attention');
    await sees('#attention', 'Writing the draft');
    await assertUsable('running');
  });

  it('stops every animation when the system asks for reduced motion', async () => {
    await editor.page.emulateMedia({ reducedMotion: 'no-preference' });
    await sees('body:not(.vscode-reduce-motion)');
    assert.ok((await animationsIn(panel)).includes('codicon-spin'));
    await editor.page.emulateMedia({ reducedMotion: 'reduce' });
    await until('the spinners to stop', async () => (await animationsIn(panel)).length === 0);
  });

  it('announces each stage and the block, and keeps the focus as the trace folds', async () => {
    const heard = await panel.evaluateHandle(() => {
      const region = document.querySelector('#attention [role="status"]')!;
      const texts: string[] = [];
      const changes = { subtree: true, childList: true, characterData: true };
      new MutationObserver(() => texts.push(region.textContent)).observe(region, changes);
      return texts;
    });
    await button(/^Done Lead/).press('Enter');
    writer.open();
    await sees('#attention', 'The draft did not pass review');
    const texts = await heard.jsonValue();
    assert.match(texts.pop()!, /^The draft did not pass review.*2 reworks/);
    // Three reviews and two reworks, of which a quick one may pass between two updates.
    assert.ok(
      texts.length <= 5 && texts.every((text) => /^(Reviewing|Revising)…$/.test(text)),
      texts.join(),
    );
    await sees(':focus', 'Trace');
  });

  it('serves a blocked ticket', () => assertUsable('blocked'));

  it('moves the focus on when its control goes or is disabled', async () => {
    await button(/^Optional/).press('Enter');
    await button(/^Overrule/).press('Enter');
    await sees('#attention', 'The proposal is ready');
    await sees('#review :focus');

    await panel.getByRole('textbox').fill('Lead with the cost');
    await button('Send').press('Enter');
    await sees('#steer:focus');
    await sees('#steers', 'Taken by');
    await sees('#attention', 'The proposal is ready');
  });

  it('serves a finished ticket with every section unfolded, and once it is rejected', async () => {
    const folded = panel.locator('[aria-expanded="false"]');
    while (await folded.count()) await folded.first().press('Enter');
    await assertUsable('finished');
    await button('Reject All').press('Enter');
    await sees('#attention:focus-within', 'Rejected');
  });

  it('leaves the focus alone while the user works elsewhere', async () => {
    const held = gate();
    endpoint.script = { ...TEAM, editor: () => held.wait().then(() => ({ findings: [] })) };
    await editor.command('Bureau: Write Report');
    await editor.answer(`${OBJECTIVE} Once more.`);
    await held.reached;
    await button('Cancel').press('Shift');
    await editor.page.locator('.explorer-item', { hasText: 'notes' }).click();
    held.open();
    await sees('#attention', 'The proposal is ready');
    assert.equal(await panel.evaluate(() => document.hasFocus()), false);
    await sees('#review', 'No findings are open.');
  });

  it('serves the statistics', async () => {
    await editor.command('Bureau: Show Statistics');
    panel = await editor.webview('#statistics');
    await assertUsable('statistics');
  });
});
