import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Received {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: {
    model: string;
    messages: { role: string; content: string }[];
    response_format?: { type: string; json_schema?: { strict: boolean; schema: unknown } };
    [field: string]: unknown;
  };
  at: number;
}

export type Answer = (response: ServerResponse, request: Received) => unknown;

export interface Server {
  origin: string;
  url: string;
  requests: Received[];
  close(): void;
}

const open = new Set<Server>();
let served = 0;

/** A loopback server that gives each answer in turn, and the last one ever after. */
export async function serve(...answers: Answer[]): Promise<Server> {
  const requests: Received[] = [];
  const http = createServer(async (incoming, response) => {
    const { method = '', url: path = '', headers } = incoming;
    const body = JSON.parse((await text(incoming)) || '{}');
    const request = { method, path, headers, body, at: Date.now() };
    requests.push(request);
    await answers[Math.min(requests.length, answers.length) - 1]!(response, request);
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
  const close = (): void => http.close().closeAllConnections();
  // Queues are kept by URL for the life of the process, and ports come round again.
  const server = { origin, url: `${origin}/${served++}/v1`, requests, close };
  open.add(server);
  return server;
}

export function closeServers(): void {
  for (const server of open) server.close();
  open.clear();
}

export const GOOD = '{"answer":"yes"}';

export function delta(content: string | object, finish: string | null = null): object {
  const fields = typeof content === 'string' ? { content } : content;
  return { choices: [{ index: 0, delta: fields, finish_reason: finish }] };
}

export function usage(input: number, output: number, more: object = {}): object {
  return { choices: [], usage: { prompt_tokens: input, completion_tokens: output, ...more } };
}

/** Streams objects as events, and strings as they are. */
export function events(...items: (object | string)[]): Answer {
  return (response) => {
    response.setHeader('content-type', 'text/event-stream');
    for (const item of items) {
      response.write(typeof item === 'string' ? item : `data: ${JSON.stringify(item)}\n\n`);
    }
    response.end('data: [DONE]\n\n');
  };
}

export function says(reply = GOOD, finish = 'stop'): Answer {
  return events(delta(reply.slice(0, 5)), delta(reply.slice(5), finish), usage(20, 7));
}

export function json(status: number, body: unknown, headers: object = {}): Answer {
  return (response) => {
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(JSON.stringify(body));
  };
}

export function fails(status: number, message: string, headers: object = {}): Answer {
  return json(status, { error: { message } }, headers);
}
