// Runs a row's contenders in turn, and prints their figures beside Bureau's.
import { existsSync } from 'node:fs';
import { tokensOf, type Exchange } from './recorder';
import type { Setting } from './trial';

export type Figures = Record<string, number>;

export interface Contender {
  name: string;
  /** A path that exists once the peer is installed. */
  needs?: string;
  /** Rejects unless the task was really done. */
  run(): Promise<{ figures: Figures; exchanges?: Exchange[] }>;
}

export function tokenFigures(exchanges: Exchange[]): Figures {
  const { all, messages, schemas, replies } = tokensOf(exchanges);
  return { tokens: all, messages, 'tools or format': schemas, replies, calls: exchanges.length };
}

/** The first contender is Bureau. Runs are interleaved, so that a busy machine slows all alike. */
export async function compare(title: string, setting: Setting, contenders: Contender[], runs = 1) {
  const samples = new Map(contenders.map(({ name }) => [name, [] as Figures[]]));
  const notes: string[] = [];
  for (let round = 0; round < runs; round++) {
    for (const { name, needs, run } of contenders.filter(({ name }) => samples.has(name))) {
      const isInstalled = !needs || existsSync(needs);
      try {
        if (!isInstalled) throw new Error(`It is not installed: there is no ${needs}.`);
        const { figures, exchanges } = await run();
        samples.get(name)!.push(figures);
        if (exchanges) setting.keep?.(`${title} ${name}`, exchanges);
      } catch (error) {
        samples.delete(name);
        notes.push(`${name} has no figures. ${(error as Error).message}`);
        if (isInstalled) process.exitCode = 1;
      }
    }
  }

  const medians = new Map([...samples].map(([name, list]) => [name, mediansOf(list)]));
  const rows = Object.fromEntries(medians);
  const own = medians.get(contenders[0].name);
  for (const [name, figures] of medians) {
    if (!own || figures === own) continue;
    const shared = Object.keys(figures).filter((key) => key in own && figures[key] > 0);
    const ratios = shared.map((key) => [key, own[key] / figures[key]]);
    if (!name.startsWith('Bureau')) rows[`Bureau ÷ ${name}`] = Object.fromEntries(ratios);
  }
  console.log(`\n${title}${runs > 1 ? ` (medians of ${runs})` : ''}`);
  console.table(
    JSON.parse(JSON.stringify(rows), (_, value) =>
      typeof value === 'number' ? Number(value.toFixed(value < 100 ? 2 : 0)) : value,
    ),
  );
  for (const note of notes) console.log(note);
}

function mediansOf(list: Figures[]): Figures {
  const median = (key: string) =>
    list.map((figures) => figures[key]).sort((a, b) => a - b)[list.length >> 1];
  return Object.fromEntries(Object.keys(list[0]).map((key) => [key, median(key)]));
}
