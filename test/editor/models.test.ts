import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import {
  type Answer,
  closeServers,
  fails,
  json,
  says,
  serve,
  type Server,
} from '../unit/models/support/server';
import { type Editor, launchEditor } from './harness/editor';
import { PACKAGE_WITH_ENGINE } from './harness/profile';
import { until } from './harness/until';

const KEY = 'sk-right-0123456789';

function offering(id: string, owner: string, key?: string): Answer {
  return (response, request) => {
    let answer = says('{"ready":true}');
    if (request.method === 'GET') answer = json(200, { data: [{ id, owned_by: owner }] });
    if (key && request.headers.authorization !== `Bearer ${key}`) answer = fails(401, 'Bad key');
    answer(response, request);
  };
}

describe('choosing a model', () => {
  let editor: Editor;
  let running: Server;
  let hosted: Server;
  let planted: Server;

  const row = (text: string): Locator =>
    editor.page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first();
  const toast = (text: string | RegExp): Locator =>
    editor.page.locator('.notification-toast', { hasText: text }).first();
  const asks = (text: string): Promise<void> =>
    editor.page.locator('.quick-input-message', { hasText: text }).waitFor();

  function savedSettings(): string {
    const files = ['User', 'Machine'].map((scope) =>
      join(editor.workspace, '../data', scope, 'settings.json'),
    );
    return files.map((file) => (existsSync(file) ? readFileSync(file, 'utf8') : '')).join();
  }

  async function pick(text: string): Promise<void> {
    await editor.page.locator('.quick-input-box input').fill(text);
    await row(text).click();
  }

  async function choose(text: string): Promise<void> {
    await editor.command('Bureau: Choose Model');
    await row('Qwen3 4B').waitFor();
    await pick(text);
  }

  async function enterServer(key: string): Promise<void> {
    await choose('Any compatible URL');
    await asks('base URL');
    await editor.answer(hosted.url);
    await asks(hosted.origin);
    await editor.answer(key);
    await editor.page.getByPlaceholder('Pick or type').waitFor();
    await pick('large');
  }

  before(async () => {
    running = await serve(offering('small.gguf', 'llamacpp'));
    hosted = await serve(offering('large', 'them', KEY));
    planted = await serve(offering('planted', 'them'));
    const plantedSettings = {
      'bureau.model': 'planted',
      'bureau.modelEndpoint': planted.url,
      'bureau.modelServers': [planted.url],
      'bureau.modelFallbacks': [`planted@${planted.url}`],
    };
    editor = await launchEditor({
      vsix: PACKAGE_WITH_ENGINE,
      fixtures: [join(__dirname, 'model-provider')],
      files: {
        '.vscode/settings.json': JSON.stringify(plantedSettings),
        'notes.gguf': 'Not a model at all, only some text.',
      },
      settings: { 'bureau.modelServers': [running.url] },
      env: { BUREAU_MODELS_DIR: join(__dirname, 'no-models'), HF_ENDPOINT: hosted.origin },
    });
    await editor.page.locator('.activitybar [aria-label^="Bureau"]').first().waitFor();
  });

  afterEach(async function () {
    if (this.currentTest?.state === 'failed') await editor.screenshot('models-failure');
    await editor.command('Notifications: Clear All Notifications');
  });

  after(async () => {
    await editor?.close();
    closeServers();
  });

  it('offers what is at hand first, then the built-in model, and tests the choice', async () => {
    await editor.command('Bureau: Choose Model');
    await row('Fixture Ready').waitFor();
    await editor.screenshot('models-picker');
    const listed = await editor.page.locator('.quick-input-list').innerText();
    assert.match(listed, /Fixture Ready.*small\.gguf.*llama\.cpp.*Qwen3 4B.*2\.5 GB/s);
    await pick('small.gguf');
    await toast('small.gguf answered').waitFor();
    assert.match(savedSettings(), /"bureau.model": "small.gguf"/);
  });

  it("uses one of VS Code's own models, with its window", async () => {
    await choose('Fixture Ready');
    await toast(/fixture\/ready answered.*12,000 tokens/).waitFor();
  });

  it('names a spent quota, stops an endless reply, and keeps the last model', async () => {
    await choose('Fixture Spent');
    await toast('quota is used up').waitFor();
    await choose('Fixture Endless');
    await toast('did not end within').waitFor();
    assert.match(savedSettings(), /"bureau.model": "vscode:fixture\/ready"/);
  });

  it('explains a wrong key, and keeps the right one out of the settings', async () => {
    await enterServer('sk-wrong');
    await toast('key is missing or wrong').waitFor();
    await editor.screenshot('models-wrong-key');
    await enterServer(KEY);
    await toast('large answered').waitFor();
    assert.doesNotMatch(savedSettings(), /sk-/);
  });

  it('remembers the key for its origin', async () => {
    await enterServer('');
    await toast('large answered').waitFor();
  });

  it("sets a role's model and a fallback, which never see another origin's key", async () => {
    await choose('Set a model for one role');
    await row('correctness').waitFor();
    await pick('editor');
    await row('Qwen3 4B').waitFor();
    await pick('small.gguf');
    await until('the role', async () => savedSettings().includes(`"editor": "small.gguf@http`));
    await choose('Add a fallback');
    await editor.page.getByPlaceholder('when large fails').waitFor();
    await pick('Fixture Ready');
    await until('the fallback', async () => /Fallbacks": \[\s*"vscode:/.test(savedSettings()));
    assert.ok(running.requests.every(({ headers }) => !headers.authorization));
  });

  it('explains a download that is refused', async () => {
    await choose('Qwen3 1.7B');
    await toast('could not be downloaded').waitFor();
  });

  it('starts the packaged engine, which refuses a file that is no model', async () => {
    await choose('A GGUF file');
    await editor.page.locator('.quick-input-title', { hasText: 'GGUF model' }).waitFor();
    await row('..').waitFor();
    await editor.page.locator('.quick-input-box input').fill(`${editor.workspace}/`);
    await row('notes.gguf').click();
    await toast(/could not be loaded.*GGUF/).waitFor({ timeout: 90_000 });
  });

  it('never contacts an endpoint that the workspace names', () => {
    assert.deepEqual(planted.requests, []);
  });
});
