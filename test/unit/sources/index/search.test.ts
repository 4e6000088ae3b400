import assert from 'node:assert/strict';
import { readdirSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { storedText } from '../../../../src/sources/texts';
import { hashOf } from '../../../../src/text/hash';
import { lockedPdf, pdfOf } from '../readers/documents';
import { workspaceWith } from './fixture';

describe('searching the workspace', () => {
  it('gives the exact span, with its line and the hash of the normalized file', async () => {
    const { search, root } = workspaceWith({ 'a.md': '\uFEFF# Costs\r\n\r\nBatteries wear.\r\n' });
    const [{ score, ...passage }] = (await search('battery')).passages as [{ score: number }];
    assert.ok(score > 0);
    assert.deepEqual(passage, {
      path: 'a.md',
      hash: hashOf('# Costs\n\nBatteries wear.\n'),
      heading: 'Costs',
      line: 3,
      text: 'Batteries wear.',
      page: null,
      converted: false,
      trust: 1,
    });
    assert.deepEqual(readdirSync(root), ['a.md']);
  });

  it('finds Chinese, Japanese, accents and identifiers', async () => {
    const { paths } = workspaceWith({
      'zh.md': '电池的寿命是三年，不怕猫。',
      'ja.md': 'バッテリーの交換は無料です。',
      'fr.md': 'Le café est fermé.',
      'a.json': String.raw`{"city": "\u5317\u4eac, Z\u00fcrich"}`,
      'a.ts': 'const maxRetry = parseHTTPHeader(idle_limit);',
    });
    const expected = {
      'zh.md': ['电池寿命多久', '猫', '寿'],
      'ja.md': ['バッテリー交換'],
      'fr.md': ['cafe'],
      'a.json': ['北京', 'zurich'],
      'a.ts': ['maxRetry', 'maxretry', 'max_retry', 'retries', 'http', 'idleLimit'],
    };
    for (const [path, queries] of Object.entries(expected)) {
      for (const query of queries) assert.deepEqual(await paths(query), [path], query);
    }
  });

  it("takes any query as words, never as the database's syntax", async () => {
    const { paths } = workspaceWith({ 'a.md': 'Fares rise.' });
    assert.deepEqual(await paths('"fares AND (NEAR/2 text: -* \''), ['a.md']);
    assert.deepEqual(await paths('?!'), []);
  });

  it('counts a word that most of a small workspace holds', async () => {
    const { paths } = workspaceWith({
      'a.md': 'Bike cost.',
      'b.md': 'Bike lanes.',
      'c.md': 'Bus.',
    });
    assert.deepEqual(await paths('bike cost'), ['a.md', 'b.md']);
  });

  it('leaves out what shares only a stray word with the query', async () => {
    const { paths } = workspaceWith({ 'a.md': 'The depot opens early.' });
    assert.deepEqual(
      await paths('early Jurassic marine reptile fossils found along Dorset coast'),
      [],
    );
    assert.deepEqual(await paths('what is the volcano'), []);
  });

  it('cites a PDF by page, in a stored text that outlives the index', async () => {
    const { search, state } = workspaceWith({ 'a.pdf': pdfOf([['Intro.'], ['Range is 60 km.']]) });
    const { page, converted, hash, line, text } = (await search('range')).passages[0]!;
    rmSync(join(state, 'index'), { recursive: true });
    assert.deepEqual([page, converted], [2, true]);
    assert.equal(storedText(state, hash)!.split('\n')[line - 1], text);
    assert.equal(storedText(state, `../texts/${hash}`), undefined);
  });

  it('lists what it passed over, each time, with one line for each reason', async () => {
    const photos = Object.fromEntries([...'1234567'].map((name) => [`${name}.png`, 'x']));
    const { search } = workspaceWith({
      ...photos,
      '.gitignore': 'out/',
      'out/a.md': 'x',
      'locked.pdf': lockedPdf(),
      'part.pdf': pdfOf([['One.'], []]),
    });
    const expected = [
      'Skipped out/: listed in .gitignore.',
      'Skipped 1.png, 2.png, 3.png, 4.png, 5.png and 2 more: pictures are not read.',
      'Skipped locked.pdf: it is locked with a password.',
      'Skipped part.pdf: only in part, as there is no text, as in a scan, on page 2.',
    ];
    assert.deepEqual((await search('x')).skipped, expected);
    assert.deepEqual((await search('y')).skipped, expected);
  });
});

describe('a changing workspace', () => {
  it('is searched as it is now', async () => {
    const { paths, write, root } = workspaceWith({ 'a.md': 'apple', 'b.md': 'apple' });
    assert.deepEqual(await paths('apple'), ['a.md', 'b.md']);
    write({ 'a.md': 'melon', 'new/c.md': 'apple' });
    rmSync(join(root, 'b.md'));
    assert.deepEqual(await paths('apple'), ['new/c.md']);
    assert.deepEqual(await paths('melon'), ['a.md']);
  });

  it('has no unchanged file parsed again', async () => {
    const { paths, root, state } = workspaceWith({ 'a.html': '<p>apple</p>' });
    await paths('apple');
    // Parsing would store the text anew.
    rmSync(join(state, 'texts'), { recursive: true });
    utimesSync(join(root, 'a.html'), 1, 1);
    assert.deepEqual(await paths('apple'), ['a.html']);
    assert.deepEqual(readdirSync(state), ['index']);
  });

  it('includes unsaved text, until it is reverted', async () => {
    const { paths, unsaved } = workspaceWith({ 'a.md': 'apple' });
    unsaved.set('a.md', 'melon').set('untitled:Untitled-1', 'melon');
    assert.deepEqual([await paths('melon'), await paths('apple')], [['a.md'], []]);
    assert.deepEqual(await paths('melon', 'untitled:Untitled-1'), ['untitled:Untitled-1']);
    unsaved.clear();
    assert.deepEqual([await paths('melon'), await paths('apple')], [[], ['a.md']]);
  });
});

describe('the scope of a search', () => {
  const files = {
    '.gitignore': 'out/',
    'a.md': 'apple',
    'docs/b.md': 'apple',
    'out/c.md': 'apple',
  };

  it('is what the user named, even if git ignores it, and only for that search', async () => {
    const { paths, search } = workspaceWith(files);
    assert.deepEqual(await paths('apple', '.'), ['a.md', 'docs/b.md']);
    assert.deepEqual(await paths('apple', 'docs/'), ['docs/b.md']);
    assert.deepEqual(await paths('apple', 'out'), ['out/c.md']);
    assert.deepEqual(await paths('apple'), ['a.md', 'docs/b.md']);
    assert.deepEqual(await search('apple', { named: ['gone.md'] }), {
      passages: [],
      skipped: ['Skipped gone.md: there is no such file or folder.'],
    });
    await assert.rejects(paths('apple', '../x'), { kind: 'usage', message: /outside/ });
  });

  it('never holds a private file, whether named or linked', async () => {
    const key = `apple\n-----BEGIN PRIVATE KEY-----\n${'A'.repeat(64)}\n`;
    const { paths, root } = workspaceWith({
      '.env': 'apple',
      'k.txt': key,
      '.ssh/config': 'apple',
    });
    symlinkSync(join(root, '.ssh'), join(root, 'link'), 'junction');
    for (const named of [[], ['.env'], ['k.txt'], ['.ssh'], ['link'], ['link/config']]) {
      assert.deepEqual(await paths('apple', ...named), [], named.join());
    }
  });

  it('heeds a .bureauignore as Windows writes it, and accents as macOS does', async () => {
    const { paths } = workspaceWith({
      '.bureauignore': Buffer.from('\uFEFFpay.md\r\ncaf\u00e9.md\r\n', 'utf16le'),
      'a.md': 'apple',
      'pay.md': 'apple',
      'cafe\u0301.md': 'apple',
    });
    assert.deepEqual(await paths('apple'), ['a.md']);
  });

  it('loses a file as soon as .bureauignore lists it', async () => {
    const { paths, write } = workspaceWith(files);
    await paths('apple');
    write({ '.bureauignore': 'docs/' });
    assert.deepEqual(await paths('apple'), ['a.md']);
    assert.deepEqual(await paths('apple', 'docs/b.md'), []);
  });
});
