import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import * as z from 'zod';
import type { Call, Ending } from './backend';
import { reasonOf } from './chat';
import { faultOfEvent, faultOfResponse } from './fault';
import { type Endpoint, request, rootOf } from './network';
import { LOCAL_TEMPERATURE } from './providers';
import { SMALLEST_WINDOW } from './window';

/** Ollama sets memory aside for the whole window, so a model's largest is too much to ask for. */
const USUAL_WINDOW = 16_384;

const Shown = z.object({ model_info: z.record(z.string(), z.unknown()).optional() });
const Line = z.object({
  message: z.object({ content: z.string(), thinking: z.string().optional() }).optional(),
  done: z.boolean().optional(),
  done_reason: z.string().optional(),
  prompt_eval_count: z.number().optional(),
  eval_count: z.number().default(0),
  error: z.unknown().optional(),
});

/** The window to ask Ollama for: what the user wants, as far as the model allows. */
export async function ollamaWindow(
  endpoint: Endpoint,
  model: string,
  wanted = USUAL_WINDOW,
): Promise<number> {
  const url = `${rootOf(endpoint)}/api/show`;
  const body = JSON.stringify({ model });
  const response = await request(endpoint, url, AbortSignal.timeout(30_000), body);
  if (!response.ok) throw await faultOfResponse(response);
  const info = Shown.parse(await response.json()).model_info ?? {};
  const largest = info[`${String(info['general.architecture'])}.context_length`];
  return Math.min(wanted, typeof largest === 'number' ? largest : SMALLEST_WINDOW);
}

/** Uses Ollama's own API: the compatible one cannot set the window, and cuts what does not fit. */
export async function streamOllama(
  endpoint: Endpoint,
  model: string,
  window: number,
  call: Call,
): Promise<Ending> {
  const body = JSON.stringify({
    model,
    messages: call.messages,
    format: call.schema,
    think: false,
    truncate: false,
    shift: false,
    options: { num_ctx: window, num_predict: call.maxTokens, temperature: LOCAL_TEMPERATURE },
  });
  const response = await request(endpoint, `${rootOf(endpoint)}/api/chat`, call.signal, body);
  if (!response.ok || !response.body) throw await faultOfResponse(response);

  let last: z.infer<typeof Line> | undefined;
  for await (const text of createInterface(Readable.fromWeb(response.body))) {
    if (text === '') continue;
    last = Line.parse(JSON.parse(text));
    if (last.error) throw faultOfEvent(last.error);
    if (last.message?.thinking) call.onThought(last.message.thinking);
    if (last.message?.content) call.onText(last.message.content);
  }
  const reason = reasonOf(last?.done ? last.done_reason : undefined);
  if (last?.prompt_eval_count === undefined) return { reason };
  return { reason, tokens: { input: last.prompt_eval_count, output: last.eval_count } };
}
