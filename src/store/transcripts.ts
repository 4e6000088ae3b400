import { existsSync, readFileSync } from 'node:fs';
import * as z from 'zod';
import { hashOf } from '../text/hash';
import { publish } from './folder';
import { objectFile } from './journal';

/** One prompt, exactly as an agent sent it, and the reply. Each is stored by its hash, with its ticket. */
const Exchange = z.object({
  version: z.literal(1),
  system: z.string(),
  user: z.string(),
  /** As the model sent it, or as the cache holds it. Empty if none came. */
  reply: z.string(),
  model: z.string().nullable(),
  cached: z.boolean(),
});
export type Exchange = z.infer<typeof Exchange>;

export function storeExchange(
  state: string,
  id: string,
  exchange: Omit<Exchange, 'version'>,
): string {
  const text = JSON.stringify({ version: 1, ...exchange });
  const hash = hashOf(text);
  publish(objectFile(state, id, hash), text);
  return hash;
}

export function storedExchanges(state: string, id: string, hashes: string[]): Exchange[] {
  return hashes.flatMap((hash) => {
    const file = objectFile(state, id, hash);
    const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
    return hashOf(text) === hash ? Exchange.parse(JSON.parse(text)) : [];
  });
}
