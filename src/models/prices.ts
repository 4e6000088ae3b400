import type { Profile, Tokens } from './backend';
import { isLocal } from './network';

/** Only their makers run these, so they are paid for at whatever address, even a local gateway's. */
const PROPRIETARY = /(?:^|[/.])((?:gpt-\d|o\d(?:-|$)|claude-|gemini-|grok-)[^/]*)$/i;

/** What the bundled price list says of a model. The list is large, so it loads only if it may know. */
export async function listed(
  url: string,
  model: string,
): Promise<{ window?: number; price?: Profile['price'] }> {
  const ownName = PROPRIETARY.exec(model)?.[1];
  if (!ownName && isLocal(url)) return {};
  const { calcPrice } = await import('@pydantic/genai-prices');
  const quote = (tokens: Tokens): ReturnType<typeof calcPrice> => {
    // The library throws on counts that do not add up, which an endpoint is free to send.
    const cached = Math.min(tokens.cached ?? 0, tokens.input);
    const usage = {
      input_tokens: tokens.input,
      output_tokens: tokens.output,
      cache_read_tokens: cached,
      cache_write_tokens: Math.min(tokens.cacheWritten ?? 0, tokens.input - cached),
    };
    return (
      calcPrice(usage, model, { providerApiUrl: url }) ??
      (ownName ? calcPrice(usage, ownName) : null)
    );
  };
  const entry = quote({ input: 0, output: 0 });
  if (!entry) return {};
  return { window: entry.model.context_window, price: (tokens) => quote(tokens)?.total_price ?? 0 };
}
