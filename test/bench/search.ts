// Usage: tsx test/bench/search.ts DATA MINISEARCH [MEGABYTES]...
// Builds, reopens and updates the index of a corpus drawn from the sentences of DATA/scifact, each
// in a fresh process. MINISEARCH is a folder in which `npm install minisearch` was run; it is
// measured on the first size only. Run `npm run build` first.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';

const FILES_PER_MEGABYTE = 20;
const PARAGRAPH_LENGTH = 850;

const [data, peer, ...sizes] = process.argv.slice(2);
if (!data || !peer) throw new Error('Name the data folder, and a folder that holds MiniSearch.');

function recordsOf<T>(name: string): T[] {
  const lines = readFileSync(join(data!, 'scifact', name), 'utf8')
    .trim()
    .split('\n');
  return lines.map((line) => JSON.parse(line) as T);
}

const sentences = [1, 2, 3]
  .flatMap((part) => recordsOf<{ sentences: string[] }>(`corpus-${part}.jsonl`))
  .flatMap((paper) => paper.sentences);
const queries = recordsOf<{ text: string }>('queries.jsonl')
  .slice(0, 21)
  .map(({ text }) => text);

let seed = 1;
function anySentence(): string {
  seed = (seed * 48271) % 2147483647;
  return sentences[seed % sentences.length]!;
}

function writeCorpus(root: string, megabytes: number): void {
  for (let file = 0; file < megabytes * FILES_PER_MEGABYTE; file++) {
    let text = `# Notes ${file}\n`;
    while (text.length < 1e6 / FILES_PER_MEGABYTE) {
      let paragraph = anySentence();
      while (paragraph.length < PARAGRAPH_LENGTH) paragraph += ` ${anySentence()}`;
      text += `\n${paragraph}\n`;
    }
    const folder = join(root, `part${Math.floor(file / 100)}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${file}.md`), text);
  }
}

const scratch = mkdtempSync(join(tmpdir(), 'bureau-search-'));
try {
  // The contender lies beside the built worker, as the extension does.
  const program = join(scratch, 'dist/contender.js');
  for (const name of ['worker.js', 'node-sqlite3-wasm.wasm', 'lib']) {
    cpSync(resolve(__dirname, '../../dist', name), join(scratch, 'dist', name), {
      recursive: true,
    });
  }
  const entryPoints = [join(__dirname, 'search-contender.ts')];
  buildSync({ entryPoints, outfile: program, bundle: true, platform: 'node' });

  const table: Record<string, unknown> = {};
  for (const [index, size] of (sizes.length > 0 ? sizes : ['50']).entries()) {
    const root = join(scratch, size);
    writeCorpus(root, Number(size));
    for (const engine of index === 0 ? ['Bureau', 'MiniSearch'] : ['Bureau']) {
      const state = mkdtempSync(join(scratch, 'state-'));
      const run = (phase: string): object => {
        const trial = JSON.stringify({ engine, phase, root, state, peer: resolve(peer), queries });
        return JSON.parse(execFileSync('node', [program, trial], { encoding: 'utf8' })) as object;
      };
      table[`${engine}, ${size} MB`] = { ...run('build'), ...run('reopen') };
    }
  }
  console.table(table);
} finally {
  rmSync(scratch, { recursive: true });
}
