// Runs Bureau beside its peers. docs/evaluation.md says how to install them.
import { spawnSync } from 'node:child_process';
import { networkInterfaces } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { writeFiles } from '../../support/desk';
import { CLI } from '../../support/terminal';
import { durable } from './durable';
import { report } from './report';
import { review } from './review';
import type { Setting } from './trial';
import { start, typos } from './typos';

const ROWS: Record<string, (setting: Setting) => Promise<void>> = {
  typos,
  start,
  review,
  report,
  durable,
};
const USAGE = `Usage: npm run bench:peers -- DIR [${Object.keys(ROWS).join('|')}]...
  [--documents DIR --question TEXT] [--runs N] [--cli FILE] [--keep DIR]`;

/** Peers look for updates and report usage, so all of this runs where only loopback exists. */
function rerunIsolated() {
  const script = 'ip link set lo up && exec "$@"';
  const self = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const { status, error } = spawnSync('unshare', ['-rn', 'sh', '-c', script, 'sh', ...self], {
    stdio: 'inherit',
  });
  if (error) console.error(`The peers need Linux's unshare and ip: ${error.message}`);
  process.exitCode = status ?? 2;
}

async function main() {
  const text = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { documents: text, question: text, runs: text, cli: text, keep: text },
  });
  const [peers, ...rows] = positionals;
  const runs = Number(values.runs ?? 3);
  const isPaired = !values.documents === !values.question;
  if (!peers || !(runs >= 1) || !isPaired || rows.some((row) => !(row in ROWS))) {
    console.error(USAGE);
    process.exit(2);
  }
  if (Object.keys(networkInterfaces()).some((name) => name !== 'lo')) return rerunIsolated();

  const setting: Setting = {
    ...values,
    peers: resolve(peers),
    cli: resolve(values.cli ?? CLI),
    runs,
    keep(name, exchanges) {
      const file = `${name.replace(/\W+/g, '-').toLowerCase()}.json`;
      if (values.keep) writeFiles(values.keep, { [file]: JSON.stringify(exchanges, null, 2) });
    },
  };
  for (const row of rows.length > 0 ? rows : Object.keys(ROWS)) await ROWS[row](setting);
}

void main();
