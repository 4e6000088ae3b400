// A scripted Chat Completions endpoint on loopback, which plays each of Bureau's agents.
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { answer, callOf, type Call, type Script } from './script';

export interface Endpoint {
  /** The base URL, ending in /v1. */
  url: string;
  calls: Call[];
  /** Can be changed between calls. Agents that it leaves out get the plain answers of `script.ts`. */
  script: Script;
  /** How long each reply takes to stream. */
  delayMs: number;
  close(): Promise<void>;
}

/** Thrown by a script to answer with an HTTP error. */
export class HttpFault extends Error {
  constructor(
    readonly status: number,
    readonly body: object = { message: `scripted ${status}` },
    readonly headers: Record<string, string> = {},
  ) {
    super(`scripted ${status}`);
  }
}

export async function startEndpoint(script: Script = {}, delayMs = 0): Promise<Endpoint> {
  const server = createServer(async (request, response) => {
    try {
      if (request.url === '/v1/models') return send(response, 200, { data: [{ id: 'scripted' }] });
      if (request.url !== '/v1/chat/completions') throw new HttpFault(404);
      const body = (await json(request)) as { model: string; messages: { content: string }[] };
      const call = { ...callOf(body.messages[0].content, body.messages[1]?.content ?? ''), body };
      endpoint.calls.push(call);
      const reply = await answer(endpoint.script, call);
      call.reply = typeof reply === 'string' ? reply : JSON.stringify(reply);
      await stream(response, call, endpoint.delayMs);
      call.endedAt = performance.now();
    } catch (error) {
      if (response.headersSent) response.destroy();
      else if (error instanceof HttpFault)
        send(response, error.status, { error: error.body }, error.headers);
      else send(response, 400, { error: { message: `The script threw: ${error}` } });
    }
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  const endpoint: Endpoint = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    calls: [],
    script,
    delayMs,
    close() {
      server.closeAllConnections();
      return new Promise((closed) => server.close(() => closed()));
    },
  };
  return endpoint;
}

function send(response: ServerResponse, status: number, body: object, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(JSON.stringify(body));
}

async function stream(response: ServerResponse, call: Call, delayMs: number) {
  const chunk = (fields: object) => response.write(`data: ${JSON.stringify(fields)}\n\n`);
  const text = call.reply!;
  const pieces = delayMs > 0 ? 10 : 1;
  const size = Math.ceil(text.length / pieces);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (let index = 0; index < pieces; index++) {
    if (delayMs > 0)
      await sleep(
        Math.max(0, call.startedAt + ((index + 1) * delayMs) / pieces - performance.now()),
      );
    chunk({
      choices: [{ index: 0, delta: { content: text.slice(index * size, (index + 1) * size) } }],
    });
  }
  chunk({ choices: [{ index: 0, delta: {}, finish_reason: 'stop' }] });
  const tokens = (counted: string) => Math.ceil(counted.length / 4);
  chunk({
    choices: [],
    usage: { prompt_tokens: tokens(call.system + call.user), completion_tokens: tokens(text) },
  });
  response.end('data: [DONE]\n\n');
}
