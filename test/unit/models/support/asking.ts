import assert from 'node:assert/strict';
import * as z from 'zod';
import type { Usage } from '../../../../src/core/budget';
import { BureauError, type Cause } from '../../../../src/core/errors';
import type { ModelRequest, Models } from '../../../../src/core/ports';
import type { Backend } from '../../../../src/models/backend';
import { createModels } from '../../../../src/models/ladder';
import { Model } from '../../../../src/models/model';
import { patientFetch } from '../../../../src/models/network';
import type { ProviderId } from '../../../../src/models/providers';
import { ServerBackend } from '../../../../src/models/server';
import type { Server } from './server';

export const KEY = 'sk-test-0123456789';

type Request = ModelRequest<{ answer: string }>;

/** A request that records what was reserved, spent, streamed and said while waiting. */
export function question(overrides: Partial<Request> = {}) {
  const reserved: Usage[] = [];
  const spent: Usage[] = [];
  const texts: string[] = [];
  const waits: string[] = [];
  const request: Request = {
    role: 'writer',
    system: 'Reply in JSON: {"answer": string}',
    user: 'Well?',
    schema: z.object({ answer: z.string() }),
    replyTokens: 100,
    signal: new AbortController().signal,
    onText: (text) => texts.push(text),
    onWait: (reason) => waits.push(reason),
    meter: {
      async reserve(most) {
        reserved.push(most);
        return (_, usage) => spent.push(usage);
      },
    },
    ...overrides,
  };
  return { ...request, reserved, spent, texts, waits };
}

export function backendAt(
  server: Server,
  {
    name = 'main',
    provider = 'compatible' as ProviderId,
    window = undefined as number | undefined,
  } = {},
): Backend {
  const endpoint = { url: server.url, key: async () => KEY, fetch: patientFetch({}) };
  return new ServerBackend(name, endpoint, provider, window);
}

/** A first choice and its fallbacks, with no pause between retries. */
export function modelsOf(...backends: Backend[]): Models {
  const [first, ...rest] = backends.map((backend) => new Model(backend, () => 0));
  return createModels(() => [first!, ...rest]);
}

export async function rejectsAs(kind: Cause, words: RegExp, work: Promise<unknown>): Promise<void> {
  await assert.rejects(work, (error) => {
    assert.ok(error instanceof BureauError, String(error));
    assert.match(error.message, words);
    assert.equal(error.kind, kind);
    return true;
  });
}
