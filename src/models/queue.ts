import { t } from '@vscode/l10n';
import PQueue from 'p-queue';

const MINUTE = 60_000;
/** The share of an advertised limit to use. The rest is for the key's other users. */
const SHARE = 0.7;

/** The requests to one endpoint, from every ticket in the process. */
export class EndpointQueue {
  private readonly queue: PQueue;
  private readonly waiting = new Set<(reason: string) => void>();
  private readonly perMinute = { requests: Infinity, tokens: Infinity };
  private recent: { at: number; tokens: number }[] = [];
  private heldUntil = 0;
  private slowdowns = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly concurrency: number) {
    this.queue = new PQueue({ concurrency });
  }

  /** Runs a request in its turn. Once it has started, the signal is the request's to honour. */
  async run<T>(
    turn: { tokens: number; signal: AbortSignal; onWait: (reason: string) => void },
    send: () => Promise<T>,
  ): Promise<T> {
    turn.signal.throwIfAborted();
    const leave = new AbortController();
    const abort = (): void => leave.abort(turn.signal.reason);
    const notify = (reason: string): void => turn.onWait(reason);
    const stopWaiting = (): void => {
      turn.signal.removeEventListener('abort', abort);
      this.waiting.delete(notify);
    };
    turn.signal.addEventListener('abort', abort);
    this.waiting.add(notify);
    this.pace();

    const start = async (): Promise<T> => {
      stopWaiting();
      this.recent.push({ at: Date.now(), tokens: turn.tokens });
      this.pace();
      const slowdowns = this.slowdowns;
      const result = await send();
      // Only a request sent since the last refusal shows that the endpoint has recovered.
      if (slowdowns === this.slowdowns && this.queue.concurrency < this.concurrency) {
        this.queue.concurrency++;
      }
      return result;
    };
    try {
      return await this.queue.add(start, { signal: leave.signal });
    } finally {
      stopWaiting();
      this.pace();
    }
  }

  /** Notes the limits that a response advertises. */
  learn(headers: Headers): void {
    for (const unit of ['requests', 'tokens'] as const) {
      const limit = Number(headers.get(`x-ratelimit-limit-${unit}`));
      if (limit > 0) this.perMinute[unit] = limit * SHARE;
    }
    this.pace();
  }

  /** Holds every request for a while, then lets one through, and one more with each success. */
  slowDown(wait: number): void {
    this.slowdowns++;
    this.heldUntil = Math.max(this.heldUntil, Date.now() + wait);
    this.queue.concurrency = 1;
    this.pace();
  }

  private pace(): void {
    clearTimeout(this.timer);
    const wait = Math.max(this.heldUntil, this.nextOpening()) - Date.now();
    if (wait <= 0) {
      this.queue.start();
      return;
    }
    this.queue.pause();
    // With nobody waiting there is no timer, which would keep a finished process alive.
    if (this.waiting.size === 0) return;
    this.timer = setTimeout(() => this.pace(), wait);
    const reason = t`Waiting ${Math.ceil(wait / 1000)} s for the rate limit`;
    for (const notify of this.waiting) notify(reason);
  }

  /** When one more request, as large as the last, keeps the past minute within the limits. */
  private nextOpening(): number {
    this.recent = this.recent.filter(({ at }) => at > Date.now() - MINUTE);
    let requests = 1;
    let tokens = this.recent.at(-1)?.tokens ?? 0;
    for (const sent of this.recent.toReversed()) {
      requests++;
      tokens += sent.tokens;
      if (requests > this.perMinute.requests || tokens > this.perMinute.tokens) {
        return sent.at + MINUTE;
      }
    }
    return 0;
  }
}

const queues = new Map<string, EndpointQueue>();

export function queueFor(endpoint: string, concurrency: number): EndpointQueue {
  const queue = queues.get(endpoint) ?? new EndpointQueue(concurrency);
  queues.set(endpoint, queue);
  return queue;
}
