import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import type { OutsideResult } from '../../../../src/sources/outside';
import { SERVICE_IDS, type ServiceId } from '../../../../src/sources/outside/services';
import { NEVER, outsideWith, page, reply, serve, type Route, type Site, type Visit } from './site';

const FACT = 'A battery lasts 900 cycles.';
const SNIPPET = 'A battery snippet.';

interface Contract {
  path: string;
  found(url: string): string | object;
  empty: string | object;
  /** What the request must carry, and what it does carry. */
  sent(visit: Visit): [actual: unknown, expected: unknown];
  faults: [Route, RegExp][];
  paceMs: number;
}

const feed = (entries: string): string =>
  `<?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom"><title>Query</title>${entries}</feed>`;
const entry = (id: string, title: string, summary: string): string =>
  `<entry><id>http://arxiv.org/${id}</id><title>${title}</title><summary>\n ${summary}</summary></entry>`;
const parameters = ({ url }: Visit): Record<string, string> => Object.fromEntries(url.searchParams);

const CONTRACTS: Record<ServiceId, Contract> = {
  tavily: {
    path: '/search',
    found: (url) => ({ results: [{ title: 'Cells', url, content: SNIPPET, score: 0.9 }] }),
    empty: { results: [] },
    sent: ({ headers, body }) => [
      [headers.authorization, JSON.parse(body)],
      ['Bearer k-123', { query: 'the battery life', max_results: 5, search_depth: 'basic' }],
    ],
    faults: [
      [reply({ detail: { error: 'Unauthorized' } }, 401), /401, it refused the key/],
      [reply({ detail: { error: 'Bad k-123' } }, 400), /400, Bad \[key\]/],
      [reply({}, 432), /credits are spent/],
      [reply({}, 433), /spending limit/],
    ],
    paceMs: 600,
  },
  brave: {
    path: '/res/v1/web/search',
    found: (url) => ({ web: { results: [{ title: 'Cells', url, description: SNIPPET }] } }),
    empty: { type: 'search' },
    sent: (visit) => [
      [visit.headers['x-subscription-token'], parameters(visit)],
      ['k-123', { q: 'the battery life', count: '5' }],
    ],
    faults: [[reply({ error: { detail: 'The token is invalid.' } }, 422), /token is invalid/]],
    paceMs: 1000,
  },
  searxng: {
    path: '/search',
    found: (url) => ({ results: [{ title: 'Cells', url, content: SNIPPET }] }),
    empty: { results: [], unresponsive_engines: [] },
    sent: (visit) => [parameters(visit), { q: 'the battery life', format: 'json' }],
    faults: [
      [reply('Forbidden', 403), /Add json to search\.formats/],
      [reply({ results: [], unresponsive_engines: [['bing', 'timeout']] }), /bing: timeout/],
    ],
    paceMs: 1000,
  },
  arxiv: {
    path: '/api/query',
    found: () => feed(entry('abs/1', 'Cells', FACT)),
    empty: feed(''),
    sent: (visit) => [
      parameters(visit),
      { search_query: 'all:battery OR all:life', max_results: '5' },
    ],
    faults: [200, 400].map((status) => [
      reply(feed(entry('api/errors#x', 'Error', 'bad start')), status),
      /bad start/,
    ]),
    paceMs: 3000,
  },
  wikipedia: {
    path: '/w/api.php',
    found: () => ({ query: { search: [{ title: 'Cells', snippet: SNIPPET }] } }),
    empty: { query: { search: [] } },
    sent: (visit) => [
      [visit.headers['user-agent']?.split('/')[0], parameters(visit)],
      [
        'Bureau',
        {
          action: 'query',
          list: 'search',
          format: 'json',
          srsearch: 'battery OR life',
          srlimit: '5',
        },
      ],
    ],
    faults: [[reply({ error: { code: 'busy', info: 'Search is busy.' } }), /Search is busy/]],
    paceMs: 1800,
  },
};

