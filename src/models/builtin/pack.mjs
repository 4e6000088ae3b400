// Puts node-llama-cpp and this platform's binaries in dist/node_modules, for the .vsix.
// As installed it is some ninety packages; bundled, it is a few files.
import { existsSync } from 'node:fs';
import { cp, readFile } from 'node:fs/promises';
import { dirname, relative, resolve } from 'node:path';
import { build } from 'esbuild';

const LIBRARY = 'node_modules/node-llama-cpp';
const platform = { darwin: 'mac', win32: 'win' }[process.platform] ?? process.platform;
const metal = platform === 'mac' && process.arch === 'arm64' ? '-metal' : '';
const binaries = `node_modules/@node-llama-cpp/${platform}-${process.arch}${metal}`;

/** The library finds its data from each module's own URL, so each keeps the URL that it had. */
function keepModuleUrls(entry) {
  return {
    name: 'keep-module-urls',
    setup({ onLoad }) {
      onLoad({ filter: /node-llama-cpp[\\/]dist[\\/].*\.js$/ }, async ({ path }) => {
        const place = relative(dirname(resolve(entry)), path).replaceAll('\\', '/');
        const url = `new URL(${JSON.stringify(`./${place}`)}, import.meta.url).href`;
        return { contents: (await readFile(path, 'utf8')).replaceAll('import.meta.url', url) };
      });
    },
  };
}

// The second is a script that the library starts, to try a binary before it loads it.
for (const name of ['index.js', 'bindings/utils/testBindingBinary.js']) {
  const entry = `${LIBRARY}/dist/${name}`;
  await build({
    entryPoints: [entry],
    outfile: `dist/${entry}`,
    bundle: true,
    minify: true,
    keepNames: true,
    platform: 'node',
    format: 'esm',
    external: ['@node-llama-cpp/*', '@reflink/*', 'electron'],
    banner: {
      js: `const require = (await import('node:module')).createRequire(import.meta.url);`,
    },
    plugins: [keepModuleUrls(entry)],
    logLevel: 'error',
  });
}

const data = ['package.json', 'LICENSE', 'llama/binariesGithubRelease.json', 'llama/grammars'];
for (const name of [...data, 'llama/llama.cpp.info.json']) {
  await cp(`${LIBRARY}/${name}`, `dist/${LIBRARY}/${name}`, { recursive: true });
}
if (existsSync(binaries)) await cp(binaries, `dist/${binaries}`, { recursive: true });
else console.warn(`${binaries} is not installed, so this package cannot run the built-in model.`);
