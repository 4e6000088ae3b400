// Usage: tsx test/bench/claims.ts WICE.jsonl [CLAIMS]
// Scores the editor's real prompt on WiCE, with the model that the environment names. Each claim is
// a one-sentence draft that cites its whole page. It passes if the editor finds no fault of fact.
import { readFileSync } from 'node:fs';
import { edit } from '../../src/agents/editor';
import { pageOf } from '../../src/agents/page';
import type { Voice } from '../../src/agents/prompt';
import { modelsFromEnvironment } from '../../src/cli/environment';
import { stated } from '../../src/core/evidence';
import { loadCatalog } from '../../src/runtime/catalog';
import { MEDIA } from '../support/desk';
import { seeded } from '../support/prose';

interface Row {
  label: string;
  claim: string;
  evidence: string[];
}

const models = modelsFromEnvironment(process.env);
const meter = { reserve: async () => () => undefined };

async function passes({ claim, evidence }: Row, instructions: string) {
  const { window } = await models.describe('editor');
  const signal = new AbortController().signal;
  const voice: Voice = {
    window,
    forget() {},
    ask: async (prompt) => (await models.ask({ ...prompt, role: 'editor', signal, meter })).reply,
  };
  const text = `${claim}[E1]`;
  const view = {
    instructions,
    objective: 'State this fact',
    constraints: [],
    steers: [],
    role: 'editor',
    page: pageOf('claim.md', text, [{ start: 0, end: text.length }]),
    guides: '',
    evidence: [{ ...stated(evidence.join('\n')), id: 1, path: 'page.md', question: 'The claim' }],
    subject: 'document' as const,
    changes: [],
    known: [],
    hints: [],
  };
  const { remarks } = await edit(view, voice);
  return !remarks.some(({ dimension, level }) => dimension === 'fact' && level !== 'optional');
}

async function main(file: string, count: number) {
  const random = seeded(1);
  const rows: Row[] = readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const shuffled = rows
    .map((row) => ({ row, key: random(1e9) }))
    .sort((a, b) => a.key - b.key)
    .map(({ row }) => row);
  const { instructions } = (await loadCatalog(MEDIA)).roles.find(({ name }) => name === 'editor')!;
  const sample = [true, false].flatMap((isSupported) =>
    shuffled.filter(({ label }) => (label === 'supported') === isSupported).slice(0, count / 2),
  );

  // A reply that cannot be used is no pass.
  let failures = 0;
  const verdicts = new Map<Row, boolean>();
  const ask = (row: Row) =>
    passes(row, instructions).catch((error) => {
      failures++;
      console.error(error.message);
    });
  await Promise.all(
    shuffled
      .filter((row) => sample.includes(row))
      .map(async (row) => verdicts.set(row, (await ask(row)) ?? false)),
  );

  const rates = [true, false].map((isSupported) => {
    const own = sample.filter(({ label }) => (label === 'supported') === isSupported);
    return { right: own.filter((row) => verdicts.get(row) === isSupported).length, of: own.length };
  });
  const accuracy = rates.reduce((sum, { right, of }) => sum + right / of / 2, 0);
  // Agresti and Caffo's adjustment keeps the interval honest for small samples.
  const variance = rates.reduce(
    (sum, { right, of }) => sum + ((right + 1) * (of - right + 1)) / (of + 2) ** 3 / 4,
    0,
  );
  console.log(
    `Supported: ${rates[0].right} of ${rates[0].of} passed. Others: ${rates[1].right} of ${rates[1].of} caught. Failed calls: ${failures}.`,
  );
  console.log(
    `Balanced accuracy ${(accuracy * 100).toFixed(1)} ± ${(196 * Math.sqrt(variance)).toFixed(1)} (95%)`,
  );
}

const [file, count = '60'] = process.argv.slice(2);
if (file) void main(file, Number(count));
else console.error('Usage: tsx test/bench/claims.ts WICE.jsonl [CLAIMS]');
