import { t } from '@vscode/l10n';
import PQueue from 'p-queue';
import { BureauError } from '../../core/errors';
import { rankPassages } from '../index';
import { ask } from './ask';
import type { Digest } from './digest';
import type { Reach } from './download';
import { mcpSearch, type McpSearch } from './mcp';
import { pageReader } from './pages';
import type { Hit } from './services';
import { OutsideSettings } from './settings';

export { OutsideSettings };

const PASSAGES = 20;
/** Wikipedia allows three requests at once, and a search may be one of them. */
const PAGES_PER_HOST = 2;

export interface OutsideResult extends Digest {
  /** What the service listed, for the log. It is not screened, so no model may see it. */
  raw: { title: string; url: string }[];
}

export interface Outside {
  /** The services that are on. An MCP server is `mcp:NAME`. */
  services: string[];
  /** Rejects with a `setup` error if the service fails. A page that fails is only listed. */
  search(service: string, query: string, signal: AbortSignal): Promise<OutsideResult>;
  /** Reads one page. The passages that match the query come first, then the others in order. */
  read(url: string, query: string, signal: AbortSignal): Promise<OutsideResult>;
  /** Cancels what is under way, and stops the MCP servers that were started. */
  dispose(): void;
}

/** Sends nothing and starts nothing until it is asked to. */
export function openOutside(settings: OutsideSettings, state: string): Outside {
  const { hosts, deny, allow, env = process.env } = settings;
  const reach: Reach = { hosts, deny, env, maxBytes: 15e6, maxMs: 20_000 };
  const readPage = pageReader(reach, allow, state);
  const lifetime = new AbortController();
  const queues = new Map<string | undefined, PQueue>();
  const servers = new Map<string, McpSearch>(
    Object.entries(settings.mcp).map(([name, server]) => [
      `mcp:${name}`,
      mcpSearch(name, server, env),
    ]),
  );

  function hitsOf(service: string, query: string, signal: AbortSignal): Promise<Hit[]> {
    signal.throwIfAborted();
    const id = settings.services.find((id) => id === service);
    const hits = id
      ? ask(id, query, settings, reach, signal)
      : servers.get(service)?.search(query, signal);
    if (hits) return hits;
    throw new BureauError('setup', t`${service} is not turned on, so nothing was sent to it.`);
  }

  async function readAll(hits: Hit[], signal: AbortSignal): Promise<OutsideResult> {
    const distinct = new Map(hits.map((hit) => [hit.url.split('#')[0], hit]));
    const digests = await Promise.all(
      [...distinct.values()].map((hit) => {
        const host = URL.parse(hit.url)?.host;
        if (!queues.has(host)) queues.set(host, new PQueue({ concurrency: PAGES_PER_HOST }));
        return queues.get(host)!.add(() => readPage(hit, signal), { signal });
      }),
    );
    return {
      passages: digests.flatMap(({ passages }) => passages),
      skipped: digests.flatMap(({ skipped }) => skipped),
      setAside: digests.flatMap(({ setAside }) => setAside),
      raw: hits.map(({ title, url }) => ({ title, url })),
    };
  }

  return {
    services: [...new Set(settings.services), ...servers.keys()],

    async search(service, query, callerSignal) {
      const signal = AbortSignal.any([callerSignal, lifetime.signal]);
      const result = await readAll(await hitsOf(service, query, signal), signal);
      return { ...result, passages: await rankPassages(result.passages, query, PASSAGES) };
    },

    async read(url, query, callerSignal) {
      const signal = AbortSignal.any([callerSignal, lifetime.signal]);
      const result = await readAll([{ title: url, url }], signal);
      const ranked = await rankPassages(result.passages, query, PASSAGES);
      // The user chose this page, perhaps only to have it summarized.
      const others = result.passages.filter(({ line, text }) =>
        ranked.every((passage) => passage.line !== line || passage.text !== text),
      );
      return { ...result, passages: [...ranked, ...others].slice(0, PASSAGES) };
    },

    dispose() {
      lifetime.abort();
      for (const server of servers.values()) server.close();
    },
  };
}
