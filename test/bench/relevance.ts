// Usage: tsx test/bench/relevance.ts DATA [PROGRAM]
// Prints nDCG@10 of `bureau search` on DATA/scifact and DATA/xquad, with a file for each document.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

interface Collection {
  files: Map<string, string>;
  queries: { text: string; relevant: string[] }[];
}

interface Squad {
  data: { paragraphs: { context: string; qas: { question: string }[] }[] }[];
}

const DEPTH = 10;
const [data, program = resolve(__dirname, '../../dist/cli.js')] = process.argv.slice(2);
if (!data) throw new Error('Name the folder that holds scifact/ and xquad/.');

function linesOf(file: string): string[] {
  return readFileSync(file, 'utf8').trim().split('\n');
}

function scifact(folder: string): Collection {
  const files = new Map<string, string>();
  for (const name of readdirSync(folder).filter((name) => name.startsWith('corpus'))) {
    for (const line of linesOf(join(folder, name))) {
      const paper = JSON.parse(line) as { _id: string; title: string; sentences: string[] };
      files.set(`${paper._id}.md`, `# ${paper.title}\n\n${paper.sentences.join(' ')}\n`);
    }
  }
  const judgements = linesOf(join(folder, 'qrels/test.tsv')).map((line) => line.split(/\s+/));
  const queries = linesOf(join(folder, 'queries.jsonl')).map((line) => {
    const { _id, text } = JSON.parse(line) as { _id: string; text: string };
    const relevant = judgements.filter(([id]) => id === _id).map(([, , paper]) => `${paper}.md`);
    return { text, relevant };
  });
  return { files, queries: queries.filter(({ relevant }) => relevant.length > 0) };
}

function xquad(file: string): Collection {
  const { data } = JSON.parse(readFileSync(file, 'utf8')) as Squad;
  const paragraphs = data.flatMap((article) => article.paragraphs);
  return {
    files: new Map(paragraphs.map(({ context }, index) => [`p${index}.md`, `${context}\n`])),
    queries: paragraphs.flatMap(({ qas }, index) =>
      qas.map(({ question }) => ({ text: question, relevant: [`p${index}.md`] })),
    ),
  };
}

/** The files that each query finds, in the order of their best passages. */
function rankings({ files, queries }: Collection): string[][] {
  const scratch = mkdtempSync(join(tmpdir(), 'bureau-relevance-'));
  const cwd = join(scratch, 'workspace');
  try {
    mkdirSync(cwd);
    for (const [name, text] of files) writeFileSync(join(cwd, name), text);
    const output = execFileSync('node', [program, 'search', '-', '--limit', '30', '--json'], {
      cwd,
      env: { ...process.env, BUREAU_STATE_DIR: join(scratch, 'state') },
      input: queries.map(({ text }) => `${text.replace(/\s+/g, ' ')}\n`).join(''),
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
      stdio: 'pipe',
    });
    const replies = output.trim().split('\n');
    if (replies.length !== queries.length) throw new Error('Some queries got no line.');
    return replies.map((line) => [
      ...new Set((JSON.parse(line) as { path: string }[]).map(({ path }) => path)),
    ]);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

function gainOf(ranking: string[], relevant: string[]): number {
  return ranking
    .slice(0, DEPTH)
    .reduce((sum, path, rank) => sum + (relevant.includes(path) ? 1 / Math.log2(rank + 2) : 0), 0);
}

const suites: [string, Collection, number][] = [
  ['SciFact', scifact(join(data, 'scifact')), 0.68],
  ['XQuAD, English', xquad(join(data, 'xquad/xquad.en.json')), 0.95],
  ['XQuAD, Chinese', xquad(join(data, 'xquad/xquad.zh.json')), 0.95],
];
for (const [name, collection, target] of suites) {
  const started = performance.now();
  const scores = rankings(collection).map((ranking, index) => {
    const { relevant } = collection.queries[index]!;
    return gainOf(ranking, relevant) / gainOf(relevant, relevant);
  });
  const mean = scores.reduce((sum, score) => sum + score) / scores.length;
  const seconds = ((performance.now() - started) / 1000).toFixed(0);
  console.log(
    `${name}: ${mean.toFixed(4)} (target ${target}), ${scores.length} queries, ${seconds} s`,
  );
  if (mean < target) process.exitCode = 1;
}
