import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gate, openDesk } from '../support/desk';
import { createRepository } from '../support/repository';
import {
  countTokens,
  inSequence,
  overheadOf,
  percent,
  row,
  timed,
  tokensOf,
  wiredDesk,
} from './measure';

const REVIEW = { objective: '', team: 'code-review', change: { kind: 'uncommitted' as const } };

/** Bureau's own source stands in for real code. */
function sources(count: number) {
  const folder = join(__dirname, '../../src');
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts'))
    .sort();
  const texts = paths
    .map((path) => [path, readFileSync(join(folder, path), 'utf8')])
    .filter(([, text]) => text.split('\n').length > 60);
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `copy${Math.floor(index / texts.length)}/${texts[index % texts.length][0]}`,
      texts[index % texts.length][1],
    ]),
  );
}

/** Changes a run of lines in the middle of each file. */
function changed(count: number, lines: number) {
  const files = sources(count);
  const repository = createRepository(files);
  const edit = (text: string) =>
    text
      .split('\n')
      .map((line, index) => (index >= 35 && index < 35 + lines ? `${line} ` : line))
      .join('\n');
  repository.write(
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, edit(text)])),
  );
  return { repository, paths: Object.keys(files) };
}

export async function review() {
  const { repository, paths } = changed(10, 25);
  const desk = await wiredDesk(repository.root, {}, 50);
  desk.write({ [paths[0]]: `${desk.read(paths[0])}BUG;\n` });
  await desk.run(REVIEW);
  const { calls } = desk.endpoint;
  row('A review: calls in sequence before findings are verified', inSequence(calls), '2');
  const input = calls
    .filter(({ user }) => user.includes('Your part is correctness'))
    .reduce((sum, call) => sum + overheadOf(call) + countTokens(call.user), 0);
  row(
    "A 500-line change: one reviewer's input over the diff's tokens",
    (input / countTokens(repository.git('diff'))).toFixed(2),
    '2',
  );
}

export async function reviewAgain() {
  const { repository, paths } = changed(50, 5);
  const desk = await wiredDesk(repository.root);
  await desk.run(REVIEW);
  const first = tokensOf(desk.endpoint.calls.splice(0));
  desk.write({ [paths[25]]: `${desk.read(paths[25])}// More.\n` });
  await desk.run(REVIEW);
  row(
    'Reviewing 50 files again after editing one, of the first',
    percent(tokensOf(desk.endpoint.calls), first),
    'under 10%',
  );
}

export async function planning() {
  const held = gate();
  const desk = openDesk(changed(1000, 5).repository.root, { reviewer: held.wait });
  const planned = new Promise((resolve) => {
    desk.runtime.subscribe(
      (update) => update.type === 'ticket' && update.ticket.steps.length > 1 && resolve(undefined),
    );
  });
  const time = await timed(() => Promise.all([desk.runtime.start(REVIEW), planned]));
  desk.runtime.dispose();
  row('Planning the review of 1,000 files (ms)', time.toFixed(0), 'under 2,000');
}
