// One contender doing one task, in fresh processes with a scratch home.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '../../support/desk';
import { startRecorder, type Exchange, type Responder } from './recorder';

const TIME_LIMIT_SECONDS = '120';

export interface Setting {
  /** The folder in which the peers are installed. */
  peers: string;
  /** Bureau's built command. */
  cli: string;
  runs: number;
  documents?: string;
  question?: string;
  /** Receives every request and reply, for a look at where the tokens go. */
  keep?(name: string, exchanges: Exchange[]): void;
}

export interface Launch {
  startedAt: number;
  status: number;
  stdout: string;
  /** Of the largest process, so that a launcher does not count against its program. */
  peakMiB: number;
}

export interface Bench {
  root: string;
  home: string;
  origin: string;
  /** Fails unless the command exits with one of `statuses`. */
  launch(
    command: string[],
    options?: { env?: Record<string, string>; input?: string; statuses?: number[] },
  ): Promise<Launch>;
}

export async function trial<T>(
  root: string,
  respond: Responder,
  work: (bench: Bench) => Promise<T>,
  delayMs = 0,
) {
  const recorder = await startRecorder(respond, delayMs);
  const home = folderWith();
  const memory = join(folderWith(), 'peak');

  const launch: Bench['launch'] = async (command, { env, input, statuses = [0] } = {}) => {
    const startedAt = performance.now();
    const timed = ['-q', '-f', '%M', '-o', memory, 'timeout', TIME_LIMIT_SECONDS, ...command];
    const child = spawn('/usr/bin/time', timed, {
      cwd: root,
      env: { PATH: process.env.PATH, LANG: 'C.UTF-8', HOME: home, DO_NOT_TRACK: '1', ...env },
      stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
    });
    child.stdin?.on('error', () => undefined).end(input);
    let [stdout, stderr] = ['', ''];
    child.stdout!.setEncoding('utf8').on('data', (text) => (stdout += text));
    child.stderr!.setEncoding('utf8').on('data', (text) => (stderr += text));
    const [status] = await once(child, 'close');
    if (!statuses.includes(status))
      throw new Error(`It exited with ${status}: ${(stderr || stdout).trim().slice(-800)}`);
    return { startedAt, status, stdout, peakMiB: Number(readFileSync(memory, 'utf8')) / 1024 };
  };

  try {
    const result = await work({ root, home, origin: recorder.origin, launch });
    if (recorder.faults.length > 0) throw new Error(`Its script failed: ${recorder.faults[0]}`);
    return { result, exchanges: recorder.exchanges };
  } finally {
    recorder.close();
  }
}
