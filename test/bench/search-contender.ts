// One phase of search.ts for one engine. It prints its figures as JSON.
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { openIndex } from '../../src/sources/index';
import { openWorkspace } from '../../src/sources/workspace';

interface Trial {
  engine: 'Bureau' | 'MiniSearch';
  phase: 'build' | 'reopen';
  root: string;
  state: string;
  peer: string;
  queries: string[];
}

interface Engine {
  /** Builds or opens the index on its first call. Resolves to the number of results. */
  search(query: string): Promise<number>;
  save?(): void;
}

interface Mini {
  add(document: object): void;
  search(query: string): unknown[];
}

const { engine, phase, root, state, peer, queries } = JSON.parse(process.argv[2]!) as Trial;

function bureau(): Engine {
  const index = openIndex(openWorkspace(root), state);
  return {
    search: async (query) => (await index.search(query, { named: [], limit: 10 })).passages.length,
  };
}

function miniSearch(): Engine {
  const MiniSearch = createRequire(join(peer, 'index.js'))('minisearch') as {
    new (options: object): Mini;
    loadJSON(json: string, options: object): Mini;
  };
  const options = { fields: ['text'], storeFields: ['path', 'text'] };
  const file = join(state, 'index.json');
  let index: Mini | undefined;

  function open(): Mini {
    if (phase === 'reopen') return MiniSearch.loadJSON(readFileSync(file, 'utf8'), options);
    const built = new MiniSearch(options);
    let id = 0;
    for (const path of readdirSync(root, { recursive: true, encoding: 'utf8' })) {
      if (!path.endsWith('.md')) continue;
      const paragraphs = readFileSync(join(root, path), 'utf8').split('\n\n');
      for (const text of paragraphs) built.add({ id: id++, path, text });
    }
    return built;
  }
  return {
    search: (query) => Promise.resolve((index ??= open()).search(query).length),
    save: () => writeFileSync(file, JSON.stringify(index)),
  };
}

async function timed(contender: Engine, query: string): Promise<number> {
  const started = performance.now();
  if ((await contender.search(query)) === 0) throw new Error(`Nothing was found for "${query}".`);
  return Math.round(performance.now() - started);
}

function medianOf(times: number[]): number {
  return times.toSorted((a, b) => a - b)[times.length >> 1]!;
}

async function build(contender: Engine): Promise<object> {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  await setTimeout(10);
  const ms = await timed(contender, 'insulin');
  await setTimeout(10);
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  contender.save?.();
  return {
    'build ms': ms,
    'CPU ms': Math.round((userCPUTime + systemCPUTime) / 1000),
    'peak MiB': Math.round(maxRSS / 1024),
    'stall ms': Math.round(delays.max / 1e6),
  };
}

async function reopen(contender: Engine): Promise<object> {
  const figures = { 'reopen ms': await timed(contender, 'insulin') };
  const [searches, updates]: [number[], number[]] = [[], []];
  for (const query of queries) searches.push(await timed(contender, query));
  // MiniSearch knows nothing of files, so it has no such figure.
  for (let file = 0; engine === 'Bureau' && file < 7; file++) {
    appendFileSync(join(root, `part0/${file}.md`), `\nThe word is zyzzyva${file}.\n`);
    updates.push(await timed(contender, `zyzzyva${file}`));
  }
  return { ...figures, 'query ms': medianOf(searches), 'update ms': medianOf(updates) };
}

void (phase === 'build' ? build : reopen)(engine === 'Bureau' ? bureau() : miniSearch()).then(
  (figures) => console.log(JSON.stringify(figures)),
);
