// The one endpoint that every contender talks to. It counts what crosses it.
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';

interface ToolCall {
  name: string;
  arguments: string;
}

interface Message {
  role: string;
  content?: string | { text?: string }[] | null;
  tool_calls?: { function: ToolCall }[];
}

export interface Body {
  messages: Message[];
  tools?: object[];
  response_format?: object;
  stream?: boolean;
}

/** Text, or the tools to call in one turn. */
export type Reply = string | ToolCall[];
export type Responder = (body: Body) => Reply | Promise<Reply>;

export interface Exchange {
  body: Body;
  reply: Reply;
  startedAt: number;
  endedAt: number;
}

export function toolCall(name: string, input: object): ToolCall {
  return { name, arguments: JSON.stringify(input) };
}

export function textOf({ content, tool_calls = [] }: Message) {
  const text = Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : content;
  return (text ?? '') + wordsOf(tool_calls.map((call) => call.function));
}

export const promptOf = (body: Body) => body.messages.map(textOf).join('\n');

function wordsOf(reply: Reply) {
  return typeof reply === 'string' ? reply : reply.map((c) => c.name + c.arguments).join('');
}

export const tokensIn = (text: string) => countTokens(text, { disallowedSpecial: new Set() });

export function tokensOf(exchanges: Exchange[]) {
  const total = { messages: 0, schemas: 0, replies: 0 };
  for (const { body, reply } of exchanges) {
    for (const message of body.messages) total.messages += tokensIn(textOf(message));
    for (const schema of [body.tools, body.response_format])
      if (schema) total.schemas += tokensIn(JSON.stringify(schema));
    total.replies += tokensIn(wordsOf(reply));
  }
  return { ...total, all: total.messages + total.schemas + total.replies };
}

/** The longest run of calls of which each began after the one before had ended. */
export function chainOf(exchanges: Exchange[]) {
  let [length, freeAt] = [0, 0];
  for (const { startedAt, endedAt } of exchanges.toSorted((a, b) => a.endedAt - b.endedAt))
    if (startedAt >= freeAt) [length, freeAt] = [length + 1, endedAt];
  return length;
}

export async function startRecorder(respond: Responder, delayMs = 0) {
  const exchanges: Exchange[] = [];
  const faults: string[] = [];
  const server = createServer(async (request, response) => {
    const startedAt = performance.now();
    if (request.url === '/v1/models') return sendJson(response, { data: [{ id: 'scripted' }] });
    if (request.url !== '/v1/chat/completions') return void response.writeHead(404).end();
    try {
      const body = (await json(request)) as Body;
      const reply = await respond(body);
      await sleep(delayMs);
      exchanges.push({ body, reply, startedAt, endedAt: performance.now() });
      send(response, body, reply, exchanges.length);
    } catch (error) {
      faults.push(String(error));
      response.writeHead(400).end(JSON.stringify({ error: { message: String(error) } }));
    }
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, exchanges, faults, close };
}

function sendJson(response: ServerResponse, body: object) {
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

function send(response: ServerResponse, body: Body, reply: Reply, turn: number) {
  const asCall = (call: ToolCall, index: number) => {
    return { index, id: `call_${turn}_${index}`, type: 'function', function: call };
  };
  const [said, finish_reason] =
    typeof reply === 'string'
      ? [{ content: reply }, 'stop']
      : [{ content: null, tool_calls: reply.map(asCall) }, 'tool_calls'];
  const message = { role: 'assistant', ...said };
  // A rough count, since the exact one would be timed as the contender's waiting.
  const [input, output] = [promptOf(body), wordsOf(reply)].map(({ length }) => length >> 2);
  const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
  const head = { id: `turn-${turn}`, created: 1, model: 'scripted' };
  if (!body.stream) {
    const choices = [{ index: 0, message, finish_reason }];
    return sendJson(response, { ...head, object: 'chat.completion', choices, usage });
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const chunk of [
    { choices: [{ index: 0, delta: message }] },
    { choices: [{ index: 0, delta: {}, finish_reason }], usage },
  ]) {
    const data = JSON.stringify({ ...head, object: 'chat.completion.chunk', ...chunk });
    response.write(`data: ${data}\n\n`);
  }
  response.end('data: [DONE]\n\n');
}
