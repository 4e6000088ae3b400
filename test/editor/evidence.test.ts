import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { startEndpoint, type Endpoint } from '../support/endpoint';
import { edits } from '../support/script';
import { launchEditor, type Editor } from './harness/editor';
import { until } from './harness/until';

const CODE = '# How often a request is tried.\nmaxRetries = 3\n';
const DOCUMENT = 'document-maxretries.md';
const GUIDE = 'The timeout setting is 30.\n\nThe timeout for uploads is 90.\n';
const HOSTILE = '[run](command:workbench.action.quit) $(zap) <b>bold</b>';

/** A record that came with a clone, and that points outside the workspace. */
const CLONED = {
  claim: 'Cloned words stay words.',
  verdict: 'supported',
  sources: [
    { path: 'notes.md', line: 1, endLine: 1, quote: HOSTILE, count: 1, around: '' },
    { path: '../state/x.md', line: 1, endLine: 1, quote: 'Outside.', count: 1, around: '' },
  ],
  origin: { ticket: 'gone', step: null, role: 'writer', judges: [], reviews: 1, date: HOSTILE },
};

describe('evidence in the editor', () => {
  let endpoint: Endpoint;
  let editor: Editor;
  let host: string;
  let visits = 0;
  const site = createServer((request, response) => {
    if (request.url === '/fares') visits++;
    response.setHeader('content-type', 'text/plain');
    response.end('A single fare costs 4 euros on every line.');
  });

  const read = (name: string) => readFileSync(join(editor.workspace, name), 'utf8');
  const holds = (name: string, words: string) =>
    until(`"${words}" in ${name}`, () => read(name).includes(words));
  const press = (key: string) => editor.page.keyboard.press(key);
  const shown = (selector: string, hasText?: string | RegExp) =>
    editor.page.locator(`${selector}:visible`, { hasText }).first();
  const hover = () => shown('.monaco-hover');

  async function goTo(line: number, column = 1): Promise<void> {
    await press('Control+g');
    await editor.answer(`:${line}:${column}`);
  }

  async function hoverShows(words: string): Promise<void> {
    await editor.page.mouse.move(900, 700);
    await until(`a hover with "${words}"`, async () => {
      await press('Escape');
      await press('ControlOrMeta+k');
      await press('ControlOrMeta+i');
      await hover().getByText(words).first().waitFor({ timeout: 1000 });
      return true;
    });
  }

  before(async () => {
    await new Promise<void>((listening) => site.listen(0, '127.0.0.1', listening));
    host = `127.0.0.1:${(site.address() as AddressInfo).port}`;
    endpoint = await startEndpoint({
      lead: () => ({ questions: [{ question: 'maxRetries', keywords: '' }] }),
      researcher: ({ user }) => ({
        picks: [Number(/(\d+)\. maxRetries/.exec(user)![1])],
        gaps: [],
      }),
      composer: () => ({ text: '# Settings\n\nA request is tried 3 times.[E1] That is all.' }),
      reviser: () => edits([1, '3 times', '5 times']),
    });
    editor = await launchEditor({
      files: {
        'src/config.py': CODE,
        'limits.txt': 'The timeout is 30 seconds, for uploads too.\n',
        'guide.md': GUIDE,
        'notes.md': HOSTILE,
        'cloned.md': CLONED.claim,
        '.bureau/evidence/cloned.md.jsonl': JSON.stringify(CLONED),
      },
      settings: {
        'bureau.model': 'scripted',
        'bureau.modelEndpoint': endpoint.url,
        'bureau.citations': 'inline',
        'bureau.search.privateHosts': [host],
      },
    });
  });

  afterEach(async function () {
    if (this.currentTest?.state === 'failed') await editor.screenshot('evidence-failed');
  });

  after(async () => {
    await editor?.close();
    await endpoint.close();
    site.close();
  });

  it('watches a cloned record unasked, shows it as plain text, and links to nothing outside', async () => {
    await editor.open('cloned.md');
    await shown('.squiggly-warning').waitFor();
    await hoverShows('Where did this come from?');
    assert.deepEqual(
      (await hover().locator('.markdown-hover a').allInnerTexts()).map((text) => text.trim()),
      [
        'notes.md, line 1',
        'Refresh stale claims',
        'Compare old and new source',
        'Where did this come from?',
      ],
    );
    assert.equal(await hover().locator('b, .codicon-zap').count(), 0);
    assert.equal(endpoint.calls.length, 0);
  });

  it('documents a setting from its code, and leads from the claim to its source and history', async () => {
    await editor.command('Bureau: Write Report');
    await shown('.quick-input-title', 'Write Report').waitFor();
    await editor.answer('Document maxRetries');
    await shown('.statusbar-item', 'to decide').waitFor();
    await editor.command('Bureau: Accept All');
    await holds(DOCUMENT, '3 times. ([src/config.py, line 2](src/config.py#L2))');
    await editor.command('View: Close All Editors');

    await editor.open(DOCUMENT);
    await goTo(3, 5);
    await hoverShows('maxRetries');
    await editor.screenshot('evidence-hover');
    await hover().getByText('Supported').waitFor();
    await hover().getByText('Where did this come from?').click();
    await shown(
      '.quick-input-list',
      /Document maxRetries.*writer.*Review 1: approved.*Accepted/s,
    ).waitFor();
    await press('Enter');
    await shown('.tab.active', 'config.py').waitFor();
    await shown('.statusbar-item', 'Ln 2, Col 15 (14 selected)').waitFor();
  });

  it('flags the claim when its default is changed and saved, and refreshes it by one line', async () => {
    const [before, calls] = [read(DOCUMENT), endpoint.calls.length];
    await goTo(2, 14);
    await press('Delete');
    await editor.page.keyboard.type('5');
    await press('ControlOrMeta+s');
    await editor.open(DOCUMENT);
    await shown('.squiggly-warning').waitFor();
    await goTo(3, 5);
    await hoverShows('Compare old and new source');
    await hover().getByText('Now: maxRetries = «5»').waitFor();
    await editor.screenshot('evidence-stale');
    await hover().getByText('Compare old and new source').click();
    await shown('.monaco-diff-editor', /=\s3.*=\s5/s).waitFor();
    assert.equal(endpoint.calls.length, calls);

    await editor.open(DOCUMENT);
    await press('ControlOrMeta+.');
    await shown('.action-widget', 'Refresh stale claims').waitFor();
    await press('Enter');
    await shown('.codelens-decoration a', 'Accept').waitFor();
    await editor.command('Bureau: Accept All');
    await holds(DOCUMENT, '5 times');
    assert.equal(read(DOCUMENT), before.replace('3 times', '5 times'));
  });

  it('keeps a quote that only moved fresh, and mends its link with no model', async () => {
    const calls = endpoint.calls.length;
    await until('the record', () => read(`.bureau/evidence/${DOCUMENT}.jsonl`).includes('= 5'));
    writeFileSync(join(editor.workspace, 'src/config.py'), `\n\n${read('src/config.py')}`);
    await editor.command('Bureau: Check Evidence');
    await shown('.notification-toast', '1 fresh, 1 stale, 0 unchecked').waitFor();
    await shown('.notification-toast .monaco-button', 'Mend Links').click();
    await shown('.tab.active', 'Proposal').waitFor();
    await editor.command('Bureau: Accept All');
    await holds(DOCUMENT, 'src/config.py#L4');
    await shown('.tab', 'Proposal').waitFor({ state: 'hidden' });
    assert.equal(endpoint.calls.length, calls);
  });

  it('fact-checks a document, watches what is supported, and shows a reworded claim as unchecked', async () => {
    const record = '.bureau/evidence/guide.md.jsonl';
    await editor.open('guide.md');
    await editor.command('Bureau: Fact-Check');
    await shown('.notification-toast', '1 supported, 1 contradicted').waitFor();
    await editor.screenshot('evidence-factcheck');
    assert.equal(existsSync(join(editor.workspace, record)), false);
    await shown('.notification-toast .monaco-button', 'Watch Supported Claims').click();
    await holds(record, 'The timeout setting is 30.');
    await shown('.statusbar-item', 'to decide').waitFor({ state: 'hidden' });

    await editor.open('guide.md');
    await goTo(1, 5);
    await editor.page.keyboard.type('usual ');
    await hoverShows('It has been reworded');
  });

  it('fetches a web source only on request, and remembers what it found', async () => {
    const quote = 'A single fare costs 3 euros on every line.';
    const source = { ...CLONED.sources[0], path: `http://${host}/fares`, quote, converted: true };
    const record = JSON.stringify({ ...CLONED, sources: [source] });
    writeFileSync(join(editor.workspace, '.bureau/evidence/cloned.md.jsonl'), record);
    await editor.open('cloned.md');
    await hoverShows('Check web sources');
    assert.equal(visits, 0);
    await hover().getByText('Check web sources').click();
    await shown('.notification-toast', '0 fresh, 1 stale').waitFor();
    await editor.command('Bureau: Check Evidence');
    await shown('.notification-toast', '3 documents: 1 fresh, 1 stale, 1 unchecked').waitFor();
    assert.equal(visits, 1);
  });
});
