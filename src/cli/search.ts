import type { Command } from 'commander';
import { createInterface } from 'node:readline';
import type { Passage } from '../core/ports';
import { whole } from './options';
import { harmless, oneLine } from './print';
import { openRuntime, print, type Output } from './terminal';

export function addSearch(program: Command): void {
  program
    .command('search <query>')
    .description('rank the passages of this folder; with "-", answer a query on each input line')
    .option('--limit <n>', 'the most passages to give', whole, 10)
    .action(async (query: string, { limit }: { limit: number }) => {
      const runtime = openRuntime();
      const told = new Set<string>();
      async function hitsFor(text: string): Promise<Hit[]> {
        const { passages, skipped } = await runtime.search(text, limit);
        for (const gap of skipped) {
          if (!told.has(gap) && told.add(gap)) console.error(harmless(gap));
        }
        return passages.map(hitOf);
      }

      if (query === '-') {
        for await (const line of createInterface({ input: process.stdin })) {
          console.log(JSON.stringify(await hitsFor(line)));
        }
        return;
      }
      const hits = await hitsFor(query);
      print(
        program.opts<Output>(),
        hits,
        () => hits.map(hitText).join('\n\n') || 'Nothing was found.',
      );
    });
}

interface Hit extends Pick<Passage, 'path' | 'page' | 'heading' | 'score' | 'text'> {
  startLine: number;
  endLine: number;
}

export function hitOf({ path, line, page, heading, score, text }: Passage): Hit {
  return {
    path,
    startLine: line,
    endLine: line + text.split('\n').length - 1,
    page,
    heading,
    score,
    text,
  };
}

function hitText({ path, startLine, page, heading, text }: Hit): string {
  const place = page === null ? `${path}:${startLine}` : `${path}, page ${page}`;
  return `${place}  ${heading}\n  ${oneLine(text, 200)}`;
}
