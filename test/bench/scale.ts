import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { claimsText } from '../../src/core/claim';
import { stateFolderOf } from '../../src/store/folder';
import { openDesk, type Files } from '../support/desk';
import { startEndpoint } from '../support/endpoint';
import { prose } from '../support/prose';
import { openTerminal } from '../support/terminal';
import { median, row, timed, wiredDesk } from './measure';

export async function startUp() {
  const endpoint = await startEndpoint();
  const times: number[] = [];
  for (let run = 0; run < 7; run++) {
    const { bureau } = openTerminal({ 'doc.md': prose(1000, 10) }, endpoint.url);
    const start = performance.now();
    await bureau('run', 'Fix the typos', '--team', 'revise', '--file', 'doc.md');
    times.push(endpoint.calls.splice(0)[0].startedAt - start);
  }
  row(
    'From starting the command to its first request (ms)',
    median(times).toFixed(0),
    'see the peers',
  );
}

export async function history() {
  const desk = openDesk({ 'doc.md': prose(1000, 10) });
  const { id } = await desk.revise();
  const journal = (name: string) =>
    join(stateFolderOf(desk.root, desk.stateDir), 'tickets', `${name}.jsonl`);
  const text = readFileSync(journal(id), 'utf8');
  for (let copy = 1; copy < 1000; copy++)
    writeFileSync(journal(`copy${copy}`), text.replace(id, `copy${copy}`));
  desk.reopen().overview();
  row(
    'Listing 1,000 tickets (ms)',
    (await timed(() => desk.reopen().overview())).toFixed(0),
    'under 100',
  );

  // Each step takes four events: it is assigned, spends, has its exchange noted, and finishes.
  const events = text
    .trim()
    .split('\n')
    .slice(1)
    .flatMap((line) => JSON.parse(line).events);
  const [assigned, ...rest] = ['assigned', 'spent', 'exchanged', 'finished'].map((name) =>
    events.findLast(({ type }) => type === name),
  );
  const first = desk.runtime.get(id).steps.length + 1;
  const steps = Array.from({ length: 12_500 }, (_, index) => {
    const step = `s${first + index}`;
    const own = [
      { ...assigned, steps: [{ ...assigned.steps[0], id: step }] },
      ...rest.map((event) => ({ ...event, step })),
    ];
    return own.map((event) => `${JSON.stringify({ at: 1, events: [event] })}\n`).join('');
  });
  writeFileSync(journal('long'), text + steps.join(''));
  row(
    'Opening a ticket of 50,000 events (ms)',
    (await timed(() => desk.reopen().get('long'))).toFixed(0),
    'under 500',
  );
}

export async function crowd() {
  const files = Object.fromEntries(
    Array.from({ length: 21 }, (_, index) => [`${index}.md`, prose(2000, 10, index + 1)]),
  );
  const desk = await wiredDesk(files, {}, 300);
  await desk.revise('20.md');
  const heap = () => (globalThis.gc!(), process.memoryUsage().heapUsed / 2 ** 20);
  const before = heap();
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await Promise.all(Array.from({ length: 20 }, (_, index) => desk.revise(`${index}.md`)));
  delay.disable();
  desk.endpoint.calls.length = 0;
  row('20 tickets at once: the longest stall (ms)', (delay.max / 1e6).toFixed(0), 'under 50');
  row('20 tickets at once: heap kept afterwards (MiB)', (heap() - before).toFixed(1), 'little');
}

export async function evidence() {
  const files: Files = {};
  const origin = {
    ticket: 't',
    step: null,
    role: null,
    judges: [],
    reviews: 1,
    date: '2027-01-01',
  };
  for (let document = 0; document < 500; document++) {
    const lines = Array.from(
      { length: 20 },
      (_, index) => `export const limit${document}x${index} = ${index};`,
    );
    const claims = lines.map((quote, index) => ({
      claim: `Setting ${index} of part ${document} has a default of ${index}.`,
      verdict: 'supported' as const,
      sources: [
        {
          path: `src/${document}.ts`,
          line: index + 1,
          endLine: index + 1,
          quote,
          count: 1,
          around: '',
        },
      ],
      origin,
    }));
    files[`src/${document}.ts`] = lines.join('\n').replace(document % 10 ? '\0' : '= 7', '= 8');
    files[`docs/${document}.md`] = claims.map(({ claim }) => claim).join('\n\n');
    files[`.bureau/evidence/docs/${document}.md.jsonl`] = claimsText(claims);
  }
  const { bureau } = openTerminal(files, undefined);
  let summary = '';
  const time = await timed(
    async () => (summary = /^\d+ fresh, \d+ stale/m.exec((await bureau('check')).stdout)![0]),
  );
  row(`bureau check, 500 documents: ${summary} (ms)`, time.toFixed(0), 'under 2,000');
}
