import { type ChildProcess, fork } from 'node:child_process';
import { existsSync } from 'node:fs';
import { t } from '@vscode/l10n';
import PQueue from 'p-queue';
import type { Backend, Call, Ending, Profile } from '../backend';
import { Fault } from '../fault';
import type { Fetch } from '../network';
import { needsDownload, type Weights } from './catalog';
import { download } from './download';
import { hasEngine, howToGetEngine } from './presence';
import type { Order, Report } from './protocol';

const WINDOW = 8192;
const IDLE = 5 * 60_000;

// Steps that start together wait for the first one's download, and take it over if it is cancelled.
const downloads = new PQueue({ concurrency: 1 });

export interface BuiltinOptions {
  weights: Weights;
  /** The path of the built engine script. */
  engine: string;
  fetch: Fetch;
  window?: number;
}

/** A GGUF model in a child process, which starts on demand and ends when idle. */
export class BuiltinBackend implements Backend {
  readonly name: string;
  readonly endpoint = t`this computer`;
  readonly local = true;
  readonly concurrency = 1;
  private readonly window: number;
  private child: ChildProcess | undefined;
  private idle: NodeJS.Timeout | undefined;

  constructor(readonly options: BuiltinOptions) {
    this.name = options.weights.name;
    this.window = options.window ?? WINDOW;
  }

  profile(): Promise<Profile> {
    return Promise.resolve({ window: this.window, reasoningTokens: 0 });
  }

  async prepare(signal: AbortSignal, onWait: (reason: string) => void): Promise<void> {
    const { weights, engine, fetch } = this.options;
    const { path, url } = weights;
    if (!hasEngine(engine)) throw new Fault('setup', howToGetEngine());
    if (existsSync(path)) return;
    if (!url) throw new Fault('setup', t`There is no file ${path}. Choose a GGUF file.`);

    let shown: number | undefined;
    const onProgress = (done: number, total: number): void => {
      const percent = Math.floor((100 * done) / total);
      const gigabytes = (total / 1e9).toFixed(1);
      if (percent !== shown) onWait(t`Downloading ${this.name}: ${percent}% of ${gigabytes} GB`);
      shown = percent;
    };
    onWait(t`Downloading ${this.name}`);
    const fetchOnce = async (): Promise<void> => {
      if (needsDownload(weights)) await download({ url, path, fetch, signal, onProgress });
    };
    await downloads.add(fetchOnce, { signal });
  }

  async send(call: Call): Promise<Ending> {
    clearTimeout(this.idle);
    const child = (this.child ??= this.start());
    child.ref();
    child.channel?.ref();
    try {
      return await converse(child, call);
    } catch (error) {
      // Reading a prompt cannot be interrupted, and after a failure its state is unknown.
      if (!(error instanceof Fault && error.kind === 'overflow')) this.unload();
      throw error;
    } finally {
      // A loaded model must not keep a finished command running.
      child.unref();
      child.channel?.unref();
      this.idle = setTimeout(() => this.unload(), IDLE).unref();
    }
  }

  private start(): ChildProcess {
    const { engine, weights } = this.options;
    const child = fork(engine, [weights.path, String(this.window)], {
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      execArgv: [],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const forget = (): void => {
      if (this.child === child) this.child = undefined;
    };
    return child.on('exit', forget).on('error', forget);
  }

  unload(): void {
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }
}

async function converse(child: ChildProcess, call: Call): Promise<Ending> {
  let finish: (outcome: Ending | Fault) => void;
  const finished = new Promise<Ending | Fault>((resolve) => (finish = resolve));
  const onReport = (report: Report): void => {
    if (report.type === 'text') call.onText(report.piece);
    else finish(outcomeOf(report));
  };
  const onExit = (code: unknown, signal?: string | null): void => {
    const message = t`The model crashed (${signal ?? String(code)}). If memory is short, close other programs or choose a smaller model.`;
    finish(new Fault('transient', message));
  };
  const onAbort = (): void => finish(new Fault('transient', t`The request was stopped.`));

  child.on('message', onReport).on('exit', onExit).on('error', onExit);
  call.signal.addEventListener('abort', onAbort);
  const { messages, schema, maxTokens } = call;
  child.send({ messages, schema, maxTokens } satisfies Order);
  const outcome = await finished;
  child.off('message', onReport).off('exit', onExit).off('error', onExit);
  call.signal.removeEventListener('abort', onAbort);
  if (outcome instanceof Fault) throw outcome;
  return outcome;
}

function outcomeOf(report: Exclude<Report, { type: 'text' }>): Ending | Fault {
  switch (report.type) {
    case 'done':
      return report.ending;
    case 'overflow':
      return new Fault('overflow', t`The prompt does not fit the context window.`, report);
    case 'unloadable':
      return new Fault('setup', t`It could not be loaded. Choose another. (${report.message})`);
    case 'failed':
      return new Fault('transient', t`The model failed. (${report.message})`);
  }
}
