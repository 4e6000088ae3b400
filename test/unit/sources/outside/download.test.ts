import assert from 'node:assert/strict';
import type { Duplex } from 'node:stream';
import { gzipSync } from 'node:zlib';
import {
  download,
  Refused,
  type Reach,
  type Reply,
} from '../../../../src/sources/outside/download';
import { NEVER, redirect, reply, serve } from './site';

const LOOPBACK = [{ address: '127.0.0.1', family: 4 }];

function get(url: string, reach: Partial<Reach>, signal = NEVER): Promise<Reply> {
  const resolve: Reach['resolve'] = () => Promise.resolve(LOOPBACK);
  const bounds = { hosts: [], deny: [], env: {}, maxBytes: 10_000, maxMs: 10_000, resolve };
  return download({ url, headers: { authorization: 'key' } }, { ...bounds, ...reach }, signal);
}

describe('a download', () => {
  it('refuses a private host: directly, through DNS and after a redirect', async () => {
    const inner = await serve();
    const outer = await serve({ '/': redirect(inner.origin) });
    for (const url of [
      inner.origin,
      inner.origin.replace('127.0.0.1', 'docs.test'),
      outer.origin,
    ]) {
      await assert.rejects(get(url, { hosts: [outer.host] }), /private address/);
    }
    assert.deepEqual([outer.visits.length, inner.visits.length], [1, 0]);
  });

  it('connects to the address that it looked up, and looks up once', async () => {
    const site = await serve({ '/': reply('hello') });
    let lookups = 0;
    const resolve: Reach['resolve'] = () => Promise.resolve(lookups++ === 0 ? LOOPBACK : []);
    const url = site.origin.replace('127.0.0.1', 'docs.test');
    assert.equal(String((await get(url, { hosts: ['docs.test'], resolve })).bytes), 'hello');
    assert.equal(lookups, 1);
  });

  it('follows no redirect to another scheme or a denied site, nor for ever', async () => {
    const { origin, host, routes, visits } = await serve({
      '/loop': redirect('/loop'),
      '/data': redirect('data:text/plain,hello'),
    });
    routes['/denied'] = redirect(origin.replace('127.0.0.1', 'www.bad.test'));
    const reach = { hosts: [host], deny: ['bad.test'] };
    await assert.rejects(get(`${origin}/loop`, reach), /more than 5 times/);
    assert.equal(visits.length, 6);
    await assert.rejects(get(`${origin}/data`, reach), Refused);
    await assert.rejects(get(`${origin}/denied`, reach), /deny list/);
  });

  it('takes no key to another origin', async () => {
    const second = await serve({ '/': reply('hello') });
    const first = await serve({ '/': redirect(second.origin) });
    await get(first.origin, { hosts: [first.host, second.host] });
    const keys = [first, second].map(({ visits }) => visits[0]!.headers.authorization);
    assert.deepEqual(keys, ['key', undefined]);
  });

  it('is bounded in unpacked size and in time, and can be cancelled', async () => {
    const controller = new AbortController();
    const { origin, host } = await serve({
      '/packed': reply(gzipSync('x'.repeat(1e6)), 200, { 'content-encoding': 'gzip' }),
      '/slow': (response) => response.write('x'),
      '/cancel': () => controller.abort(),
    });
    const hosts = [host];
    await assert.rejects(get(`${origin}/packed`, { hosts }), /over the limit/);
    await assert.rejects(get(`${origin}/slow`, { hosts, maxMs: 100 }), /took over 0.1 s/);
    await assert.rejects(get(`${origin}/cancel`, { hosts }, controller.signal), {
      name: 'AbortError',
    });
  });

  it('goes through the proxy, even for a name that only the proxy knows', async () => {
    const proxy = await serve({ '/page': reply('hello') });
    const tunnels: unknown[] = [];
    proxy.server.on('connect', ({ url }, socket: Duplex) => {
      tunnels.push(url);
      socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    });
    const reach = {
      env: { HTTP_PROXY: proxy.host, HTTPS_PROXY: proxy.origin },
      resolve: () => Promise.reject(new Error('ENOTFOUND')),
    };
    assert.equal(String((await get('http://docs.test/page', reach)).bytes), 'hello');
    await assert.rejects(get('https://docs.test/', reach), /connection failed/);
    await assert.rejects(get(`${proxy.origin}/page`, reach), /private address/);
    assert.deepEqual(tunnels, ['docs.test:443']);
  });
});
