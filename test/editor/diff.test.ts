import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stateFolderOf } from '../../src/store/folder';
import { journalIds } from '../../src/store/journal';
import { gate } from '../support/desk';
import { startEndpoint, type Endpoint } from '../support/endpoint';
import { edits } from '../support/script';
import { openTerminal } from '../support/terminal';
import { launchEditor, type Editor } from './harness/editor';
import { PACKAGE } from './harness/profile';
import { until } from './harness/until';

const TEXT = `# Moving the office

We will recieve our keys on Monday, and the movers arrive a day later. Each team packs its own desks, and labels every box with a seperate colour so that nothing goes astray.

The kitchen stays closed for a week.

Update your adress with the post room before Friday.
`;
const NAMES = [
  'keys',
  'back',
  'typing',
  'terminal',
  'closed',
  'restart',
  'steer',
  'margin',
  'many/one',
  'many/two',
];

describe('the packaged extension, by mouse and keyboard', () => {
  let endpoint: Endpoint;
  let editor: Editor;

  const read = (name: string) => readFileSync(join(editor.workspace, name), 'utf8');
  const holds = (name: string, words: string) =>
    until(`"${words}" in ${name}`, () => read(name).includes(words));
  const lenses = (title: string) =>
    editor.page.locator('.codelens-decoration a:visible', { hasText: title });
  const shows = (count: number, title: string) =>
    until(`${count} "${title}" lenses`, async () => (await lenses(title).count()) === count);
  const status = (text: string) =>
    editor.page.locator('.statusbar-item', { hasText: `Bureau: ${text}` });
  const press = (key: string) => editor.page.keyboard.press(key);

  async function ask(command: string, title: string, text: string): Promise<void> {
    await editor.command(`Bureau: ${command}`);
    await editor.page.locator('.quick-input-title', { hasText: title }).waitFor();
    await editor.answer(text);
  }

  async function revise(name: string): Promise<void> {
    await editor.open(name);
    await ask('Revise', `Revise ${name}`, `Fix the spelling of ${name}`);
  }

  before(async () => {
    endpoint = await startEndpoint();
    editor = await launchEditor({
      vsix: PACKAGE,
      files: {
        ...Object.fromEntries(NAMES.map((name) => [`${name}.md`, TEXT])),
        'cited.md': 'It is far down.[^1]\n\n[^1]: [the source](source.md#L201)\n',
        'source.md': Array.from({ length: 200 }, (_, at) => `Line ${2 * at + 1}.\n\n`).join(''),
      },
      settings: { 'bureau.model': 'scripted', 'bureau.modelEndpoint': endpoint.url },
    });
  });

  afterEach(async function () {
    if (this.currentTest?.state === 'failed') await editor.screenshot(this.currentTest.title);
    endpoint.script = {};
    await editor.command('Notifications: Clear All Notifications');
    await editor.command('View: Close All Editors');
  });

  after(async () => {
    await editor?.close();
    await endpoint.close();
  });

  it('accepts, undoes, rejects and amends hunks in the diff', async () => {
    await revise('keys.md');
    await lenses('1 of 2').waitFor();
    await status('3 hunks to decide').waitFor();
    await editor.screenshot('diff');
    assert.equal(read('keys.md'), TEXT);

    await lenses('Accept').first().click();
    await holds('keys.md', 'receive');
    await shows(0, '1 of 2');
    await press('ControlOrMeta+z');
    await holds('keys.md', 'recieve');
    await lenses('1 of 2').waitFor();
    await press('ControlOrMeta+Alt+y');
    await press('ControlOrMeta+Alt+n');
    await shows(1, 'Accept');
    await press('ControlOrMeta+z');
    await shows(2, 'Accept');
    assert.equal(read('keys.md'), TEXT.replace('recieve', 'receive'));
    await press('ControlOrMeta+Alt+n');
    await shows(1, 'Accept');
    await editor.page.keyboard.type('new ');
    await editor.page.locator('.tab.active.dirty').waitFor();
    await editor.page.locator('.editor-actions [aria-label^="Accept All"]').click();
    await holds('keys.md', 'new address');
    assert.equal(
      read('keys.md'),
      TEXT.replace('recieve', 'receive').replace('adress', 'new address'),
    );
    await editor.page.locator('.tab', { hasText: 'Proposal' }).waitFor({ state: 'detached' });
  });

  it('follows a footnote to its line in the Markdown preview', async () => {
    await editor.open('cited.md');
    await editor.command('Markdown: Open Preview');
    await (await editor.webview('.footnotes')).getByText('the source').click();
    await until('the cited line', async () => {
      const line = (await editor.webview('p[data-line="200"]')).getByText('Line 201.');
      return line.evaluate((element) => Math.abs(element.getBoundingClientRect().top) < 100);
    });
  });

  it('sends a hunk back with a comment, and previews the result', async () => {
    await revise('back.md');
    await shows(2, 'Send back');
    endpoint.script.reviser = ({ user }) =>
      user.includes('Say location') ? edits([1, 'adress', 'location']) : edits();
    await lenses('Send back').last().click();
    await editor.page.locator('.quick-input-title', { hasText: 'Send Hunk Back' }).waitFor();
    await editor.answer('Say location');
    await editor.page.locator('.codelens-decoration', { hasText: 'As asked' }).waitFor();
    await editor.command('Bureau: Preview the Result');
    await editor.webview('p:has-text("Update your location")');
    await editor.screenshot('preview');
    assert.equal(read('back.md'), TEXT);
    await editor.command('Bureau: Reject All');
    await status('').waitFor({ state: 'hidden' });
  });

  it('shows a rewrite beside what was typed while waiting for it', async () => {
    const { page } = editor;
    const held = gate();
    await revise('typing.md');
    await shows(2, 'Send back');
    endpoint.script.reviser = async () => (await held.wait(), edits([1, 'adress', 'location']));
    await lenses('Send back').last().click();
    await page.locator('.quick-input-title', { hasText: 'Send Hunk Back' }).waitFor();
    await editor.answer('Say location');
    await shows(1, 'decide when it is done');
    await press('ControlOrMeta+Alt+y');
    await page.locator('.notification-toast', { hasText: 'decide when it is done' }).waitFor();
    await page.keyboard.type('soon ');
    await page.locator('.tab.active.dirty').waitFor();
    held.open();

    await page.locator('.editor.modified .view-line', { hasText: 'location' }).waitFor();
    await shows(2, 'Accept');
    await page.locator('.editor-actions [aria-label^="Accept All"]').click();
    await page.locator('.tab', { hasText: 'Proposal' }).waitFor({ state: 'detached' });
    assert.equal(
      read('typing.md'),
      TEXT.replace('recieve', 'soon receive')
        .replace('seperate', 'separate')
        .replace('adress', 'location'),
    );
    assert.equal(await page.getByText('Failed to save').count(), 0);
  });

  it('keeps typing, over a reload, while the terminal runs a follow-up', async () => {
    const { page, workspace, stateDir } = editor;
    const ids = () => journalIds(stateFolderOf(workspace, stateDir));
    const [earlier, held] = [ids(), gate()];
    await revise('terminal.md');
    await shows(2, 'Accept');
    await page.keyboard.type('soon ');
    endpoint.script.reviser = async ({ blocks }) => {
      await held.wait();
      return edits([blocks.find(({ text }) => text.includes('kitchen'))!.number, 'week', 'month']);
    };
    const { bureau } = openTerminal(workspace, endpoint.url, { BUREAU_STATE_DIR: stateDir });
    const steered = bureau(
      'steer',
      ids().find((id) => !earlier.includes(id))!,
      'Make it a month',
    );
    await shows(2, 'decide when it is done');
    await press('ControlOrMeta+s');
    await page.locator('.tab.active.dirty').waitFor({ state: 'detached' });
    await editor.reload();
    await page.locator('.editor.modified .view-line', { hasText: 'soon' }).click();
    await press('ControlOrMeta+Home');
    await press('End');
    await page.keyboard.type(' again');
    held.open();
    await steered;

    await page.locator('.editor.modified .view-line', { hasText: 'month' }).waitFor();
    await page.locator('.editor-actions [aria-label^="Accept All"]').click();
    await holds('terminal.md', 'month');
    assert.match(read('terminal.md'), /^# Moving the office again\n\nWe will soon receive /);
  });

  it('keeps unsaved typing and a follow-up that the terminal ran while the window was closed', async () => {
    const { page, workspace, stateDir } = editor;
    const ids = () => journalIds(stateFolderOf(workspace, stateDir));
    const earlier = ids();
    await revise('closed.md');
    await shows(2, 'Accept');
    await page.keyboard.type('soon ');
    // VS Code backs typing up a second after it ends.
    await page.waitForTimeout(3000);
    const address = page.url();
    await page.goto('about:blank');
    endpoint.script.reviser = ({ blocks }) =>
      edits([blocks.find(({ text }) => text.includes('kitchen'))!.number, 'week', 'month']);
    const { bureau } = openTerminal(workspace, endpoint.url, { BUREAU_STATE_DIR: stateDir });
    await bureau(
      'steer',
      ids().find((id) => !earlier.includes(id))!,
      'Say a month',
    );
    await page.goto(address);

    // The typing comes back in the diff or, if the tabs were not saved in time, in a tab of its own.
    await page.locator('.view-line:visible', { hasText: 'month' }).waitFor({ timeout: 60_000 });
    await editor.command('Bureau: Accept All');
    await holds('closed.md', 'month');
    assert.match(read('closed.md'), /We will soon receive /);
  });

  it('revises several files from the Explorer, in one diff', async () => {
    const { page } = editor;
    const row = (name: string) =>
      page.locator('.explorer-folders-view').getByText(name, { exact: true });
    await row('many').click();
    await row('one.md').click();
    await row('two.md').click({ modifiers: ['ControlOrMeta'] });
    await row('two.md').click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Bureau' }).hover();
    // A menu ignores a click that comes in its first moments.
    await page.getByRole('menuitem', { name: 'Revise' }).click({ delay: 200 });
    await page.locator('.quick-input-title', { hasText: 'Revise 2 files' }).waitFor();
    await editor.answer('Fix the spelling of both');
    await shows(4, 'Accept');
    await editor.screenshot('several-files');

    await lenses('Accept').first().click();
    await until('one hunk to land', () =>
      (read('many/one.md') + read('many/two.md')).includes('receive'),
    );
    await shows(1, '1 of 2');
    await page.locator('.editor-actions [aria-label^="Accept All"]').click();
    await Promise.all(['many/one.md', 'many/two.md'].map((name) => holds(name, 'address')));
    await page.locator('.tab', { hasText: 'Proposal' }).waitFor({ state: 'detached' });
  });

  it('fixes, dismisses and answers findings in their comment threads', async () => {
    const { page } = editor;
    const listed = (word: string) =>
      page.locator('.comments-panel .monaco-list-row', { hasText: word });
    const thread = (word: string) => page.locator('.review-widget:visible', { hasText: word });
    await editor.open('margin.md');
    await editor.command('Bureau: Proofread');
    await listed('seperate').click();
    await thread('seperate').waitFor();
    await editor.screenshot('proofread');
    await thread('seperate').getByText('Dismiss').click();
    await listed('seperate').waitFor({ state: 'detached' });

    await listed('recieve').click();
    await thread('recieve').getByText('Fix', { exact: true }).click();
    await lenses('Accept').click();
    await holds('margin.md', 'receive');
    await page.locator('.tab', { hasText: 'Proposal' }).waitFor({ state: 'detached' });

    endpoint.script.reviser = ({ user }) =>
      user.includes('Say details') ? edits([1, 'adress', 'details']) : edits();
    await listed('adress').click();
    await thread('adress').getByText('Reply to the writer').first().click();
    await page.keyboard.type('Say details');
    await thread('adress').getByText('Reply', { exact: true }).click();
    await lenses('Accept').click();
    await holds('margin.md', 'your details');
    await editor.command('View: Toggle Panel Visibility');
  });

  it('rebases a proposal and resumes an interrupted ticket after a restart', async () => {
    await revise('restart.md');
    await shows(2, 'Accept');
    endpoint.script.reviser = () => new Promise(() => undefined);
    await revise('steer.md');
    await until('the call', () => endpoint.calls.at(-1)?.user.includes('steer.md'));
    await ask('Steer', 'Steer', 'Keep it friendly');
    await editor.page.locator('.tab', { hasText: 'restart.md (Proposal)' }).click();

    const newer = `Added elsewhere.\n\n${TEXT.replace('adress', 'postcode')}`;
    writeFileSync(join(editor.workspace, 'restart.md'), newer);
    await editor.reload();
    await lenses('Redo on the current text').waitFor();
    await editor.screenshot('conflict');
    await editor.command('Bureau: Accept All');
    await holds('restart.md', 'receive');
    assert.equal(
      read('restart.md'),
      newer.replace('recieve', 'receive').replace('seperate', 'separate'),
    );
    await shows(1, 'Reject');
    await lenses('Reject').click();

    endpoint.script = {};
    await status('Interrupted').waitFor();
    await editor.command('Bureau: Resume');
    await shows(2, 'Accept');
    assert.ok(endpoint.calls.some(({ user }) => user.includes('Keep it friendly')));
  });

  it('changes, prunes and deletes tickets from their view', async () => {
    const { page } = editor;
    const tickets = page.locator('[aria-label="Tickets"] .monaco-list-row');
    const fromMenu = async (name: string) => {
      await tickets.first().click({ button: 'right' });
      await page.getByRole('menuitem', { name }).click({ delay: 200 });
    };
    await editor.command('View: Show Bureau');
    await until('the tickets', async () => (await tickets.count()) > 1);
    await editor.screenshot('tickets');
    await ask('Prune Old Tickets', 'Prune', '0');
    await until('only the undecided ticket', async () => (await tickets.count()) === 1);

    await fromMenu('Change Constraints');
    await page.locator('.quick-input-title', { hasText: 'Change Constraints' }).waitFor();
    await editor.answer('for the movers | in British English');
    await shows(2, 'Accept');
    assert.ok(endpoint.calls.some(({ user }) => user.includes('in British English')));

    await fromMenu('Delete Ticket');
    await page.locator('.monaco-dialog-box').getByRole('button', { name: 'Delete' }).click();
    await page.getByText('Nothing changes until you accept it.').waitFor();
    await page.locator('.tab', { hasText: 'Proposal' }).waitFor({ state: 'detached' });
    assert.equal(read('steer.md'), TEXT);
  });
});
