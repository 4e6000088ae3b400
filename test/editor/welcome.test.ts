import assert from 'node:assert/strict';
import { startEndpoint, type Endpoint } from '../support/endpoint';
import { launchEditor, type Editor } from './harness/editor';
import { PACKAGE } from './harness/profile';
import { until } from './harness/until';

describe('a new user of the universal package, with no folder open', () => {
  let endpoint: Endpoint;
  let editor: Editor;

  const row = (text: string) =>
    editor.page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first();
  const step = (id: string) => editor.page.locator(`.getting-started-step[data-step-id$="#${id}"]`);
  const isDone = (id: string) => step(id).locator('.codicon.complete').waitFor();

  async function take(id: string, button: string): Promise<void> {
    await step(id).locator('.step-title').click();
    await step(id).getByRole('button', { name: button }).click();
  }

  async function palette(): Promise<string> {
    await editor.page.keyboard.press('F1');
    await editor.page.locator('.quick-input-box input').fill('>Bureau: Accept All');
    await editor.page.locator('.quick-input-list .monaco-list-row').first().waitFor();
    const listed = await editor.page.locator('.quick-input-list').innerText();
    await editor.page.keyboard.press('Escape');
    return listed;
  }

  before(async () => {
    endpoint = await startEndpoint();
    editor = await launchEditor({
      vsix: PACKAGE,
      roots: [],
      settings: { 'bureau.modelServers': [endpoint.url] },
    });
  });

  afterEach(async function () {
    if (this.currentTest?.state === 'failed') await editor.screenshot('welcome-failure');
    await editor.command('Notifications: Clear All Notifications');
  });

  after(async () => {
    await editor?.close();
    await endpoint.close();
  });

  it('is told how to get the engine of the built-in model', async () => {
    await editor.command('Bureau: Choose Model');
    await row("built-in model's engine").click();
    const toast = editor.page.locator('.notification-toast', { hasText: /bureau-\w+-\w+\.vsix/ });
    await toast.getByRole('button', { name: 'Install from VSIX' }).waitFor();
    await editor.screenshot('welcome-engine');
  });

  it('goes through the walkthrough to an accepted edit', async () => {
    assert.doesNotMatch(await palette(), /Bureau: Accept All/);
    await editor.command('Bureau: Get Started');
    await step('model').waitFor();
    await take('model', 'Choose Model');
    await row('scripted').click();
    await isDone('model');
    await editor.screenshot('welcome-start');

    await take('revise', 'Revise a Sample Page');
    await isDone('revise');
    const accept = editor.page.locator('.codelens-decoration a:visible', { hasText: 'Accept' });
    await accept.waitFor();
    await step('accept').locator('.step-title').click();
    await editor.screenshot('welcome-diff');
    assert.match(await palette(), /Bureau: Accept All/);
    await accept.click();
    await isDone('accept');
    await until('the mended word', async () =>
      /will\sreceive/.test(await editor.page.locator('.view-lines:visible').last().innerText()),
    );
  });

  it('can read the manual', async () => {
    await editor.command('Bureau: Open Manual');
    await row('Privacy').click();
    await editor.webview('h2#what-is-never-sent');
  });
});
