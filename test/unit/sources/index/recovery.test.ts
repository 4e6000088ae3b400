import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { lockedPdf } from '../readers/documents';
import { workspaceWith } from './fixture';

function databaseIn(state: string): string {
  const folder = join(state, 'index');
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.db'))!,
  );
}

/** Runs a script in another process, where `search()` looks for "apple". Gives what it prints. */
async function elsewhere(root: string, state: string, script: string): Promise<string> {
  const program = `
    const { openIndex } = require('./src/sources/index');
    const { openWorkspace } = require('./src/sources/workspace');
    const index = openIndex(openWorkspace(process.argv[1]), process.argv[2]);
    const search = () => index.search('apple', { named: [], limit: 5 });
    ${script}`;
  const words = ['--require', 'tsx/cjs', '-e', program, root, state];
  return (await promisify(execFile)(process.execPath, words)).stdout.trim();
}

describe('the index as a cache', () => {
  const harms: Record<string, (file: string) => void> = {
    overwritten: (file) => writeFileSync(file, 'x'.repeat(5000)),
    'cut short': (file) => truncateSync(file, statSync(file).size / 2),
    emptied: (file) => truncateSync(file),
    deleted: (file) => rmSync(join(file, '..'), { recursive: true }),
    'left locked by a crash'(file) {
      mkdirSync(`${file}.lock`);
      writeFileSync(join(file, `../turn.${spawnSync(process.execPath, ['-v']).pid}.x`), '');
    },
  };
  for (const [name, harm] of Object.entries(harms)) {
    it(`is rebuilt when ${name}`, async () => {
      const { paths, state } = workspaceWith({ 'a.md': 'apple' });
      await paths('apple');
      harm(databaseIn(state));
      assert.deepEqual(await paths('apple'), ['a.md']);
    });
  }

  it("takes the place of another version's", async () => {
    const { paths, state } = workspaceWith({ 'a.md': 'apple' });
    mkdirSync(join(state, 'index'));
    writeFileSync(join(state, 'index/index-0.db'), 'old');
    await paths('apple');
    assert.equal(readdirSync(join(state, 'index')).length, 1);
  });

  it('waits for a live process, says so, and goes on when that is done', async () => {
    const { search, state } = workspaceWith({ 'a.md': 'apple' });
    const turn = join(state, `index/turn.${process.pid}.other`);
    mkdirSync(join(state, 'index'));
    writeFileSync(turn, '');
    const heard: string[] = [];
    const onProgress = (message: string): void => {
      heard.push(message);
      rmSync(turn);
    };
    assert.equal((await search('apple', { onProgress })).passages.length, 1);
    assert.match(heard.join(), /^Waiting for another window/);
  });

  it('serves two processes at once, and keeps neither alive', async () => {
    const { root, state } = workspaceWith({ 'a.md': 'apple', 'b.md': 'apple' });
    const script = `Promise.all(Array.from({ length: 20 }, search)).then((results) =>
      console.log(results.flatMap(({ passages }) => passages).length))`;
    const outputs = await Promise.all([1, 2].map(() => elsewhere(root, state, script)));
    assert.deepEqual(outputs, ['40', '40']);
  });

  it('gives its reasons in the language of the process that asks', async () => {
    const { root, state, search } = workspaceWith({ 'a.pdf': lockedPdf(), 'b.png': 'x' });
    const english = (await search('apple')).skipped;
    const script = `
      require('node:worker_threads').setEnvironmentData('bureau.translations', {
        'Skipped {0}: {1}.': '已跳过 {0}：{1}。',
        'it is locked with a password': '有密码保护',
        'pictures are not read': '不读取图片',
      });
      search().then(({ skipped }) => console.log(skipped.join('')))`;
    assert.equal(
      await elsewhere(root, state, script),
      '已跳过 a.pdf：有密码保护。已跳过 b.png：不读取图片。',
    );
    assert.deepEqual((await search('apple')).skipped, english);
  });

  it('reports progress, stops when cancelled, and finishes the next time', async () => {
    const filler = 'Riders pay a fare at each stop.\n\n'.repeat(1500);
    const files = Object.fromEntries(Array.from({ length: 150 }, (_, at) => [`${at}.md`, filler]));
    const { search, paths } = workspaceWith({ ...files, 'z.md': 'apple' });
    const controller = new AbortController();
    const onProgress = (message: string): void => controller.abort(new Error(message));
    await assert.rejects(
      search('apple', { signal: controller.signal, onProgress }),
      /Indexing file \d+ of 151/,
    );
    assert.deepEqual(await paths('apple', 'z.md'), ['z.md']);
  });

  it('refuses to search once it is disposed', async () => {
    const { paths, dispose } = workspaceWith({ 'a.md': 'apple' });
    dispose();
    await assert.rejects(paths('apple'), { name: 'AbortError' });
  });
});
