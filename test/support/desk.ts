// A runtime on a temporary workspace, with a scripted model in the same process.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Action } from '../../src/core/action';
import type { Models } from '../../src/core/ports';
import type { Host, Request } from '../../src/runtime/api';
import { createRuntime } from '../../src/runtime/runtime';
import { cleanups, folderWith, writeFiles, type Files } from './folder';
import { answer, callOf, type Call, type Script } from './script';

export { contentsOf, folderWith, writeFiles, type Files } from './folder';

export const MEDIA = join(__dirname, '../../media');

export function scriptedModels(script: Script, calls: Call[], window = 128_000): Models {
  return {
    describe: async () => ({ name: 'scripted', window }),
    async ask({ system, user, schema, replyTokens, meter, signal, onText }) {
      const inputTokens = Math.ceil((system + user).length / 4);
      const settle = await meter.reserve({
        calls: 1,
        inputTokens,
        outputTokens: replyTokens,
        cost: 0,
      });
      const call = callOf(system, user);
      calls.push(call);
      try {
        const aborted = new Promise((_, reject) =>
          signal.addEventListener('abort', () => reject(signal.reason)),
        );
        const reply = await Promise.race([answer(script, call), aborted]);
        call.reply = JSON.stringify(reply);
        onText?.(call.reply);
        return { reply: schema.parse(reply), model: 'scripted' };
      } finally {
        settle('scripted', {
          calls: 1,
          inputTokens,
          outputTokens: Math.ceil((call.reply?.length ?? 0) / 4),
          cost: 0,
        });
      }
    },
  };
}

export function openDesk(
  files: Files | string,
  script: Script = {},
  { window, ...host }: Partial<Host> & { window?: number } = {},
) {
  const root = typeof files === 'string' ? files : folderWith(files);
  const calls: Call[] = [];
  const stateDir = host.stateDir ?? folderWith();
  const reopen = () => {
    const opened = createRuntime({
      root,
      stateDir,
      media: MEDIA,
      models: scriptedModels(script, calls, window),
      ...host,
    });
    cleanups.push(() => opened.dispose());
    return opened;
  };
  const runtime = reopen();
  const run = async (request: Request) => runtime.settled((await runtime.start(request)).id);
  const work =
    (team: string, objective: string) =>
    (path = 'doc.md', words = objective) =>
      run({ objective: words, team, files: [{ path }] });
  return {
    root,
    stateDir,
    script,
    calls,
    runtime,
    reopen,
    run,
    revise: work('revise', 'Fix the typos'),
    proofread: work('proofread', 'Proofread'),
    act: async (id: string, action: Action) => runtime.settled((await runtime.act(id, action)).id),
    read: (path = 'doc.md') => readFileSync(join(root, path), 'utf8'),
    write: (more: Files) => writeFiles(root, more),
    agents: () => calls.map(({ agent }) => agent),
    promptsOf: (agent: string) =>
      calls.filter((call) => call.agent === agent).map(({ user }) => user),
  };
}

/** Holds a scripted agent until the test lets it go. */
export function gate() {
  let open!: () => void;
  let arrive!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  const reached = new Promise<void>((resolve) => (arrive = resolve));
  const wait = () => {
    arrive();
    return opened;
  };
  return { open, reached, wait };
}
