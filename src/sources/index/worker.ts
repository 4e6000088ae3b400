import './language';
import { parentPort } from 'node:worker_threads';
import { t } from '@vscode/l10n';
import { BureauError, messageOf } from '../../core/errors';
import type { Passage } from '../../core/ports';
import { digest } from '../outside/digest';
import { read } from '../readers/read';
import { Unreadable, type Source } from '../readers/source';
import { rankAmong } from './ranking';
import { searchFiles } from './search';
import type { Control, Order, Report } from './thread';

const jobs = {
  search: searchFiles,
  digest,

  rank(input: { passages: Passage[]; query: string; limit: number }): Passage[] {
    return rankAmong(input.passages, input.query, input.limit);
  },

  read({ path, bytes }: { path: string; bytes: Uint8Array }, { signal }: Control): Promise<Source> {
    return read(path, Buffer.from(bytes), signal).catch((error) => {
      if (!(error instanceof Unreadable)) throw error;
      throw new BureauError('usage', t`${path} cannot be read: ${error.message}.`);
    });
  },
};
export type Jobs = typeof jobs;

const running = new Map<number, AbortController>();

function report(message: Report): void {
  parentPort!.postMessage(message);
}

async function start(id: number, job: keyof Jobs, input: unknown): Promise<void> {
  const controller = new AbortController();
  const onProgress = (message: string): void => report({ id, type: 'progress', message });
  running.set(id, controller);
  try {
    const output = await jobs[job](input as never, { signal: controller.signal, onProgress });
    report({ id, type: 'done', output });
  } catch (error) {
    const kind = error instanceof BureauError ? error.kind : undefined;
    report({ id, type: 'failed', kind, message: messageOf(error) });
  } finally {
    running.delete(id);
  }
}

parentPort!.on('message', (order: Order) => {
  if (order.type === 'start') void start(order.id, order.job, order.input);
  else running.get(order.id)?.abort();
});
