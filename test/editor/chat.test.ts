import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gate } from '../support/desk';
import { startEndpoint, type Endpoint } from '../support/endpoint';
import { edits, finding } from '../support/script';
import { launchEditor, type Editor } from './harness/editor';
import { PACKAGE } from './harness/profile';
import { until } from './harness/until';
import { execFileSync } from 'node:child_process';

const FILES = {
  'doc.md': 'We recieve mail.\n\nWe wait untill noon.\n',
  'part.md': 'We recieve mail.\n\nWe wait untill noon.\n',
  'cache.md': '# Cache\n\nThe cache answers in 12 ms.\n',
  'sum.js': 'export function sum(a, b) {\n  return a + b;\n}\n',
};

describe('@bureau in chat', () => {
  let endpoint: Endpoint;
  let editor: Editor;

  const read = (name: string) => readFileSync(join(editor.workspace, name), 'utf8');
  const reply = () => editor.page.locator('.interactive-response').last();
  const says = (text: string | RegExp) => reply().filter({ hasText: text }).waitFor();
  const button = (name: string) => reply().getByRole('button', { name }).first();

  async function send(message: string): Promise<void> {
    await editor.page.locator('.interactive-input-part .monaco-editor').first().click();
    await editor.page.keyboard.press('ControlOrMeta+a');
    await editor.page.keyboard.insertText(`@bureau ${message} `);
    await editor.page.keyboard.press('Enter');
  }

  before(async () => {
    endpoint = await startEndpoint();
    editor = await launchEditor({
      vsix: PACKAGE,
      fixtures: [join(__dirname, 'model-provider')],
      files: FILES,
      settings: {
        'bureau.modelServers': [endpoint.url],
        'chat.disableAIFeatures': false,
      },
    });
    await editor.open('doc.md');
    await editor.command('Chat: Open Chat');
    // Chat needs a model of its own, and with no Copilot picks one only after a first request.
    await until('a model in chat', async () => {
      await send('/status');
      await editor.page
        .locator('.interactive-input-part', { hasText: 'Fixture' })
        .waitFor({ timeout: 8000 });
      return true;
    });
  });

  afterEach(async function () {
    if (this.currentTest?.state === 'failed')
      await editor.screenshot(`chat ${this.currentTest.title}`);
    endpoint.script = {};
  });

  after(async () => {
    await editor?.close();
    await endpoint.close();
  });

  it('explains itself, and calls no model for that or for the status', async () => {
    await send('');
    await says('a cited report');
    await send('/status');
    await says('Nothing is running');
    await editor.screenshot('chat-help');
    assert.deepEqual(endpoint.calls, []);
  });

  it("takes the chat's model if the team has none, and offers to change it", async () => {
    await send('/revise Mend it');
    await says(/from now on it uses Fixture.*Mend it.*needs you/s);
    await button('Choose Model').click();
    await editor.page.locator('.quick-input-list').getByText('scripted').click();
    await editor.page.locator('.notification-toast', { hasText: 'scripted answered' }).waitFor();
    await editor.command('Notifications: Clear All Notifications');
  });

  it('revises the open document, follows up, and changes nothing until the user accepts', async () => {
    await send('/revise Fix the spelling');
    await says('2 hunks to decide');
    endpoint.script.reviser = () => edits([1, 'mail', 'post']);
    await send('Say post');
    await says(/follows up.*3 hunks to decide/s);
    await send('/status');
    await says(/Fix the spelling · 3 hunks/);
    assert.equal(read('doc.md'), FILES['doc.md']);
    await button('Open Proposal').click();
    await editor.page.locator('.codelens-decoration a:visible').first().waitFor();
    await editor.screenshot('chat-revise');
    await editor.page.locator('.editor-actions [aria-label^="Accept All"]').click();
    await until('the edits', () => read('doc.md').startsWith('We receive post.'));
  });

  it('researches beyond the open file, and shows a finding as plain text', async () => {
    const message = 'See [this](command:workbench.action.quit) ![x](http://127.0.0.1/x.png)';
    endpoint.script.editor = () => finding('should', 1, 'cache', message);
    await send('/report How fast is the cache?');
    await says(message);
    await editor.screenshot('chat-report');
    assert.equal(await reply().locator('a[data-href^="command"], .value img').count(), 0);
    assert.ok(
      endpoint.calls.some(({ agent, user }) => agent === 'composer' && user.includes('12 ms')),
    );
  });

  it('keeps to an attached selection', async () => {
    await editor.open('part.md');
    await editor.page.keyboard.press('Shift+End');
    await editor.command('Chat: Add Selection to Chat');
    await editor.open('cache.md');
    await send('/revise Mend this');
    await says(/Mend this.*1 hunk to decide/s);
  });

  it('pauses the ticket when the reply is stopped', async () => {
    const held = gate();
    endpoint.script.reviser = () => held.wait().then(() => edits());
    await send('/revise Make it grand');
    await held.reached;
    await editor.page.keyboard.press('ControlOrMeta+a');
    await editor.page.keyboard.press('Delete');
    await editor.page.locator('.interactive-input-part [aria-label^="Cancel"]').click();
    await editor.page.locator('.statusbar-item', { hasText: 'Bureau: Paused' }).waitFor();
    held.open();
  });

  it('says why it cannot review, and then reviews uncommitted work', async () => {
    await send('/review');
    await button('Initialize Repository').waitFor();
    const git = (...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
        cwd: editor.workspace,
      });
    git('init', '-q');
    git('add', '.');
    git('commit', '-qm', 'Start');
    writeFileSync(
      join(editor.workspace, 'sum.js'),
      FILES['sum.js'].replace('a + b', 'a - b; // BUG'),
    );
    await send('/review Tidy the sum');
    await says(/Must fix.*sum\.js/s);
    await editor.screenshot('chat-review');
  });
});
