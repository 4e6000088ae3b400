import assert from 'node:assert/strict';
import { join } from 'node:path';
import { startEndpoint, type Endpoint } from '../support/endpoint';
import { pdfOf } from '../unit/sources/readers/documents';
import { page, reply, serve, type Site } from '../unit/sources/outside/site';
import { launchEditor, type Editor } from './harness/editor';
import { REPOSITORY } from './harness/profile';
import { until } from './harness/until';

const HELMETS = 'Helmets were worn on 61% of the trips.';
const THEFT = 'Theft of e-bikes fell to 3 a month once the docks had locks.';

describe('research', () => {
  let endpoint: Endpoint;
  let web: Site;
  let editor: Editor;

  const part = (selector: string, hasText?: string | RegExp) =>
    editor.page.locator(selector, { hasText }).first();
  const status = (text: string) =>
    part('.statusbar-item', new RegExp(`Bureau: .*${text}`)).waitFor();
  const asked = (agent: string) =>
    endpoint.calls.filter((call) => call.agent === agent).map(({ user }) => user);
  const panelSays = (text: string) => editor.webview(`body:has-text("${text}")`);

  async function answer(title: string, text: string): Promise<void> {
    await part('.quick-input-title', title).waitFor();
    await editor.answer(text);
  }

  before(async () => {
    endpoint = await startEndpoint();
    web = await serve({ '/theft': page(`<h1>Theft</h1><p>${THEFT}</p>`) });
    web.routes['/search'] = reply({ results: [{ title: 'Theft', url: `${web.origin}/theft` }] });
    editor = await launchEditor({
      copyOf: join(REPOSITORY, 'media/sample'),
      files: {
        'safety.pdf': pdfOf([['A study of riders.'], [HELMETS]]),
        '.vscode/settings.json': JSON.stringify({ 'bureau.search.blockedSites': ['127.0.0.1'] }),
      },
      settings: {
        'bureau.model': 'scripted',
        'bureau.modelEndpoint': endpoint.url,
        'bureau.research.checkpoints': 'each_phase',
        'bureau.search.services': ['searxng'],
        'bureau.search.searxngAddress': web.origin,
        'bureau.search.privateHosts': [web.host],
      },
    });
  });

  afterEach(async function () {
    if (this.currentTest?.state === 'failed') await editor.screenshot(this.currentTest.title);
    endpoint.calls.length = 0;
  });

  after(async () => {
    await editor?.close();
    await endpoint?.close();
  });

  it('follows an edited plan, and grows a branch for a steer from the palette', async () => {
    let release!: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    endpoint.script.researcher = () => released;
    await editor.command('Bureau: Deep Research');
    await answer('Deep Research', 'Should we expand the e-bike trial?');
    await status('go-ahead');

    await editor.command('Bureau: Edit Plan');
    await part('.view-line', 'Limits').waitFor();
    await editor.page.keyboard.press('ControlOrMeta+End');
    await editor.page.keyboard.insertText('- How often were helmets worn?');
    await part('.codelens-decoration a', 'Research This Plan').waitFor();
    await editor.screenshot('research-plan');
    await part('.codelens-decoration a', 'Research This Plan').click();
    await until('the added branch', () => asked('researcher').join().includes('helmets worn?'));
    await part('.tab', 'Research plan').waitFor({ state: 'detached' });

    await editor.command('Bureau: Steer');
    await answer('Steer', 'Look at the battery repairs in the workshop');
    await editor.webview('#research:has-text("Look at the battery repairs")');
    await until('its worker', () => asked('researcher').join().includes('Question: Look at the'));
    await editor.screenshot('research-steered');
    release();
    await status('go-ahead');
  });

  it('writes from an edited brief', async () => {
    await editor.command('Bureau: Edit Brief');
    await part('.quick-input-title', 'Edit Brief: Evidence').waitFor();
    const struck = 'The trial covered only the warm months.';
    await part('.quick-input-list .monaco-list-row', struck).click();
    await editor.screenshot('research-brief');
    await editor.page.getByRole('button', { name: 'OK', exact: true }).click();
    await answer('Your Own Facts', 'The mayor backs the trial.');
    await answer('1 Added', '');
    await editor.command('Bureau: Resume');
    await part('.monaco-diff-editor').waitFor();
    assert.match(asked('composer').join(), /The mayor backs the trial/);
    assert.ok(!asked('composer').join().includes(struck));
  });

  it('opens citations of a PDF and of a page in their stored text', async () => {
    await editor.command('View: Close All Editors');
    await editor.command('Bureau: Show Panel');
    for (const [source, quote] of [
      ['safety.pdf', HELMETS],
      ['theft', THEFT],
    ]) {
      const panel = await editor.webview('#attention');
      await panel.locator(`#draft [title*="${source}"]`).first().click();
      await part('.tab.active', `${source} (stored text)`).waitFor();
      await part('.view-line', quote.slice(0, 20)).waitFor();
      await part('.view-overlays [class*="TextEditorDecorationType"]').waitFor();
      await editor.screenshot(`research-${source}`);
    }
  });

  it('exports the mind map', async () => {
    await editor.command('Bureau: Export Mind Map as Mermaid');
    await part('.view-line', 'helmets worn?').waitFor();
    await editor.command('View: Revert and Close Editor');
  });

  it('builds on the ticket', async () => {
    await editor.command('Bureau: Build on a Ticket');
    await answer('Build on', 'How often were helmets worn on trips?');
    await panelSays('How often were helmets worn on trips?');
    await status('go-ahead');
    await editor.command('Bureau: Cancel');
  });

  it('keeps a report to the file chosen in the Explorer', async () => {
    await editor.explorerMenu('safety.pdf', 'Write Report');
    await answer('Write Report from safety.pdf', 'Helmets worn on trips');
    await until('the review', () => asked('editor').length > 0);
    assert.match(asked('researcher').join(), /61%/);
    assert.doesNotMatch(asked('researcher').join(), /notes\//);
  });

  it('routes a new ticket, and redoes it for a changed objective', async () => {
    await editor.command('View: Close All Editors');
    await editor.command('Bureau: New Ticket');
    await answer('New Ticket', 'What do the e-bikes cost?');
    await until('the review', () => asked('editor').length > 0);
    assert.equal(asked('router').length, 1);

    await editor.command('Bureau: Change Objective');
    await part('.quick-input-list .monaco-list-row', 'What do the e-bikes cost?').click();
    await answer('Change Objective', 'What did riders say in the survey?');
    await until('a new draft', () => asked('composer').join().includes('What did riders say'));
    await part('.monaco-diff-editor').waitFor();
  });

  it('asks before a saved key turns a service on', async () => {
    await editor.command('Bureau: Set Search Key');
    await answer('Set Search Key', 'Brave');
    await answer('Brave Key', 'not-a-real-key');
    await part('.notification-toast', 'The Brave key is saved. Search with it?').waitFor();
  });
});
