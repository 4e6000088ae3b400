// npm works offline here, from the cache that `npm ci` has filled.
import assert from 'node:assert/strict';
import { exec } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { folderWith } from '../support/desk';
import { startEndpoint, type Endpoint } from '../support/endpoint';
import { openTerminal } from '../support/terminal';

const REPOSITORY = resolve(__dirname, '../..');
const shell = async (command: string, options: object) =>
  (await promisify(exec)(command, options)).stdout.toString();

const SOURCES = {
  async 'a tarball'() {
    const folder = folderWith();
    const listing = await shell(`npm pack --json "${REPOSITORY}"`, { cwd: folder });
    return join(folder, JSON.parse(listing)[0].filename);
  },
  'the last commit, by its git URL': async () => `git+${pathToFileURL(REPOSITORY)}`,
};

describe('the bureau command, installed outside the checkout', () => {
  let endpoint: Endpoint;
  before(async () => (endpoint = await startEndpoint()));
  after(() => endpoint.close());

  for (const [name, source] of Object.entries(SOURCES)) {
    it(`writes a cited report when it comes from ${name}`, async () => {
      const prefix = folderWith();
      const install = `npm install --global --offline --prefix "${prefix}" "${await source()}"`;
      await shell(install, { cwd: prefix });

      const { root, env } = openTerminal(
        { 'cache.md': 'The cache answers in 12 ms.\n' },
        endpoint.url,
      );
      const command = join(prefix, process.platform === 'win32' ? '' : 'bin', 'bureau');
      const bureau = (args: string) => shell(`"${command}" ${args}`, { cwd: root, env });
      const { id } = JSON.parse(await bureau('run "Report on the cache" --out report.md --json'));
      await bureau(`accept ${id}`);
      assert.match(readFileSync(join(root, 'report.md'), 'utf8'), /12 ms\.\[\^1\].*cache\.md#L1/s);
    });
  }
});
