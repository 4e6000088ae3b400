import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { openInBrowser, REPORT_MARK } from './browser';
import { testOnDesktop } from './desktop';
import { createProfile, REPOSITORY, type EditorOptions } from './profile';

/** Bundles mocha files behind the `run()` that VS Code calls. */
async function bundle(files: string[], outfile: string): Promise<void> {
  const mocha = JSON.stringify(require.resolve('mocha'));
  const contents = `
    const Mocha = require(${mocha});
    const { format } = require('node:util');
    Mocha.reporters.Base.consoleLog = (...args) => console.log('${REPORT_MARK}' + format(...args));
    exports.run = () => new Promise((resolve, reject) => {
      const mocha = new Mocha.Mocha({ timeout: 60000, fgrep: process.env.HOST_GREP });
      mocha.suite.emit('pre-require', globalThis, '', mocha);
      ${files.map((file) => `require(${JSON.stringify(file)});`).join('\n')}
      const runner = mocha.run((failures) => {
        if (failures === 0 && runner.stats.passes > 0) resolve();
        else reject(new Error(runner.stats.passes + ' passed and ' + failures + ' failed.'));
      });
    });`;
  await build({
    stdin: { contents, resolveDir: REPOSITORY },
    outfile,
    bundle: true,
    platform: 'node',
    external: ['vscode', require.resolve('mocha')],
    logLevel: 'error',
  });
}

/**
 * Runs mocha files inside a real extension host, where they can import `vscode`, and rejects if a
 * test fails. `HOST_GREP` picks tests by name.
 */
export async function testInHost(files: string[], options: EditorOptions = {}): Promise<void> {
  const profile = createProfile(options);
  // VS Code gives a file the API of the extension whose folder it lies in.
  const path = join(REPOSITORY, '.cache/suites', `${process.pid}.cjs`);
  await bundle(files, path);

  async function testInBrowser(): Promise<number> {
    let onExit!: (code: number) => void;
    const exited = new Promise<number>((resolve) => (onExit = resolve));
    const window = await openInBrowser(profile, options, { path, onExit });
    return exited.finally(() => window.close());
  }

  try {
    const inBrowser = Boolean(process.env.CODE_SERVER_DIR);
    const code = await (inBrowser ? testInBrowser() : testOnDesktop(profile, options, path));
    if (code !== 0) throw new Error('Tests failed in the extension host. Their report is above.');
  } finally {
    profile.remove();
    rmSync(path);
  }
}