async function mock(
  id: ServiceId,
  ...answers: Route[]
): Promise<Site & { search(): Promise<OutsideResult> }> {
  const site = await serve({ '/wiki/Cells': page(`<p>${FACT}</p>`) });
  const { path, found } = CONTRACTS[id];
  site.routes[path] = (response, visit) =>
    (answers.shift() ?? reply(found(`${site.origin}/wiki/Cells`)))(response, visit);
  const outside = outsideWith({
    services: [id],
    addresses: { [id]: site.origin },
    hosts: [site.host],
    key: () => Promise.resolve('k-123'),
  });
  return { ...site, search: () => outside.search(id, 'the battery life', NEVER) };
}

for (const id of SERVICE_IDS) {
  const { empty, sent, faults } = CONTRACTS[id];
  describe(`the service ${id}`, () => {
    it('is asked in its own terms, and gives the source rather than a snippet', async () => {
      const { search, visits } = await mock(id);
      const { passages, raw } = await search();
      assert.deepEqual(...sent(visits[0]!));
      assert.deepEqual(
        passages.map(({ text, path }) => [text, path]),
        [[FACT, raw[0]!.url]],
      );
      assert.equal(raw[0]!.title, 'Cells');
    });

    it('may find nothing', async () => {
      const { search } = await mock(id, reply(empty));
      assert.deepEqual(await search(), { passages: [], skipped: [], setAside: [], raw: [] });
    });

    it('fails with the cause, without asking again', async () => {
      const common: [Route, RegExp][] = [
        [reply('', 500), /answered 500/],
        [reply('<html>Sign in</html>'), /no list of results/],
        [reply('', 429, { 'retry-after': '3600' }), /pause of \d+ s/],
        [(response) => response.destroy(), /connection failed/],
      ];
      for (const [answer, message] of [...faults, ...common]) {
        const { search, visits } = await mock(id, answer);
        await assert.rejects(search(), { kind: 'setup', message });
        assert.equal(visits.length, 1);
      }
    });
  });
}

describe('every service', () => {
  it("is offered by the editor's setting", () => {
    const setting = /"bureau\.search\.services":.*?"enum": (\[.*?\])/s.exec(
      readFileSync('package.json', 'utf8'),
    );
    assert.deepEqual(JSON.parse(setting![1]!), SERVICE_IDS);
  });

  it('keeps its pace between searches, and waits as long as a 429 asks', async () => {
    const paces = SERVICE_IDS.map(async (id) => {
      const { empty, paceMs } = CONTRACTS[id];
      const { search, visits } = await mock(id, reply(empty), reply(empty));
      const started = Date.now();
      await Promise.all([search(), search()]);
      assert.ok(visits[1]!.at - started >= paceMs, id);
    });
    const { search, visits } = await mock('tavily', reply('', 429, { 'retry-after': '2' }));
    const [{ passages }] = await Promise.all([search(), ...paces]);
    assert.equal(passages.length, 1);
    assert.ok(visits[1]!.at - visits[0]!.at >= 2000);
  });

  it('is sent nothing while it is off, or lacks its key or address', async () => {
    const site = await serve();
    const addresses = { tavily: site.origin, brave: site.origin };
    const outside = outsideWith({ services: ['brave', 'searxng'], addresses });
    assert.deepEqual(outsideWith({}).services, []);
    await assert.rejects(outside.search('tavily', 'q', NEVER), /not turned on/);
    await assert.rejects(outside.search('brave', 'q', NEVER), /has no key/);
    await assert.rejects(outside.search('searxng', 'q', NEVER), /has no address/);
    assert.deepEqual(site.visits, []);
  });

  it('lists a page that fails or is private, and uses the others', async () => {
    const [site, unnamed] = [await serve({ '/ok': page(`<p>${FACT}</p>`) }), await serve()];
    const urls = [`${site.origin}/ok`, `${site.origin}/gone`, `${unnamed.origin}/`];
    site.routes['/search'] = reply({ results: urls.map((url) => ({ url, content: SNIPPET })) });
    const outside = outsideWith({
      services: ['searxng'],
      searxng: site.origin,
      hosts: [site.host],
    });
    const { passages, skipped, setAside } = await outside.search('searxng', 'battery', NEVER);
    assert.deepEqual(
      passages.map(({ text }) => text),
      [FACT],
    );
    assert.deepEqual(skipped, [`Skipped ${urls[1]}: it answered 404.`]);
    assert.deepEqual([setAside.map(({ source }) => source), unnamed.visits], [[urls[2]], []]);
  });
});
