import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { modelsFromEnvironment } from '../../src/cli/environment';
import { question, rejectsAs } from '../unit/models/support/asking';
import { GGUF, MODEL, obtainModel, type Running, startLlamaCpp, startOllama } from './rig';

const CLI = join(__dirname, '../../dist/cli.js');
const NOTICE = 'The libary opens at nine on Monday.\n';

interface Summary {
  status: string;
  blocked: { message: string } | null;
  steps: { failure?: { kind: string } }[];
  usage: { calls: number; inputTokens: number; outputTokens: number };
}

const places: Record<string, (() => Promise<Running>) | undefined> = {
  'llama.cpp': startLlamaCpp,
  Ollama: startOllama,
  'the built-in engine': undefined,
};

// The model is far too small to write well. These tests hold the plumbing, not the prose.
describe('a real model', () => {
  before(obtainModel);

  for (const [place, startServer] of Object.entries(places)) {
    describe(`in ${place}`, () => {
      let server: Running | undefined;
      let folder: string;
      let cwd: string;
      let env: NodeJS.ProcessEnv;

      function bureau(...args: string[]): Promise<{ code: unknown; stdout: string; log: string }> {
        return new Promise((resolve) => {
          const options = { cwd, env, timeout: 200_000 };
          execFile(process.execPath, [CLI, ...args, '--json'], options, (error, stdout, stderr) =>
            resolve({ code: error ? error.code : 0, stdout, log: stderr + stdout }),
          );
        });
      }

      before(async () => {
        folder = mkdtempSync(join(tmpdir(), 'bureau-live-'));
        cwd = join(folder, 'workspace');
        mkdirSync(cwd);
        writeFileSync(join(cwd, 'notice.md'), NOTICE);
        server = await startServer?.();
        env = {
          PATH: process.env.PATH,
          BUREAU_STATE_DIR: join(folder, 'state'),
          BUREAU_MODEL: server ? MODEL : `builtin:${GGUF}`,
          OPENAI_BASE_URL: server?.url,
        };
      });

      after(async () => {
        await server?.stop();
        rmSync(folder, { recursive: true, force: true });
      });

      it('passes the doctor', async () => {
        const { code, log } = await bureau('doctor');
        assert.equal(code, 0, log);
      });

      it('works on a ticket, and leaves the workspace alone', async () => {
        const order = ['Fix the spelling.', '--team', 'revise', '--file', 'notice.md'];
        const { code, stdout, log } = await bureau('run', ...order, '--max-calls', '3');
        assert.ok(code === 0 || code === 3, log);
        const ticket = JSON.parse(stdout) as Summary;
        const { calls, inputTokens, outputTokens } = ticket.usage;
        const ending = ticket.blocked?.message ?? ticket.status;
        console.log(`        ${calls} calls, ${inputTokens} + ${outputTokens} tokens: ${ending}`);
        // Its edits may be useless and its replies too long, but each must arrive whole and in shape.
        assert.doesNotMatch(log, /Trying again|malformed/);
        assert.ok(!ticket.steps.some((step) => step.failure?.kind === 'setup'), log);
        assert.ok(inputTokens > 0 && outputTokens > 0, log);
        assert.deepEqual(readdirSync(cwd), ['notice.md']);
        assert.equal(readFileSync(join(cwd, 'notice.md'), 'utf8'), NOTICE);
      });

      if (!startServer) return;
      it('refuses a prompt that is too long, rather than cutting it', async () => {
        // A short call first: it is how Ollama is recognised on a port that is not its own.
        const models = modelsFromEnvironment(env);
        await models.ask(question()).catch(() => undefined);
        // Three times as many tokens as Bureau estimates, so that it is the server that must refuse.
        const user = 'qz xj kv '.repeat(1500);
        await rejectsAs('overflow', /\(400: /, models.ask(question({ user })));
        assert.equal((await models.describe('writer')).window, 4096);
      });
    });
  }
});
