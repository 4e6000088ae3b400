// Fixing the typos in one file: Bureau, Cline and Continue.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, writeFiles } from '../../support/desk';
import { prose } from '../../support/prose';
import { TYPOS } from '../../support/script';
import { bureauResponder, runBureau } from './bureau';
import { promptOf, tokensIn, toolCall, type Reply, type Responder } from './recorder';
import { compare, tokenFigures, type Contender, type Figures } from './table';
import { trial, type Bench, type Launch, type Setting } from './trial';

const FILE = 'doc.md';
const TASK = `Fix the typos in ${FILE}`;
const TYPO = new RegExp(`\\b(${Object.keys(TYPOS).join('|')})\\b`, 'g');
/** Cline returns no more than about 47,000 characters from one read. */
const CLINE_READ_LENGTH = 40_000;

interface Fixer extends Pick<Contender, 'name' | 'needs'> {
  responder(path: string, text: string): Responder;
  work(bench: Bench): Promise<Launch>;
}

/** The peers' shortest edit is one shell command, which needs no quote to be unique. */
function sedFor(text: string) {
  const swaps = [...new Set(text.match(TYPO))].map((typo) => `s/ ${typo} / ${TYPOS[typo]} /g`);
  return `sed -i '${swaps.join(';')}' ${FILE}`;
}

function inTurns(...turns: Reply[]): Responder {
  return () => turns.shift() ?? assert.fail('It asked for a turn more than its script has.');
}

function bureau(setting: Setting): Fixer {
  return {
    name: 'Bureau',
    responder: () => bureauResponder(),
    async work(bench) {
      const run = await runBureau(setting, bench, 'run', TASK, '--team', 'revise', '--file', FILE);
      await runBureau(setting, bench, 'accept', run.ticket.id);
      return run;
    },
  };
}

function cline({ peers }: Setting): Fixer {
  const command = join(peers, 'cline/node_modules/.bin/cline');
  return {
    name: 'Cline',
    needs: command,
    // It is granted the file's length in advance, and submits without the check that it is told to make.
    responder(path, text) {
      const pages = Math.ceil(text.length / CLINE_READ_LENGTH);
      const size = Math.ceil(text.split('\n').length / pages);
      const files = Array.from({ length: pages }, (_, page) =>
        pages > 1 ? { path, start_line: page * size + 1, end_line: (page + 1) * size } : { path },
      );
      return inTurns(
        files.map((file) => toolCall('read_files', { files: [file] })),
        [
          toolCall('run_commands', { commands: [sedFor(text)] }),
          toolCall('submit_and_exit', { summary: 'Fixed the typos.', verified: true }),
        ],
      );
    },
    async work({ launch, origin }) {
      const env = {
        CLINE_TELEMETRY_DISABLED: '1',
        CLINE_NO_AUTO_UPDATE: '1',
        CLINE_SESSION_BACKEND_MODE: 'local',
        CLINE_API_BASE_URL: origin,
      };
      const model = ['--apikey', 'x', '--modelid', 'scripted', '--baseurl', `${origin}/v1`];
      await launch([command, 'auth', '--provider', 'openai-compatible', ...model], { env });
      return launch([command, TASK], { env });
    },
  };
}

function continueCli({ peers }: Setting): Fixer {
  const command = join(peers, 'continue/node_modules/.bin/cn');
  const node22 = join(peers, 'node22/bin/node');
  return {
    name: 'Continue',
    needs: command,
    responder: (_, text) =>
      inTurns(
        [toolCall('Read', { filepath: FILE })],
        [toolCall('Bash', { command: sedFor(text) })],
        'Fixed the typos.',
      ),
    work({ launch, origin, home }) {
      const model = { name: 'scripted', model: 'scripted', provider: 'openai', apiKey: 'x' };
      const models = [{ ...model, apiBase: `${origin}/v1` }];
      const config = { name: 'bench', version: '1.0.0', schema: 'v1', models };
      writeFiles(home, { 'config.yaml': JSON.stringify(config) });
      const env = {
        CONTINUE_METRICS_ENABLED: '0',
        CONTINUE_CLI_ENABLE_TELEMETRY: '0',
        CONTINUE_API_BASE: `${origin}/`,
      };
      const node = existsSync(node22) ? node22 : process.execPath;
      const options = ['--config', join(home, 'config.yaml'), '--auto', '-p', TASK];
      return launch([node, command, ...options], { env });
    },
  };
}

async function fix({ responder, work }: Fixer, text: string) {
  const root = folderWith({ [FILE]: text });
  const path = join(root, FILE);
  const { result, exchanges } = await trial(root, responder(path, text), work);
  const fixed = text.replace(TYPO, (typo) => TYPOS[typo]);
  assert.ok(readFileSync(path, 'utf8') === fixed, 'The file was not left as it should be.');
  const shown = exchanges.map(({ body }) => promptOf(body)).join('\n');
  const unread = text.split('\n').filter((line) => !shown.includes(line));
  assert.ok(unread.length === 0, `The model was never shown ${unread.length} lines.`);
  return { launched: result, exchanges };
}

function contendersOf(
  fixers: Fixer[],
  text: string,
  measure: (done: Awaited<ReturnType<typeof fix>>) => Figures,
): Contender[] {
  return fixers.map((fixer) => ({
    ...fixer,
    async run() {
      const done = await fix(fixer, text);
      return { figures: measure(done), exchanges: done.exchanges };
    },
  }));
}

export async function typos(setting: Setting) {
  const fixers = [bureau(setting), cline(setting), continueCli(setting)];
  for (const [words, count] of [
    [1000, 5],
    [10_000, 20],
  ]) {
    const text = prose(words, count);
    const own = tokensIn(text);
    const contenders = contendersOf(fixers, text, ({ exchanges }) => {
      const figures = tokenFigures(exchanges);
      return { ...figures, 'times the file': figures.tokens / own };
    });
    await compare(`${count} typos in ${words} words (${own} tokens)`, setting, contenders);
  }
}

export async function start(setting: Setting) {
  const fixers = [bureau(setting), cline(setting)];
  const contenders = contendersOf(fixers, prose(1000, 5), ({ launched, exchanges }) => ({
    'ms to first request': Math.min(...exchanges.map((e) => e.startedAt)) - launched.startedAt,
    'peak MiB': launched.peakMiB,
  }));
  await compare('Start and memory, on the 1000-word file', setting, contenders, setting.runs);
}
