import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import type { Frame, Locator } from 'playwright-core';
import type { Request } from '../../src/runtime/api';
import { gate, openDesk } from '../support/desk';
import { startEndpoint, type Endpoint } from '../support/endpoint';
import type { Script } from '../support/script';
import * as scenes from '../unit/panel/scenes';
import { launchEditor, type Editor } from './harness/editor';
import { until } from './harness/until';
import { assertAccessible } from './panel-axe';
import { assertKeyboardReachesAll } from './panel-keys';

const SCRIPT: Script = { ...scenes.RESEARCHERS, ...scenes.RIVALS, ...scenes.REVIEWERS };
const READY = 'The proposal is ready for you';

describe('the panel, on research, reviews and teams', () => {
  let endpoint: Endpoint;
  let editor: Editor;
  let desk: ReturnType<typeof openDesk>;
  let panel: Frame;

  const button = (name: string | RegExp): Locator =>
    panel.getByRole('button', { name, exact: true });
  const sees = (part: string, text: string | RegExp): Promise<void> =>
    panel.locator(part, { hasText: text }).first().waitFor();

  /** Runs a ticket as a terminal would, until it stops, and shows it. The editor takes it from there. */
  async function show(request: Request): Promise<void> {
    const { objective } = await desk.run(request);
    await until('the ticket in the panel', async () => {
      await editor.command('Bureau: Show Panel');
      panel = await editor.webview('#attention');
      await panel.locator('h1', { hasText: objective }).waitFor({ timeout: 2000 });
      return true;
    });
  }

  before(async () => {
    endpoint = await startEndpoint(SCRIPT);
    editor = await launchEditor({
      files: { ...scenes.ISLAND, 'resume.md': 'Built services.\n', 'job.md': 'We need Go.\n' },
      settings: { 'bureau.model': 'scripted', 'bureau.modelEndpoint': endpoint.url },
    });
    desk = openDesk(editor.workspace, SCRIPT, { stateDir: editor.stateDir });
    await editor.page.getByRole('tab', { name: 'Bureau' }).waitFor();
  });

  afterEach(async function () {
    if (this.currentTest?.state === 'failed') await editor.screenshot('panel-work-failure');
  });

  after(async () => {
    desk?.runtime.dispose();
    await editor?.close();
    await endpoint?.close();
  });

  it('grows the research from its plan, with a steer and a drop, into a mind map', async () => {
    const held = gate();
    endpoint.script = {
      ...SCRIPT,
      async researcher(call) {
        if (call.user.includes('Question: When do storms')) await held.wait();
        return SCRIPT.researcher!(call);
      },
    };
    await show({ ...scenes.RESEARCH, tree: { checkpoints: 'each_phase' } });
    await sees('.planned', 'How much is the train fare?');
    await button('Edit Plan').press('Enter');
    await editor.page.locator('.view-line', { hasText: /train\sfare/ }).click();
    await editor.page.keyboard.press('End');
    await editor.page.keyboard.insertText(' In May?');
    await editor.page.locator('.tab.dirty').waitFor();
    await button('Continue').press('Enter');

    await sees('.branch', 'train fare? In May?');
    await button(/^Done What does a ferry/).press('Enter');
    await sees('.branch', /costs 90 crowns.*Queries.*ferry.*workspace/);
    await panel.getByRole('textbox').fill('Cover parking');
    await panel.getByRole('textbox').press('Enter');
    await sees('#steers', 'Made a branch in Research');
    await button('Show Branch: Cover parking').press('Enter');
    await sees('.branch :focus', 'Your steer');
    await assertAccessible(panel);

    await button('Drop: When do storms close the harbour?').press('Enter');
    await button('Edit Brief').waitFor();
    held.open();
    await button('Continue').press('Enter');
    await sees('#attention', READY);
    await sees('#map li li', 'Do bicycles travel free?');
    await sees('#map .barren', 'Dropped');
    await assertKeyboardReachesAll(panel);
    await button('Export as Mermaid').press('Enter');
    await editor.page.locator('.view-line', { hasText: 'mindmap' }).waitFor();
  });

  it('traces the steps, and opens the exact prompt of one', async () => {
    await button(/^Trace/).press('Enter');
    await button(/^Done Planner/).press('Enter');
    await sees('.step dl', /Model time.*Cache hits0 of 1/);
    await assertAccessible(panel);
    await button(/^Open Prompt and Reply/).press('Enter');
    await editor.page.locator('.view-line', { hasText: /Request:\sHow\sshould/ }).waitFor();
  });

  it('settles a conflict on the side that the user picks', async () => {
    await show(scenes.STORY);
    await assertAccessible(panel);
    await assertKeyboardReachesAll(panel);
    await button(/^Characters says the tropics/).press('Enter');
    await sees('#attention', READY);
    await button(/^Rulings/).click();
    await sees('#rulings', /the tropics.*Your word is final/);
    await button(/^Bureau’s Own Files/).click();
    await sees('#records', 'facts.md');
    assert.doesNotMatch(await panel.locator('#draft').innerText(), /facts\.md/);
  });

  it('draws a radar chart, and inserts it as Markdown', async () => {
    const files = [{ path: 'resume.md' }, { path: 'job.md' }];
    await show({ objective: 'Tailor my résumé', team: 'tailor', files });
    assert.equal(await panel.locator('.radar-chart .series').count(), 2);
    await assertAccessible(panel);
    await button('Insert as Markdown').press('Enter');
    await sees('#draft', '| Now');
    await sees('#exhibit-0', 'Added to the proposal.');
    await sees('#exhibit-0 :focus', 'Now');
  });

  it('stays accessible in dark and high contrast, and when narrow', async () => {
    for (const [theme, mark, width] of [
      ['Dark High Contrast', 'vscode-high-contrast', 1100],
      ['Dark Modern', 'vscode-dark', 1440],
    ] as const) {
      await editor.command('Preferences: Color Theme');
      await editor.page.getByPlaceholder(/Color Theme/).fill(theme);
      await editor.page
        .locator('.quick-input-list .monaco-list-row', { hasText: theme })
        .first()
        .click();
      await editor.page.setViewportSize({ width, height: 900 });
      await panel.locator(`body.${mark}`).waitFor();
      await assertAccessible(panel);
    }
  });

  it('folds the noise of a code review, and sums up its coverage', async () => {
    execFileSync('git', ['init', '--quiet'], { cwd: editor.workspace });
    const parts = Array.from({ length: 300 }, (_, n) => [`src/part${n}.ts`, `let a${n};\n`]);
    desk.write({
      ...Object.fromEntries(parts),
      'src/cart.ts': scenes.FAULTY_CODE,
      'yarn.lock': '#',
    });
    await show({ objective: 'Add the cart', team: 'code-review', change: { kind: 'uncommitted' } });
    await sees('.unverified', 'Unverified');
    await sees('#coverage', /30\d of 30\d files reviewed · 1 skipped/);
    assert.doesNotMatch(await panel.locator('#review').innerText(), /Name this|may be zero/);
    assert.doesNotMatch(await panel.locator('#review').innerText(), /round/);
    await button('Select All').click();
    await button('Send 2 to Writer').waitFor();

    for (const name of [/^Optional/, /^Refuted/, /^Coverage/]) await button(name).press('Enter');
    await sees('.finding', /may be zero.*Refuted: The caller checks it/);
    await sees('#review', /Name this.*yarn\.lock was skipped/s);
    await assertAccessible(panel);
    await assertKeyboardReachesAll(panel);
  });

  it('charts the statistics by team, role and model', async () => {
    await editor.command('Bureau: Show Statistics');
    panel = await editor.webview('#statistics');
    await button('Tickets 4').press('Enter');
    await sees('.charts', /deep-research1.*researcher2.*scripted4/);
    await assertAccessible(panel);
  });
});
