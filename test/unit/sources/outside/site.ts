import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type * as z from 'zod';
import { openOutside, OutsideSettings, type Outside } from '../../../../src/sources/outside';
import { scratchFolder } from '../index/fixture';

export interface Visit {
  url: URL;
  headers: IncomingMessage['headers'];
  body: string;
  at: number;
}

export type Route = (response: ServerResponse, visit: Visit) => unknown;

export interface Site {
  server: Server;
  origin: string;
  host: string;
  routes: Record<string, Route>;
  visits: Visit[];
}

export const NEVER = new AbortController().signal;

/** A server on loopback, which does not keep the tests from ending. */
export async function serve(routes: Record<string, Route> = {}): Promise<Site> {
  const visits: Visit[] = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url!, `http://${request.headers.host}`);
    const visit = { url, headers: request.headers, at: Date.now(), body: await text(request) };
    visits.push(visit);
    (routes[url.pathname] ?? reply('', 404))(response, visit);
  });
  server.on('connection', (socket) => socket.unref());
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { server, origin: `http://${host}`, host, routes, visits };
}

export function reply(
  body: string | object,
  status = 200,
  headers: Record<string, string> = {},
): Route {
  const content = typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body);
  return (response) => response.writeHead(status, headers).end(content);
}

export function redirect(location: string): Route {
  return reply('', 302, { location });
}

export function page(body: string, head = ''): Route {
  const html = `<!doctype html><title>Bike trial</title>${head}<nav><a href="/">Home</a></nav>
    <article>${body}</article><footer>Subscribe today</footer>`;
  return reply(html, 200, { 'content-type': 'text/html; charset=utf-8' });
}

export function outsideWith(
  settings: z.input<typeof OutsideSettings>,
  state = scratchFolder(),
): Outside {
  return openOutside(OutsideSettings.parse({ env: {}, ...settings }), state);
}
