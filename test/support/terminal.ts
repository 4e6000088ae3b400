// The built command, run as a user would run it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { folderWith, type Files } from './desk';

export const CLI = join(__dirname, '../../dist/cli.js');

export function openTerminal(
  files: Files | string,
  url: string | undefined,
  settings: Record<string, string> = {},
) {
  const root = typeof files === 'string' ? files : folderWith(files);
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(BUREAU|OPENAI)_|_PROXY$/i.test(name),
  );
  const model = url && { OPENAI_BASE_URL: url, OPENAI_API_KEY: 'test', BUREAU_MODEL: 'scripted' };
  const env = {
    ...Object.fromEntries(inherited),
    ...model,
    BUREAU_STATE_DIR: folderWith(),
    ...settings,
  };

  function start(...args: string[]) {
    const child = spawn(process.execPath, [CLI, ...args], { cwd: root, env });
    let [stdout, stderr] = ['', ''];
    child.stdout.setEncoding('utf8').on('data', (text) => (stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (stderr += text));
    const ended = once(child, 'close').then(([status]) => ({ status, stdout, stderr }));
    return { child, ended };
  }
  const bureau = (...args: string[]) => start(...args).ended;
  const json = async (...args: string[]) => {
    const { stdout, stderr } = await bureau(...args, '--json');
    if (!stdout || stdout.startsWith('{"error"'))
      throw new Error(`bureau ${args.join(' ')} failed: ${stderr}`);
    return JSON.parse(stdout);
  };
  return { root, env, start, bureau, json };
}
