import { t } from '@vscode/l10n';
import type { Usage } from '../core/budget';
import type { ModelRequest } from '../core/ports';
import { estimateTokens } from '../text/size';
import type { Backend, Ending, Message, Profile, Tokens } from './backend';
import { type Fault, faultOfNetwork } from './fault';
import type { EndpointQueue } from './queue';
import { withoutThoughts } from './reply';
import { jsonSchemaOf } from './schema';
import { watch } from './watchdog';

/** What a chat template adds around the messages, at most. */
const TEMPLATE_TOKENS = 64;

export interface Attempt {
  backend: Backend;
  queue: EndpointQueue;
  price: Profile['price'];
  messages: Message[];
  maxTokens: number;
}

export interface Completion extends Ending {
  text: string;
  /** Whether any of the output went on reasoning. */
  reasoned: boolean;
}

export function sizeOf(messages: Message[]): number {
  return messages.reduce((sum, message) => sum + estimateTokens(message.content), 0);
}

/** The most that a prompt can be billed for. Some providers count the schema as part of it. */
export function mostInput(messages: Message[], request: ModelRequest<unknown>): number {
  const schema = estimateTokens(JSON.stringify(jsonSchemaOf(request.schema)));
  return sizeOf(messages) + schema + TEMPLATE_TOKENS;
}

/** Sends one request: paid for before it leaves, timed while it runs, and settled however it ends. */
export async function sendMetered(
  { backend, queue, price, messages, maxTokens }: Attempt,
  request: ModelRequest<unknown>,
): Promise<Completion> {
  const usageOf = (tokens: Tokens): Usage => ({
    calls: 1,
    inputTokens: tokens.input,
    outputTokens: tokens.output,
    cost: price?.(tokens) ?? 0,
  });
  const most = { input: mostInput(messages, request), output: maxTokens };
  const reserved = usageOf(most);
  // Writing a prompt to the provider's cache can cost more than just reading it.
  reserved.cost = Math.max(reserved.cost, usageOf({ ...most, cacheWritten: most.input }).cost);
  const settle = await request.meter.reserve(reserved);

  const watchdog = watch(backend.local, (reason) => request.onWait?.(reason));
  const signal = AbortSignal.any([request.signal, watchdog.signal]);
  let text = '';
  let thoughts = '';
  let spent: Tokens | undefined;
  try {
    signal.throwIfAborted();
    const ending = await backend.send({
      messages,
      maxTokens,
      signal,
      schema: jsonSchemaOf(request.schema),
      onHeaders: (headers) => queue.learn(headers),
      onText(piece) {
        watchdog.heard();
        text += piece;
        request.onText?.(withoutThoughts(text));
      },
      onThought(piece) {
        watchdog.heard();
        if (thoughts === '') request.onWait?.(t`The model is thinking`);
        thoughts += piece;
      },
    });
    spent = ending.tokens;
    const shown = thoughts !== '' || withoutThoughts(text) !== text;
    return { ...ending, text, reasoned: shown || Boolean(ending.tokens?.reasoning) };
  } catch (error) {
    signal.throwIfAborted();
    const fault = faultOfNetwork(error);
    if (text + thoughts === '' && wasTurnedAway(fault)) spent = { input: 0, output: 0 };
    throw fault;
  } finally {
    watchdog.stop();
    // A request that broke off is billed all the same, though its counts never arrive.
    const output = Math.min(maxTokens, estimateTokens(text + thoughts));
    settle(backend.name, usageOf(spent ?? { input: sizeOf(messages), output }));
  }
}

function wasTurnedAway(fault: Fault): boolean {
  return fault.kind !== 'transient' || fault.details.status !== undefined;
}
