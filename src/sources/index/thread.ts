import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { t } from '@vscode/l10n';
import { BureauError, type Cause } from '../../core/errors';
import type { Jobs } from './worker';

// Threads parse and index for the whole process. Each starts on first need, holds the process open
// only while it has work, and gives its memory back after a while without any.

const IDLE_MS = 60_000;

export interface Control {
  signal: AbortSignal;
  onProgress: (message: string) => void;
}

export type Order = { id: number } & (
  { type: 'start'; job: keyof Jobs; input: unknown } | { type: 'cancel' }
);

export type Report = { id: number } & (
  | { type: 'progress'; message: string }
  | { type: 'done'; output: unknown }
  | { type: 'failed'; kind: Cause | undefined; message: string }
);

class Thread {
  private readonly worker = startWorker();
  private readonly listeners = new Map<number, (report: Report) => void>();
  private lastId = 0;
  private idleTimer: NodeJS.Timeout | undefined;
  isOver = false;

  constructor() {
    this.worker.on('message', (report: Report) => this.listeners.get(report.id)?.(report));
    this.worker.on('error', (error) => this.end(error.message));
    this.worker.on('exit', (code) => this.end(t`exit status ${code}`));
  }

  run(job: keyof Jobs, input: unknown, { signal, onProgress }: Partial<Control>): Promise<unknown> {
    const id = ++this.lastId;
    const cancel = (): void => this.worker.postMessage({ id, type: 'cancel' } satisfies Order);
    return new Promise((resolve, reject) => {
      this.worker.postMessage({ id, type: 'start', job, input } satisfies Order);
      this.worker.ref();
      clearTimeout(this.idleTimer);
      signal?.addEventListener('abort', cancel);
      this.listeners.set(id, (report) => {
        if (report.type === 'progress') return onProgress?.(report.message);
        signal?.removeEventListener('abort', cancel);
        this.listeners.delete(id);
        if (this.listeners.size === 0) this.rest();
        if (signal?.aborted) reject(signal.reason as Error);
        else if (report.type === 'done') resolve(report.output);
        else if (report.kind) reject(new BureauError(report.kind, report.message));
        else reject(new Error(report.message));
      });
    });
  }

  private rest(): void {
    this.worker.unref();
    this.idleTimer = setTimeout(() => this.end(t`it was idle`), IDLE_MS).unref();
  }

  end(cause: string): void {
    this.isOver = true;
    void this.worker.terminate();
    const message = t`Reading stopped (${cause})`;
    for (const [id, listener] of this.listeners) {
      listener({ id, type: 'failed', kind: 'storage', message });
    }
  }
}

function startWorker(): Worker {
  // Indexing makes short-lived strings, which a larger nursery would only hold for longer.
  const resourceLimits = { maxYoungGenerationSizeMb: 8 };
  return __filename.endsWith('.ts')
    ? new Worker(join(__dirname, 'worker.ts'), { execArgv: ['--require', 'tsx/cjs'] })
    : new Worker(join(__dirname, 'worker.js'), { execArgv: [], resourceLimits });
}

const threads: { patient?: Thread; timed?: Thread } = {};

/**
 * Runs a job off the calling thread. A cancelled job rejects once it has really stopped. A job that
 * overruns `maxMs` is ended with its thread, so such jobs do not share the index's.
 */
export async function inThread<Job extends keyof Jobs>(
  job: Job,
  input: Parameters<Jobs[Job]>[0],
  { maxMs, ...control }: Partial<Control> & { maxMs?: number } = {},
): Promise<Awaited<ReturnType<Jobs[Job]>>> {
  control.signal?.throwIfAborted();
  const lane = maxMs ? 'timed' : 'patient';
  if (threads[lane]?.isOver) delete threads[lane];
  const thread = (threads[lane] ??= new Thread());
  const timer =
    maxMs && setTimeout(() => thread.end(t`a source took over ${maxMs / 1000} s`), maxMs);
  try {
    return (await thread.run(job, input, control)) as Awaited<ReturnType<Jobs[Job]>>;
  } finally {
    clearTimeout(timer);
  }
}
