import { Option, type Command } from 'commander';
import { briefOf, reportOf } from '../core/documents';
import { mermaidOf } from '../core/graph';
import { planText } from '../core/plan';
import { statisticsOf, type Figures, type Statistics } from '../core/statistics';
import { listText } from './print';
import { summaryOf } from './summary';
import { openRuntime, print, printTicket, type Output } from './terminal';

const DOCUMENTS = { brief: briefOf, review: reportOf, plan: planText, mermaid: mermaidOf };

/** The commands that only read. None of them calls a model. */
export function addHistory(program: Command): void {
  const output = (): Output => program.opts<Output>();

  program
    .command('list')
    .description('list the tickets of this folder, newest first')
    .action(() => {
      const runtime = openRuntime();
      const { json, events } = output();
      print(output(), (json || events) && runtime.list().map(summaryOf), () =>
        listText(runtime.overview()),
      );
    });

  program
    .command('show <id>')
    .description("show a ticket's state and findings")
    .addOption(
      new Option('--as <document>', 'print a document about it instead').choices(
        Object.keys(DOCUMENTS),
      ),
    )
    .action((id: string, { as }: { as?: keyof typeof DOCUMENTS }) => {
      const ticket = openRuntime().get(id);
      if (as) {
        print(output(), { text: DOCUMENTS[as](ticket) }, () => DOCUMENTS[as](ticket).trimEnd());
      } else printTicket(output(), ticket);
    });

  program
    .command('export <id>')
    .description('print a ticket with every prompt and reply, less secrets and home paths')
    .action((id: string) => console.log(openRuntime().trajectory(id)));

  program
    .command('stats')
    .description("sum up this folder's tickets by team, role and model")
    .action(() => {
      const statistics = statisticsOf(openRuntime().list());
      print(output(), statistics, () => statisticsText(statistics));
    });
}

const percent = (share: number | null): string =>
  share === null ? '-' : `${Math.round(share * 100)}%`;

const COLUMNS: Record<string, (figures: Figures) => string> = {
  Tickets: ({ tickets }) => String(tickets),
  Done: ({ completed }) => percent(completed),
  'First pass': ({ firstPass }) => percent(firstPass),
  Steps: ({ steps }) => String(steps),
  Failed: ({ failures }) => String(failures),
  Tokens: ({ usage }) => (usage.inputTokens + usage.outputTokens).toLocaleString('en'),
  Cost: ({ usage }) => `$${usage.cost.toFixed(2)}`,
  'Step time': ({ latencyMs }) => (latencyMs === null ? '-' : `${(latencyMs / 1000).toFixed(1)} s`),
  Accepted: ({ accepted }) => percent(accepted),
};

function statisticsText({ all, teams, roles, models }: Statistics): string {
  if (all.tickets === 0) return 'No ticket has finished here yet.';
  const rowOf = (figures: Figures): string[] => [
    figures.name,
    ...Object.values(COLUMNS).map((cell) => cell(figures)),
  ];
  const tables = Object.entries({ Team: [...teams, all], Role: roles, Model: models }).map(
    ([title, rows]) => [[title, ...Object.keys(COLUMNS)], ...rows.map(rowOf)],
  );
  const widths = tables[0]![0]!.map((_, column) =>
    Math.max(...tables.flat().map((row) => row[column]!.length)),
  );
  const padded = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[0]!) : cell.padStart(widths[column]!);
  return tables
    .map((table) => table.map((row) => row.map(padded).join('  ')).join('\n'))
    .join('\n\n');
}
