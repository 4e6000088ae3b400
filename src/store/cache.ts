import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { namesIn, publish, remove } from './folder';

// Validated model replies, by the hash of the model and the prompt.

const Cached = z.object({ version: z.literal(1), model: z.string(), reply: z.unknown() });

function fileOf(state: string, key: string): string {
  return join(state, 'replies', key);
}

export function cachedReply<T>(
  state: string,
  key: string,
  schema: z.ZodType<T>,
): { reply: T; model: string } | undefined {
  try {
    const { model, reply } = Cached.parse(JSON.parse(readFileSync(fileOf(state, key), 'utf8')));
    return { model, reply: schema.parse(reply) };
  } catch {
    return undefined;
  }
}

export function cacheReply(
  state: string,
  key: string,
  answer: { reply: unknown; model: string },
): void {
  publish(fileOf(state, key), JSON.stringify({ version: 1, ...answer }));
}

export function forgetReply(state: string, key: string): void {
  remove(fileOf(state, key));
}

export function pruneReplies(state: string, before: number): void {
  for (const key of namesIn(join(state, 'replies'))) {
    const stats = statSync(fileOf(state, key), { throwIfNoEntry: false });
    if (stats && stats.mtimeMs < before) forgetReply(state, key);
  }
}
