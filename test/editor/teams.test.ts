import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startEndpoint, type Endpoint } from '../support/endpoint';
import { launchEditor, type Editor } from './harness/editor';
import { REPOSITORY } from './harness/profile';
import { until } from './harness/until';

/** The example files of the manual, so that it cannot drift from what runs. */
function manualExamples(): [path: string, text: string][] {
  const manual = readFileSync(join(REPOSITORY, 'docs/teams.md'), 'utf8');
  const examples = manual.matchAll(/`(\.bureau\/(?:teams|roles)\/[\w.-]+)`:\n\n```\w+\n(.*?)```/gs);
  return [...examples].map(([, path, text]) => [path, text]);
}

describe('own teams in the editor', () => {
  let endpoint: Endpoint;
  let editor: Editor;

  const at = (name: string) => join(editor.workspace, name);
  const holds = (name: string, words: string) =>
    until(`"${words}" in ${name}`, () => readFileSync(at(name), 'utf8').includes(words));
  const press = (key: string) => editor.page.keyboard.press(key);
  const type = (text: string) => editor.page.keyboard.type(text);
  const shown = (selector: string, hasText?: string | RegExp) =>
    editor.page.locator(`${selector}:visible`, { hasText }).first();
  const suggests = (labels: string[]) =>
    until(`the suggestions ${labels}`, async () => {
      const rows = editor.page.locator('.suggest-widget.visible .label-name');
      assert.deepEqual(await rows.allInnerTexts(), labels);
      return true;
    });

  async function pick(label: string): Promise<void> {
    await shown('.quick-input-list .monaco-list-row').waitFor();
    await editor.page.keyboard.insertText(label);
    await shown('.quick-input-list .monaco-list-row.focused .label-name', label).click();
  }

  async function create(kind: string, original: string, name: string): Promise<void> {
    await editor.command(`Bureau: New ${kind}`);
    await shown('.quick-input-title', `New ${kind}`).waitFor();
    await pick(original);
    await shown('.quick-input-message', 'Name the').waitFor();
    await editor.answer(name);
    await shown(`.monaco-editor.focused[data-uri*="/${name}."] .view-line`, /\w/).waitFor();
  }

  async function brief(files: string[], objective: string): Promise<void> {
    for (const file of files) await shown('.quick-input-list .label-name', file).click();
    await shown('.quick-input-action .monaco-button', 'OK').click();
    await shown('.quick-input-message', 'What should the team do?').waitFor();
    await editor.answer(objective);
  }

  before(async () => {
    endpoint = await startEndpoint();
    editor = await launchEditor({
      files: {
        'CHANGELOG.md': '# Changelog\n\nRelease 2 starts twice as fast.\n',
        'commits.txt': 'a1b2c3 Fix the crash on save.\n',
        'plans.md': 'Release 3 is a secret.\n',
        'typos.md': 'It is teh end.\n',
      },
      settings: {
        'bureau.model': 'scripted',
        'bureau.modelEndpoint': endpoint.url,
        'bureau.reflectOnClose': true,
      },
    });
  });

  afterEach(async function () {
    if (this.currentTest?.state === 'failed') await editor.screenshot('teams-failed');
  });

  after(async () => {
    await editor?.close();
    await endpoint.close();
  });

  it('copies a built-in team, completes its settings and roles, and marks an unsaved mistake', async () => {
    await create('Team', 'report', 'mine');
    await holds('.bureau/teams/mine.yaml', 'roles: [lead, researcher]');
    await press('ControlOrMeta+End');
    await editor.page.keyboard.insertText('  - { name: Show, kind: present,  }');
    await press('ArrowLeft');
    await press('ArrowLeft');
    await press('Control+Space');
    await suggests(['roles', 'each', 'items', 'when', 'tree', 'approve', 'reworks']);
    await editor.screenshot('teams-keys');
    await press('Enter');
    await suggests(['fit-scorer', 'publisher']);
    await type('nobody');
    await press('Escape');
    await shown('.squiggly-error').waitFor();
    await until('the mistake', async () => {
      await press('F8');
      await shown('.marker-widget', 'There is no role named "nobody"').waitFor({ timeout: 500 });
      return true;
    });
    await editor.screenshot('teams-mistake');
    await editor.command('File: Revert File');
    await shown('.squiggly-error').waitFor({ state: 'hidden' });
  });

  it('copies a built-in role, and completes its front matter', async () => {
    await create('Role', 'publisher', 'charter');
    await press('ArrowDown');
    await press('End');
    await press('Enter');
    await type('dim');
    await press('Control+Space');
    await shown('.suggest-widget', 'For a reviewer').waitFor();
    await press('Enter');
    await suggests(['correctness', 'security', 'tests', 'design']);
    await press('Escape');
    await editor.command('File: Revert File');
  });

  it('runs the team of the manual on the files that are picked', async () => {
    const examples = manualExamples();
    assert.equal(examples.length, 4);
    for (const [path, text] of examples) writeFileSync(at(path), text);
    await editor.command('Bureau: Run Team');
    await shown('.quick-input-title', 'Run Team').waitFor();
    await editor.screenshot('teams-run');
    await pick('release-notes');
    await brief(['CHANGELOG.md', 'commits.txt'], 'Release 2');
    await shown('.statusbar-item', 'to decide').waitFor();
    await editor.command('Bureau: Accept All');
    await holds('release-2.md', 'twice as fast');
    await holds('release-2.md', 'crash on save');
    await editor.command('View: Close All Editors');
    assert.deepEqual(
      endpoint.calls.map(({ agent, user }) => [agent, user.includes('secret')]),
      [
        ['composer', false],
        ['editor', false],
        ['editor', false],
      ],
    );
  });

  it('asks for the files of a team that needs them, and reflects when its work is rejected', async () => {
    const lessons = '.bureau/memory/roles/reviser.md';
    await editor.command('Bureau: Run Team');
    await shown('.quick-input-title', 'Run Team').waitFor();
    await pick('revise');
    await brief(['typos.md'], 'Fix the spelling');
    await shown('.statusbar-item', 'to decide').waitFor();
    await editor.command('Bureau: Reject All');

    await shown('.notification-toast', 'proposes lessons').getByText('Open Proposal').click();
    await shown('.codelens-decoration', 'A lesson for the reviser').waitFor();
    assert.equal(existsSync(at(lessons)), false);
    await editor.command('Bureau: Reject All');
    await shown('.statusbar-item', 'to decide').waitFor({ state: 'hidden' });

    await editor.command('Bureau: Reflect');
    await shown('.codelens-decoration a', 'Accept').click();
    await holds(lessons, '- Prefer short words.');
  });
});
