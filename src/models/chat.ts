import { t } from '@vscode/l10n';
import type { ChatCompletionCreateParamsStreaming } from 'openai/resources/chat/completions';
import * as z from 'zod';
import type { Call, Ending, Tokens } from './backend';
import { Fault, faultOfEvent, faultOfNetwork, faultOfResponse } from './fault';
import { type Endpoint, request } from './network';

const text = z.string().nullish().catch(undefined);
const count = z.number().nonnegative().optional().catch(undefined);

const Delta = z.object({ content: text, refusal: text, reasoning: text, reasoning_content: text });
const Counts = z.object({
  prompt_tokens: z.number().nonnegative(),
  completion_tokens: z.number().nonnegative(),
  total_tokens: count,
  prompt_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
  completion_tokens_details: z.object({ reasoning_tokens: count }).nullish(),
});
/** A chunk of a stream, or the whole reply of a server that does not stream. */
const Chunk = z.object({
  choices: z
    .array(z.object({ delta: Delta.nullish(), message: Delta.nullish(), finish_reason: text }))
    .nullish(),
  usage: Counts.nullish().catch(undefined),
  system_fingerprint: text,
  error: z.unknown().optional(),
});

/** One Chat Completions request. `onFingerprint` may throw, to drop a reply as it starts. */
export async function streamChat(
  endpoint: Endpoint,
  body: ChatCompletionCreateParamsStreaming,
  call: Call,
  onFingerprint: (fingerprint: string) => void,
): Promise<Ending> {
  let finish: string | undefined;
  let tokens: Tokens | undefined;
  let refusal = '';
  for await (const data of chunksOf(endpoint, body, call)) {
    const chunk = Chunk.safeParse(data).data;
    if (!chunk) throw new Fault('transient', t`The reply is not a chat completion.`);
    if (chunk.error) throw faultOfEvent(chunk.error);
    if (chunk.system_fingerprint) onFingerprint(chunk.system_fingerprint);
    if (chunk.usage) tokens = tokensOf(chunk.usage);

    const choice = chunk.choices?.[0];
    const delta = choice?.delta ?? choice?.message;
    const thought = delta?.reasoning_content ?? delta?.reasoning;
    if (thought) call.onThought(thought);
    if (delta?.content) call.onText(delta.content);
    refusal += delta?.refusal ?? '';
    finish = choice?.finish_reason || finish;
  }
  if (refusal) throw new Fault('declined', t`The model refused: ${refusal}`);
  return { reason: reasonOf(finish), tokens };
}

async function* chunksOf(
  endpoint: Endpoint,
  body: ChatCompletionCreateParamsStreaming,
  call: Call,
): AsyncGenerator<unknown> {
  const { APIError, OpenAI } = await import('openai');
  let failure: Fault | undefined;
  const client = new OpenAI({
    baseURL: endpoint.url,
    apiKey: 'unused',
    maxRetries: 0,
    timeout: 2 ** 31 - 1,
    logLevel: 'off',
    // The client's own headers are left out: it would send those that it finds in the environment
    // to any address. Errors are read here too, since it drops the bodies of some providers.
    async fetch(url, init) {
      try {
        const response = await request(endpoint, url as string, init?.signal, init?.body as string);
        call.onHeaders(response.headers);
        if (!response.ok) throw await faultOfResponse(response);
        return response;
      } catch (error) {
        failure = faultOfNetwork(error);
        throw failure;
      }
    },
  });

  try {
    const pending = client.chat.completions.create(body, { signal: call.signal });
    const { data, response } = await pending.withResponse();
    const type = response.headers.get('content-type') ?? '';
    if (type.includes('html')) {
      await response.body?.cancel();
      throw new Fault('setup', t`A web page answered. Check the address, often ending in /v1.`);
    }
    if (type.includes('application/json')) yield await response.json();
    else yield* data;
  } catch (error) {
    if (failure) throw failure;
    throw error instanceof APIError && error.error ? faultOfEvent(error.error) : error;
  }
}

function tokensOf(usage: z.infer<typeof Counts>): Tokens {
  // Gemini bills its reasoning, but shows it only in the total.
  const output = Math.max(usage.completion_tokens, (usage.total_tokens ?? 0) - usage.prompt_tokens);
  return {
    input: usage.prompt_tokens,
    output,
    cached: usage.prompt_tokens_details?.cached_tokens,
    cacheWritten: usage.prompt_tokens_details?.cache_write_tokens,
    reasoning:
      usage.completion_tokens_details?.reasoning_tokens ?? output - usage.completion_tokens,
  };
}

export function reasonOf(finish: string | undefined): Ending['reason'] {
  switch (finish) {
    case 'stop':
    case 'eos':
    case 'end_turn':
      return 'stop';
    case 'length':
    case 'model_context_window_exceeded':
      return 'length';
    case 'content_filter':
    case 'sensitive':
      throw new Fault('declined', t`A content filter stopped the reply.`);
    case undefined:
      throw new Fault('transient', t`The reply broke off before its end.`);
    default:
      throw new Fault('transient', t`The reply ended with "${finish}".`);
  }
}
