import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startEndpoint, type Endpoint } from '../support/endpoint';
import { edits } from '../support/script';
import { launchEditor, type Editor } from './harness/editor';
import { PACKAGE } from './harness/profile';
import { until } from './harness/until';

describe('the package, in a VS Code that is set to Simplified Chinese', () => {
  let endpoint: Endpoint;
  let editor: Editor;

  const shown = (part: string, text: string) =>
    editor.page.locator(`${part}:visible`, { hasText: text }).first();
  const lens = (text: string) => shown('.codelens-decoration a', text);

  before(async () => {
    endpoint = await startEndpoint({ reviser: () => edits([1, '受到', '收到']) });
    editor = await launchEditor({
      vsix: PACKAGE,
      locale: 'zh-cn',
      files: { 'ride.md': '你会受到一条短信。\n' },
      settings: { 'bureau.model': 'scripted', 'bureau.modelEndpoint': endpoint.url },
    });
  });

  afterEach(async function () {
    if (this.currentTest?.state === 'failed') await editor.screenshot('language-failure');
  });

  after(async () => {
    await editor?.close();
    await endpoint.close();
  });

  it('revises a file, with the lenses, the status bar and the panel in Chinese', async () => {
    await editor.open('ride.md');
    await editor.command('Bureau: 修改');
    await shown('.quick-input-list .monaco-list-row', '修正错别字、语法和标点').click();
    for (const text of ['接受', '拒绝', '退回']) await lens(text).waitFor();
    await shown('.statusbar-item', '1 处改动待处理').waitFor();

    await editor.command('Bureau: 显示面板');
    const panel = await editor.webview('#attention');
    await panel.getByText('修改建议已就绪').first().waitFor();
    assert.equal(await panel.locator('html').getAttribute('lang'), 'zh-cn');
    await editor.screenshot('language-diff');

    await panel.getByRole('button', { name: '全部接受' }).click();
    const path = join(editor.workspace, 'ride.md');
    await until('the mended word', () => readFileSync(path, 'utf8') === '你会收到一条短信。\n');
  });

  it('gives an error from outside the editor’s layer in Chinese, with its button', async () => {
    await editor.command('Bureau: 审查更改');
    const toast = shown('.notification-toast', '不在 git 仓库中');
    await toast.getByRole('button', { name: '初始化仓库' }).waitFor();
  });
});
