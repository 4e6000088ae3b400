import { setTimeout as sleep } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import type { ModelRequest } from '../core/ports';
import { hashOf } from '../text/hash';
import { type Completion, mostInput, sendMetered, sizeOf } from './attempt';
import type { Backend, Message, Profile } from './backend';
import { Fault, type FaultKind, faultOfNetwork } from './fault';
import { type EndpointQueue, queueFor } from './queue';
import { readReply } from './reply';
import { duration } from './watchdog';
import { SMALLEST_WINDOW, wasCut, windowAfterOverflow } from './window';

const RETRIES: Record<FaultKind, number> = {
  transient: 3,
  throttled: 5,
  unreachable: 2,
  adjusted: 6,
  overflow: 0,
  setup: 0,
  declined: 0,
};
/** Told to wait for longer than this, a step moves on to a fallback or blocks. */
const LONGEST_WAIT = 5 * 60_000;
const REASONING_STEPS = [4096, 16_384];

/** The pause before a retry, in milliseconds, given how many went before it. */
export type Backoff = (retries: number) => number;
const doubling: Backoff = (retries) => 500 * 2 ** retries * (0.75 + Math.random() / 2);

/** A back end, with what its replies have taught about it. It retries, and repairs a reply once. */
export class Model {
  private readonly queue: EndpointQueue;
  /** Prompts that proved too long. A smaller window alone misses those estimated too low. */
  private readonly tooLong = new Map<string, Fault>();
  private learnedWindow = Infinity;
  private learnedReasoning = 0;

  constructor(
    readonly backend: Backend,
    private readonly backoff = doubling,
  ) {
    this.queue = queueFor(backend.endpoint, backend.concurrency);
  }

  async profile(): Promise<Profile> {
    const profile = await this.backend.profile().catch((error: unknown) => {
      throw faultOfNetwork(error);
    });
    return {
      ...profile,
      window: Math.min(profile.window, this.learnedWindow),
      reasoningTokens: Math.max(profile.reasoningTokens, this.learnedReasoning),
    };
  }

  /** Resolves to a validated reply, or rejects with the `Fault` that ended the tries. */
  async ask<T>(request: ModelRequest<T>): Promise<T> {
    await this.backend.prepare?.(request.signal, (reason) => request.onWait?.(reason));
    const system: Message = { role: 'system', content: request.system };
    const prompt: Message[] = [system, { role: 'user', content: request.user }];
    const text = await this.complete(prompt, request);
    const first = readReply(text, request.schema);
    if (first.ok) return first.reply;

    request.onWait?.(t`The reply was malformed; asking for a repair`);
    const complaint = `Your reply could not be used. ${first.problem} Send only the JSON object.`;
    let repair: Message[] = [
      ...prompt,
      { role: 'assistant', content: text },
      { role: 'user', content: complaint },
    ];
    if (sizeOf(repair) + request.replyTokens > (await this.profile()).window) {
      repair = [system, { role: 'user', content: `${request.user}\n\n${complaint}` }];
    }
    const second = readReply(await this.complete(repair, request), request.schema);
    if (second.ok) return second.reply;
    throw new Fault('declined', t`The reply was malformed, even after a repair. ${second.problem}`);
  }

  private async complete(messages: Message[], request: ModelRequest<unknown>): Promise<string> {
    const faults: FaultKind[] = [];
    for (;;) {
      const retries = (kind: FaultKind): number => faults.filter((past) => past === kind).length;
      try {
        return await this.attempt(messages, request, this.backoff(retries('throttled') + 1));
      } catch (error) {
        if (!(error instanceof Fault) || retries(error.kind) >= RETRIES[error.kind]) throw error;
        const wait = error.details.retryAfter ?? this.backoff(retries(error.kind));
        if (wait > LONGEST_WAIT) {
          throw new Fault('declined', t`${error.message} Try again in ${duration(wait)}.`);
        }
        faults.push(error.kind);
        request.onText?.('');
        // After a 429 it is the queue that waits, for everyone.
        if (error.kind === 'adjusted' || error.kind === 'throttled') continue;
        request.onWait?.(t`Trying again: ${error.message}`);
        await sleep(wait, undefined, { signal: request.signal });
      }
    }
  }

  private attempt(
    messages: Message[],
    request: ModelRequest<unknown>,
    pauseIfThrottled: number,
  ): Promise<string> {
    const tokens = mostInput(messages, request) + request.replyTokens;
    const onWait = (reason: string): void => request.onWait?.(reason);
    return this.queue.run({ tokens, signal: request.signal, onWait }, async () => {
      try {
        return await this.send(messages, request);
      } catch (error) {
        // This must happen before the turn ends, or the next in line would be sent.
        if (error instanceof Fault && error.kind === 'throttled') {
          const wait = error.details.retryAfter ?? pauseIfThrottled;
          this.queue.slowDown(wait > LONGEST_WAIT ? 0 : wait);
        }
        throw error;
      }
    });
  }

  private async send(messages: Message[], request: ModelRequest<unknown>): Promise<string> {
    const { window, reasoningTokens, price } = await this.profile();
    const size = sizeOf(messages) + request.replyTokens;
    if (size > window) {
      throw new Fault(
        'overflow',
        t`The step needs ${size} tokens, and the window holds ${window}.`,
      );
    }
    const known = this.tooLong.get(hashOf(JSON.stringify(messages)));
    if (known) throw known;
    const spare = window - size;
    const maxTokens = request.replyTokens + Math.min(reasoningTokens, spare);

    const { backend, queue } = this;
    let completion: Completion;
    try {
      completion = await sendMetered({ backend, queue, price, messages, maxTokens }, request);
    } catch (error) {
      if (error instanceof Fault && error.kind === 'overflow') {
        this.noteOverflow(messages, error, windowAfterOverflow(size, error.details.window));
      }
      throw error;
    }

    const read = completion.tokens?.input;
    if (read !== undefined && wasCut(messages, read)) {
      const fault = new Fault('overflow', t`The server read only ${read} tokens of the prompt.`);
      // Ollama cuts to half its window, which would leave the team too little to work in.
      this.noteOverflow(messages, fault, Math.max(read, SMALLEST_WINDOW));
      throw fault;
    }
    const empty = completion.text.trim() === '';
    if (completion.reason === 'length') {
      const more = REASONING_STEPS.find((step) => step > reasoningTokens);
      if (more && spare > reasoningTokens && (completion.reasoned || empty)) {
        this.learnedReasoning = Math.max(this.learnedReasoning, more);
        throw new Fault('adjusted', t`Reasoning left no room for the reply.`);
      }
      throw new Fault('overflow', t`The reply did not end within ${maxTokens} tokens.`);
    }
    if (empty) throw new Fault('transient', t`The reply was empty.`);
    return completion.text;
  }

  private noteOverflow(messages: Message[], fault: Fault, window: number): void {
    this.tooLong.set(hashOf(JSON.stringify(messages)), fault);
    this.learnedWindow = Math.min(this.learnedWindow, window);
  }
}
