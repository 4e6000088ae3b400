import * as z from 'zod';
import { sizeOf } from './attempt';
import type { Message } from './backend';
import { type Endpoint, request, rootOf } from './network';
import type { ProviderId } from './providers';

/** Assumed of a model that nothing is known about, until an overflow says otherwise. */
export const ASSUMED_WINDOW = 128_000;
/** The whole team works in this much. */
export const SMALLEST_WINDOW = 4096;
/** A server that cuts a prompt to its window, or to half, keeps a few tokens more or less. */
const KEPT_TOKENS = 8;
/** What takes at least one token. */
const PIECE = new RegExp(
  [
    /[\u3040-\u9fff]{1,2}/u, // Chinese or Japanese
    /[^\n\p{L}\p{N}]?[^\P{L}\u3040-\u9fff][\p{L}\p{M}]*/u, // Other letters, and one sign before them
    /\d{1,3}/u,
    /[^\s\p{L}\p{N}]+/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

/** The window to plan for after a request of this estimated size was refused as too long. */
export function windowAfterOverflow(size: number, stated = Infinity): number {
  if (stated < size) return stated;
  return Math.min(stated, Math.max(SMALLEST_WINDOW, Math.floor(size * 0.75)));
}

/** Whether a server's own count shows that it dropped part of the prompt without saying so. */
export function wasCut(messages: Message[], tokensRead: number): boolean {
  // No window is this small: such a count is a placeholder, or leaves out what was cached.
  if (tokensRead < 1024) return false;
  // Whatever the tokenizer, a word is at least one token.
  const text = messages.map((message) => message.content).join(' ');
  const words = text.match(/\S*[\p{L}\p{N}]\S*/gu)?.length ?? 0;
  if (tokensRead < words * 0.9) return true;
  // Code and Chinese have few spaces. The sharper tests would also catch a gateway that only guesses
  // its counts, so they wait for the mark of a cut: a count at a power of two.
  const power = 2 ** Math.round(Math.log2(tokensRead));
  if (power < SMALLEST_WINDOW / 2 || Math.abs(tokensRead - power) > KEPT_TOKENS) return false;
  if (tokensRead < (text.match(PIECE)?.length ?? 0) * 0.9) return true;
  return tokensRead === power && power >= SMALLEST_WINDOW && sizeOf(messages) > tokensRead * 1.2;
}

const LlamaProps = z.object({ default_generation_settings: z.object({ n_ctx: z.number() }) });
const StudioModels = z.object({
  models: z.array(
    z.object({
      key: z.string(),
      loaded_instances: z.array(
        z.object({ id: z.string(), config: z.object({ context_length: z.number() }) }),
      ),
    }),
  ),
});

/** Asks a local server for the window that it has loaded, which is seldom the model's largest. */
export async function loadedWindow(
  provider: ProviderId,
  endpoint: Endpoint,
  model: string,
): Promise<number | undefined> {
  const get = (path: string): Promise<unknown> =>
    request(endpoint, rootOf(endpoint) + path, AbortSignal.timeout(5000))
      .then((response) => response.json())
      .catch(() => undefined);

  if (provider === 'llamacpp') {
    const props = LlamaProps.safeParse(await get(`/props?model=${encodeURIComponent(model)}`));
    return props.data?.default_generation_settings.n_ctx || undefined;
  }
  if (provider === 'lmstudio') {
    const models = StudioModels.safeParse(await get('/api/v1/models')).data?.models ?? [];
    const instances = models.flatMap(({ key, loaded_instances }) =>
      loaded_instances.filter(({ id }) => id === model || key === model),
    );
    // A model that is loaded on demand gets a small window by default.
    return instances[0]?.config.context_length ?? SMALLEST_WINDOW;
  }
  return undefined;
}
