// The licences of the libraries that end up in a bundle.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const LICENCES = 'THIRD-PARTY-LICENSES.txt';

/** Works that a package has compiled in, and that its own licence file does not name. */
const EMBEDDED = {
  unpdf: 'PDF.js, copyright Mozilla Foundation, under the Apache License 2.0',
  'node-sqlite3-wasm': 'SQLite, which is in the public domain',
  'node-llama-cpp':
    'llama.cpp and ggml, copyright the ggml authors, with JSON for Modern C++, copyright Niels ' +
    'Lohmann, and cpp-httplib, copyright Yuji Hirose, all under the MIT licence',
};

/** The notice for every package that these files, as esbuild names its inputs, come from. */
export function licencesOf(inputs) {
  const folders = inputs.flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  // esbuild puts a label before a file that it has left out.
  const bundled = folders.filter((folder) => !folder.startsWith('(disabled)'));
  const notices = new Set([...new Set(bundled)].map(noticeOf));
  return [...notices].sort().join(`\n\n${'-'.repeat(80)}\n\n`);
}

function noticeOf(folder) {
  const read = (file) => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license, author } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .map(read);
  if (!license && texts.length === 0) throw new Error(`${name} states no licence.`);
  return [
    `${name} ${version}${license ? ` (${license})` : ''}`,
    ...(name in EMBEDDED ? [`It contains ${EMBEDDED[name]}.`] : []),
    ...(texts.length > 0 ? texts : [`Copyright ${author?.name ?? author ?? 'its authors'}.`]),
  ].join('\n\n');
}
