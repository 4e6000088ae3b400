// Usage: node esbuild.mjs [--dev] [TARGET]...   With no target, everything is built.
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import writeAtomically from 'write-file-atomic';
import { LICENCES, licencesOf } from './scripts/licences.mjs';

const { values, positionals } = parseArgs({
  options: { dev: { type: 'boolean', default: false } },
  allowPositionals: true,
});

// Each of these gets a file of its own in dist/lib, shared by the extension and the CLI. Behind an
// `await import()`, it is then not even parsed until it is needed.
const heavy = [
  'openai',
  'undici',
  '@pydantic/genai-prices',
  'yaml',
  'iconv-lite',
  'quickjs-emscripten-core',
  '@jitl/quickjs-singlefile-cjs-release-sync',
  'chardet',
  'unpdf',
  'mammoth',
  'linkedom',
  'parse5',
  '@mozilla/readability',
  '@modelcontextprotocol/client',
  '@modelcontextprotocol/client/stdio',
  '@modelcontextprotocol/server',
  '@modelcontextprotocol/server/stdio',
];

const loadHeavyFromLib = {
  name: 'load-heavy-from-lib',
  setup({ onResolve }) {
    const filter = new RegExp(`^(${heavy.join('|')})$`);
    onResolve({ filter }, ({ path }) => ({ path: `./lib/${path}.js`, external: true }));
  },
};

const node = {
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  outdir: 'dist',
  // `require` is quicker than `import()`, and sees the default export of a bundled ES module.
  supported: { 'dynamic-import': false },
};
const program = { ...node, plugins: [loadHeavyFromLib] };

const targets = {
  extension: {
    ...program,
    // Activation reads only the first. The second is loaded when Bureau is used.
    entryPoints: { extension: 'src/vscode/extension.ts', bureau: 'src/vscode/bureau.ts' },
    external: ['vscode', './bureau'],
  },
  cli: { ...program, entryPoints: { cli: 'src/cli/main.ts' } },
  worker: {
    ...program,
    entryPoints: {
      worker: 'src/sources/index/worker.ts',
      // SQLite looks for this file beside the script that loads it.
      'node-sqlite3-wasm': './node_modules/node-sqlite3-wasm/dist/node-sqlite3-wasm.wasm',
    },
    loader: { '.wasm': 'copy' },
  },
  engine: {
    ...node,
    entryPoints: { engine: 'src/models/builtin/engine.ts' },
    // node-llama-cpp can only be imported, never required.
    format: 'esm',
    supported: {},
    outExtension: { '.js': '.mjs' },
    external: ['node-llama-cpp'],
  },
  lib: {
    ...node,
    entryPoints: Object.fromEntries(heavy.map((name) => [`lib/${name}`, name])),
    // Only drawing needs these, and Bureau reads text.
    external: ['canvas', '@napi-rs/canvas'],
  },
  webview: {
    entryPoints: { main: 'webview/main.tsx' },
    outdir: 'dist/webview',
    target: 'es2022',
    loader: { '.ttf': 'file' },
    assetNames: '[name]',
  },
};

/** Resolves to the files that went into it. */
async function buildTarget(name) {
  if (!(name in targets)) {
    throw new Error(
      `There is no target "${name}". Choose from ${Object.keys(targets).join(', ')}.`,
    );
  }
  const { outputFiles, metafile } = await build({
    bundle: true,
    minify: !values.dev,
    sourcemap: values.dev,
    write: false,
    metafile: true,
    logLevel: 'silent',
    ...targets[name],
  });
  // An editor or a test may be loading the last build, and must never find half a file.
  for (const { path, text, contents } of outputFiles) {
    await mkdir(dirname(path), { recursive: true });
    const mode = text.startsWith('#!') ? 0o755 : 0o644;
    await writeAtomically(path, Buffer.from(contents), { mode, fsync: false });
  }
  return Object.keys(metafile.inputs);
}

const isWhole = positionals.length === 0;
try {
  const inputs = await Promise.all((isWhole ? Object.keys(targets) : positionals).map(buildTarget));
  if (isWhole) await writeFile(`dist/${LICENCES}`, licencesOf(inputs.flat()));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
