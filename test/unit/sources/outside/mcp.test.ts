import assert from 'node:assert/strict';
import { join } from 'node:path';
import type { Outside, OutsideResult } from '../../../../src/sources/outside';
import { storedText } from '../../../../src/sources/texts';
import { scratchFolder } from '../index/fixture';
import { NEVER, outsideWith, page, serve, type Site } from './site';

const LIBRARY = { command: process.execPath, args: [join(__dirname, 'library.mjs')] };

describe('an MCP server', () => {
  const state = scratchFolder();
  let site: Site;
  let outside: Outside;
  const search = (query: string, name = 'books'): Promise<OutsideResult> =>
    outside.search(`mcp:${name}`, query, NEVER);

  before(async () => {
    const { createMcpHandler } = await import('@modelcontextprotocol/server');
    const handler = createMcpHandler((await import('./library.mjs')).library);
    site = await serve({
      '/battery': page('<p>The battery page.</p>'),
      async '/mcp'(response, { url, headers, body }) {
        const init = {
          headers: headers as Record<string, string>,
          ...(body && { method: 'POST', body }),
        };
        const answer = await handler.fetch(new Request(url, init));
        response
          .writeHead(answer.status, Object.fromEntries(answer.headers))
          .end(await answer.text());
      },
    });
    const url = `${site.origin}/mcp`;
    const mcp = {
      books: LIBRARY,
      remote: { url, headers: { authorization: 'Bearer k' } },
      mistaken: { url, tool: 'find' },
      missing: { command: join(state, 'no-such-program') },
    };
    outside = outsideWith({ mcp, hosts: [site.host] }, state);
  });
  after(() => outside.dispose());

  it('is searched through its search tool, and its results are screened and stored', async () => {
    const { passages, setAside } = await search('battery');
    assert.equal(passages.length, 1);
    assert.match(passages[0]!.path, /^mcp:\/\/books\/search_books\//);
    assert.equal(storedText(state, passages[0]!.hash), 'A battery lasts 900 cycles.');
    assert.match(setAside[0]!.reason, /instructs the model/);
  });

  it('is reached over HTTP, with its headers', async () => {
    assert.equal((await search('tyre', 'remote')).passages[0]!.text, 'A tyre lasts 900 cycles.');
    assert.equal(site.visits[0]!.headers.authorization, 'Bearer k');
  });

  it('has the pages that it links to fetched', async () => {
    assert.equal((await search(`${site.origin}/battery`)).passages[0]!.text, 'The battery page.');
  });

  it('may find nothing', async () => {
    assert.deepEqual((await search('nothing')).raw, []);
  });

  it('fails with the cause', async () => {
    await assert.rejects(search('fail'), { kind: 'setup', message: /catalogue is closed/ });
    await assert.rejects(search('x', 'mistaken'), /It has: search_books, search_and_replace/);
    // Windows looks for a program through its shell, which starts and then ends.
    await assert.rejects(search('x', 'missing'), /ENOENT|closed/);
  });

  it('is started again after a crash', async () => {
    await assert.rejects(search('crash'), { kind: 'setup' });
    assert.equal((await search('battery')).passages.length, 1);
  });
});
