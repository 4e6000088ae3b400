// Lays out the built-in model's engine for a platform's package. As installed, node-llama-cpp is
// some ninety packages; bundled, it is a few files.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cp, mkdir, readFile, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { LICENCES, licencesOf } from './licences.mjs';

/** The package of node-llama-cpp's binaries for each of VS Code's platforms. */
export const BINARIES: Record<string, string> = {
  'darwin-arm64': 'mac-arm64-metal',
  'darwin-x64': 'mac-x64',
  'linux-arm64': 'linux-arm64',
  'linux-x64': 'linux-x64',
  'win32-arm64': 'win-arm64',
  'win32-x64': 'win-x64',
};

const LIBRARY = 'node_modules/node-llama-cpp';
const DATA = [
  'package.json',
  'llama/binariesGithubRelease.json',
  'llama/llama.cpp.info.json',
  'llama/grammars',
];

/** Puts the library and the platform's binaries in `folder/node_modules`. */
export async function addEngine(platform: string, folder: string): Promise<void> {
  // The second is a script that the library starts, to try a binary before it loads it.
  const entries = ['index.js', 'bindings/utils/testBindingBinary.js'];
  const inputs = await Promise.all(
    entries.map((name) => bundle(`${LIBRARY}/dist/${name}`, folder)),
  );
  await writeFile(join(folder, LIBRARY, LICENCES), licencesOf(inputs.flat()));
  for (const name of DATA) {
    await cp(join(LIBRARY, name), join(folder, LIBRARY, name), { recursive: true });
  }
  const binaries = `node_modules/@node-llama-cpp/${BINARIES[platform]}`;
  const source = existsSync(binaries) ? binaries : await download(binaries);
  await cp(source, join(folder, binaries), { recursive: true });
}

/** Resolves to the files that went into the bundle. */
async function bundle(entry: string, folder: string): Promise<string[]> {
  const { metafile } = await build({
    entryPoints: [entry],
    outfile: join(folder, entry),
    bundle: true,
    minify: true,
    keepNames: true,
    metafile: true,
    platform: 'node',
    format: 'esm',
    external: ['@node-llama-cpp/*', '@reflink/*', 'electron'],
    banner: {
      js: `const require = (await import('node:module')).createRequire(import.meta.url);`,
    },
    plugins: [keepModuleUrls(entry)],
    logLevel: 'error',
  });
  return Object.keys(metafile.inputs);
}

/** The library finds its data from each module's own URL, so each keeps the URL that it had. */
function keepModuleUrls(entry: string): Plugin {
  return {
    name: 'keep-module-urls',
    setup({ onLoad }) {
      onLoad({ filter: /node-llama-cpp[\\/]dist[\\/].*\.js$/ }, async ({ path }) => {
        const place = relative(dirname(await realpath(entry)), path).replaceAll('\\', '/');
        const url = `new URL(${JSON.stringify(`./${place}`)}, import.meta.url).href`;
        return { contents: (await readFile(path, 'utf8')).replaceAll('import.meta.url', url) };
      });
    },
  };
}

/** npm installs only this machine's binaries. Another's are fetched as the lock file pins them. */
async function download(installedAs: string): Promise<string> {
  const lock = JSON.parse(await readFile('package-lock.json', 'utf8'));
  const { version, integrity } = lock.packages[installedAs];
  const spec = `${installedAs.replace('node_modules/', '')}@${version}`;
  const folder = join('.cache/engines', spec);
  if (existsSync(folder)) return folder;

  const cwd = `${folder}.part`;
  await mkdir(cwd, { recursive: true });
  const pack = [process.env.npm_execpath!, 'pack', '--json', spec];
  const [packed] = JSON.parse(execFileSync(process.execPath, pack, { cwd, encoding: 'utf8' }));
  if (packed.integrity !== integrity) throw new Error(`${spec} differs from package-lock.json.`);
  execFileSync('tar', ['-xzf', packed.filename], { cwd });
  await rename(join(cwd, 'package'), folder);
  await rm(cwd, { recursive: true });
  return folder;
}
