import { t } from '@vscode/l10n';
import * as z from 'zod';
import { keywordsOf } from '../index/terms';
import type { HtmlNode } from '../readers/html';
import type { Call } from './download';

/** How many results of one search are read. */
export const RESULTS = 5;

export interface Hit {
  title: string;
  url: string;
  /** The source itself, where a service hands it over whole. Never a snippet. */
  text?: string;
}

export interface Service {
  name: string;
  /** A service that the user hosts has the address in their settings, or none. */
  address(query: string, settings: { searxng?: string }): string | undefined;
  needsKey: boolean;
  /** The least time between the starts of two requests, and how many may be open at once. */
  pace: { ms: number; concurrency: number };
  call(address: string, query: string, key: string): Call;
  /** Throws if the body reports a failure, or has another shape. */
  hits(body: string, address: string): Hit[] | Promise<Hit[]>;
  /** What a status means at this service in particular. */
  faults?: Record<number, string>;
}

const Links = z.array(z.object({ url: z.string(), title: z.string().catch('') }));
const Tavily = z.object({ results: Links });
const Brave = z.object({ web: z.object({ results: Links }).nullish() });
const Searxng = z.object({
  results: Links,
  unresponsive_engines: z.array(z.array(z.string())).catch([]),
});
const Wikipedia = z.union([
  z.object({ error: z.object({ info: z.string() }) }),
  z.object({ query: z.object({ search: z.array(z.object({ title: z.string() })) }) }),
]);

const table = {
  tavily: {
    name: 'Tavily',
    address: () => 'https://api.tavily.com',
    needsKey: true,
    pace: { ms: 600, concurrency: 4 },
    call: (address, query, key) => ({
      url: `${address}/search`,
      headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
      body: JSON.stringify({
        query: shortened(query),
        max_results: RESULTS,
        search_depth: 'basic',
      }),
    }),
    hits: (body) => Tavily.parse(JSON.parse(body)).results,
    faults: { 432: t`the plan's credits are spent`, 433: t`the spending limit is reached` },
  },

  brave: {
    name: 'Brave',
    address: () => 'https://api.search.brave.com',
    needsKey: true,
    // The rate of the free keys.
    pace: { ms: 1000, concurrency: 4 },
    call: (address, query, key) => ({
      url: urlOf(`${address}/res/v1/web/search`, { q: shortened(query), count: `${RESULTS}` }),
      headers: { 'x-subscription-token': key, accept: 'application/json' },
    }),
    hits: (body) => Brave.parse(JSON.parse(body)).web?.results ?? [],
  },

  searxng: {
    name: 'SearXNG',
    address: (_, settings) => settings.searxng,
    needsKey: false,
    pace: { ms: 1000, concurrency: 2 },
    call: (address, query) => ({
      url: urlOf(`${address.replace(/\/search$/, '')}/search`, { q: query, format: 'json' }),
    }),
    hits(body) {
      const { results, unresponsive_engines: failed } = Searxng.parse(JSON.parse(body));
      if (results.length > 0 || failed.length === 0) return results;
      const causes = failed.map((pair) => pair.join(': ')).join(', ');
      throw new Error(t`its engines failed (${causes})`);
    },
    faults: { 403: t`JSON is turned off. Add json to search.formats in its settings.yml` },
  },

  arxiv: {
    name: 'arXiv',
    address: () => 'https://export.arxiv.org',
    needsKey: false,
    pace: { ms: 3000, concurrency: 1 },
    call: (address, query) => ({
      url: urlOf(`${address}/api/query`, {
        search_query: anyOf(keywordsOf(query).map((word) => `all:${word}`)),
        max_results: `${RESULTS}`,
      }),
    }),
    hits: abstractsIn,
  },

  wikipedia: {
    name: 'Wikipedia',
    address: (query) => `https://${languageOf(query)}.wikipedia.org`,
    needsKey: false,
    // Each search is followed by its pages, and this leaves room for them in 200 requests a minute.
    pace: { ms: 1800, concurrency: 1 },
    call: (address, query) => ({
      url: urlOf(`${address}/w/api.php`, {
        action: 'query',
        list: 'search',
        format: 'json',
        srsearch: anyOf(keywordsOf(query)),
        srlimit: `${RESULTS}`,
      }),
    }),
    hits(body, address) {
      const reply = Wikipedia.parse(JSON.parse(body));
      if ('error' in reply) throw new Error(reply.error.info);
      return reply.query.search.map(({ title }) => ({
        title,
        url: `${address}/wiki/${encodeURIComponent(title.replaceAll(' ', '_'))}`,
      }));
    },
  },
} satisfies Record<string, Service>;

export type ServiceId = keyof typeof table;
export const SERVICES: Record<ServiceId, Service> = table;
export const SERVICE_IDS = Object.keys(table) as ServiceId[];

function urlOf(base: string, parameters: Record<string, string>): string {
  return `${base}?${new URLSearchParams(parameters).toString()}`;
}

/** Within Brave's bounds of 50 words and 400 characters. */
function shortened(query: string): string {
  return query.trim().split(/\s+/).slice(0, 50).join(' ').slice(0, 400);
}

/** For the services that would otherwise want every word of a long question in one document. */
function anyOf(words: string[]): string {
  return words.slice(0, 12).join(' OR ');
}

function languageOf(query: string): string {
  if (/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(query)) return 'ja';
  return /\p{sc=Han}/u.test(query) ? 'zh' : 'en';
}

/** The feed holds each abstract whole, and fetching its page too would break arXiv's rate rule. */
async function abstractsIn(feed: string): Promise<Hit[]> {
  const { DOMParser } = await import('linkedom');
  const document = new DOMParser().parseFromString(feed, 'text/xml') as unknown as HtmlNode;
  if (document.querySelectorAll('feed').length === 0) throw new SyntaxError('No Atom feed');
  return [...document.querySelectorAll('entry')].map((entry) => {
    const field = (name: string): string =>
      (entry.querySelectorAll(name)[0]?.textContent ?? '').replace(/\s+/g, ' ').trim();
    const [url, title, summary] = [field('id'), field('title'), field('summary')];
    if (url.includes('/api/errors')) throw new Error(summary);
    return { title, url: url.replace(/^http:/, 'https:'), text: `# ${title}\n\n${summary}\n` };
  });
}
