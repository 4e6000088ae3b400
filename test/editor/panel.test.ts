import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Frame, Locator } from 'playwright-core';
import { HttpFault, startEndpoint, type Endpoint } from '../support/endpoint';
import { edits } from '../support/script';
import { launchEditor, type Editor } from './harness/editor';
import { REPOSITORY } from './harness/profile';
import { until } from './harness/until';
import { animationsIn } from './panel-keys';
import { MARKUP, OBJECTIVE, TEAM } from './panel-script';

const READY = 'The proposal is ready for you';

describe('the panel', () => {
  let endpoint: Endpoint;
  let editor: Editor;
  let panel: Frame;
  const violations: string[] = [];

  const button = (name: string | RegExp): Locator =>
    panel.getByRole('button', { name, exact: true });
  const sees = (part: string, text: string): Promise<void> =>
    panel.locator(part, { hasText: text }).first().waitFor();

  /** A webview that is reloaded or reopened is a new frame. */
  async function find(): Promise<void> {
    panel = await editor.webview('#attention');
  }

  /** Each ticket needs an objective of its own, or its replies would come from the cache. */
  async function writeReport(objective: string): Promise<void> {
    await editor.command('Bureau: Write Report');
    await editor.answer(objective);
    await find();
    await sees('h1', objective);
  }

  before(async () => {
    endpoint = await startEndpoint();
    editor = await launchEditor({
      copyOf: join(REPOSITORY, 'media/sample'),
      settings: { 'bureau.model': 'scripted', 'bureau.modelEndpoint': endpoint.url },
    });
    await editor.page.getByRole('tab', { name: 'Bureau' }).waitFor();
    editor.page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) violations.push(message.text());
    });
  });

  beforeEach(() => {
    endpoint.script = { ...TEAM };
    endpoint.delayMs = 0;
  });

  afterEach(async function () {
    if (this.currentTest?.state === 'failed') await editor.screenshot('panel-failure');
    assert.deepEqual(violations, []);
  });

  after(async () => {
    await editor?.close();
    await endpoint?.close();
  });

  it('follows a report through its rework, and sends a ticked finding to the writer', async () => {
    await writeReport(OBJECTIVE);
    await sees('#attention', READY);
    await sees('#machine', 'rework ×1');
    await sees('#machine .live', 'Confirmed');
    await sees('#review', 'Judged by scripted');
    await sees('#gaps', 'What insurance would cost.');
    await sees('#draft', '€264,000');
    await button(/^Optional/).click();
    await sees('.finding', MARKUP);
    assert.equal(await panel.locator('img').count(), 0);

    await panel.getByRole('checkbox', { name: /popular/ }).press('Space');
    await button('Send 1 to Writer').press('Enter');
    await sees('#draft', 'drew riders');
    await sees('#attention', READY);
    await sees('#machine', 'reopened ×1');
  });

  it('opens evidence and the proposal beside itself, and accepts', async () => {
    await writeReport(`${OBJECTIVE} Be brief.`);
    await sees('#attention', READY);
    await button(/^E2: notes\/costs\.md/).click();
    await editor.page.locator('.tab.active', { hasText: 'costs.md' }).waitFor();
    await button('Open Proposal').click();
    await editor.page.locator('.monaco-diff-editor').waitFor();

    const status = await panel.locator('#attention').innerText();
    const path = join(editor.workspace, /words for (\S+)/.exec(status)![1]);
    assert.equal(existsSync(path), false);
    await button('Accept All').click();
    await sees('#attention', 'Accepted');
    await until('the saved report', () => readFileSync(path, 'utf8').includes('€264,000'));
  });

  it('returns as it was after being closed or reloaded in mid-run', async () => {
    endpoint.script.composer = (call) => {
      endpoint.delayMs = 60_000;
      return TEAM.composer!(call);
    };
    await writeReport(`${OBJECTIVE} Take your time.`);
    await sees('.streaming', '# Expanding');
    await button(/^Budget/).click();
    await panel.getByRole('textbox').fill('Half a thought');

    async function isAsItWas(): Promise<void> {
      await find();
      await sees('h1', 'Take your time.');
      assert.equal(await panel.getByRole('textbox').inputValue(), 'Half a thought');
      assert.equal(await button(/^Budget/).getAttribute('aria-expanded'), 'false');
    }

    await editor.command('View: Close All Editors');
    await until('the panel to close', () => panel.isDetached());
    await editor.command('Bureau: Show Panel');
    await isAsItWas();
    await sees('.streaming', '# Expanding');

    await editor.reload();
    await isAsItWas();
    await sees('#attention', 'Interrupted');
    const before = endpoint.calls.length;
    endpoint.script = TEAM;
    endpoint.delayMs = 0;
    await button('Resume').click();
    await sees('#attention', READY);
    assert.equal(endpoint.calls[before].agent, 'composer');
  });

  it('pauses, queues a steer, and shows which step took it', async () => {
    endpoint.delayMs = 60_000;
    await writeReport(`${OBJECTIVE} Wait for me.`);
    // The tests' profile has the editor's own setting for reduced motion on.
    await panel.locator('.vscode-reduce-motion #attention .codicon-loading').waitFor();
    assert.deepEqual(await animationsIn(panel), []);
    await button('Pause').click();
    await sees('#machine .live', 'Blocked');
    await panel.getByRole('textbox').fill('Lead with the cost');
    await panel.getByRole('textbox').press('Enter');
    await sees('#steers', 'Queued');
    endpoint.delayMs = 0;
    await button('Resume').click();
    await sees('#steers', 'Taken by the lead');
    await sees('#attention', READY);
  });

  it('drops a branch of the research that hangs', async () => {
    endpoint.script.researcher = (call) =>
      call.user.includes('Question: How many') ? TEAM.researcher!(call) : new Promise(() => {});
    endpoint.script.composer = () => ({ text: '# Trips\n\nThere were 38,400 trips. [E1]' });
    await writeReport(`${OBJECTIVE} Skip the slow part.`);
    await button('Drop: What would more e-bikes cost?').click();
    await sees('#attention', READY);
    await button(/^Research/).click();
    await sees('.branch.dropped', 'What would more e-bikes cost?');
  });

  it("takes a finding's own fix with no model call, and rejects the proposal", async () => {
    endpoint.script.reviser = () => edits();
    await writeReport(`${OBJECTIVE} Mend it myself.`);
    await sees('#attention', 'The draft did not pass review');
    const before = endpoint.calls.length;
    await button(/^Propose Fix/).click();
    await sees('#draft', '€264,000');
    await sees('#attention', READY);
    assert.equal(endpoint.calls.length, before);
    await button('Reject All').click();
    await sees('#attention', 'Rejected');
  });

  it('shows a failure, retries, and runs a step again', async () => {
    endpoint.script.composer = () => Promise.reject(new HttpFault(401));
    await writeReport(`${OBJECTIVE} Try again.`);
    await sees('#attention', 'A step failed');
    await sees('.step.failed', '401');
    endpoint.script = TEAM;
    await button('Retry').click();
    await sees('#attention', READY);

    const before = endpoint.calls.length;
    await button(/^Trace/).click();
    await button(/^Done Editor/)
      .last()
      .click();
    await button(/^Run Again: editor/).click();
    await until('another review', () => endpoint.calls[before]?.agent === 'editor');
    await sees('#attention', READY);
  });

  it('blocks with the gaps when nothing is found, and can be cancelled', async () => {
    endpoint.script.researcher = () => ({ picks: [], gaps: [] });
    await writeReport('What does insurance cost?');
    await sees('#attention', 'No evidence was found');
    await sees('#gaps', 'No source answers');
    await button('Cancel Ticket').click();
    await sees('#attention', 'Cancelled');
    assert.equal(await panel.getByRole('textbox').count(), 0);
  });

  it('turns to a ticket that is started elsewhere, and keeps what was typed for the last', async () => {
    await writeReport(`${OBJECTIVE} Be brief.`);
    await sees('#attention', READY);
    await panel.getByRole('textbox').pressSequentially('Half a thought');
    await editor.explorerMenu('README.md', 'Proofread');
    await sees('h1', 'Proofread README.md');
    assert.equal(await panel.getByRole('textbox').inputValue(), '');

    await editor.command('View: Show Bureau');
    await editor.page.locator('[aria-label="Tickets"] .monaco-list-row').nth(1).click();
    await sees('h1', 'Be brief');
    assert.equal(await panel.getByRole('textbox').inputValue(), 'Half a thought');
  });

  // Last, because later tickets would remember the dismissal.
  it('lets the user overrule a must that survived its reworks', async () => {
    endpoint.script.reviser = () => edits();
    await writeReport(`${OBJECTIVE} Stand firm.`);
    await sees('#attention', 'The draft did not pass review');
    await sees('#machine', 'rework ×2');
    await button('Steer').click();
    await panel.locator('#steer:focus').waitFor();
    await button(/^Overrule/).click();
    await sees('#attention', READY);
  });
});
