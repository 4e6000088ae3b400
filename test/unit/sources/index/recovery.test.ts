import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { workspaceWith } from './fixture';

function databaseIn(state: string): string {
  const folder = join(state, 'index');
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.db'))!,
  );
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
    const script = `
      const { openIndex } = require('./src/sources/index');
      const { openWorkspace } = require('./src/sources/workspace');
      const index = openIndex(openWorkspace(process.argv[1]), process.argv[2]);
      const search = () => index.search('apple', { named: [], limit: 5 });
      Promise.all(Array.from({ length: 20 }, search)).then((results) =>
        console.log(results.flatMap(({ passages }) => passages).length));`;
    const run = (): Promise<{ stdout: string }> =>
      promisify(execFile)(process.execPath, ['--require', 'tsx/cjs', '-e', script, root, state]);
    const outputs = await Promise.all([run(), run()]);
    assert.deepEqual(
      outputs.map(({ stdout }) => stdout.trim()),
      ['40', '40'],
    );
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
