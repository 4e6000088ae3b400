#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import type { Action } from '../core/action';
import { BureauError, messageOf } from '../core/errors';
import { isRunning } from '../core/ticket';
import { budgetOf, collect, positive, withBudget, type BudgetOptions } from './options';
import { addReview } from './review';
import { diffText, harmless, listText } from './print';
import { summaryOf } from './summary';
import {
  EXIT,
  follow,
  openRuntime,
  print,
  printTicket,
  workspacePath,
  type Output,
} from './terminal';

const program = new Command('bureau')
  .description('A team of agents for the files in this folder. Nothing changes until you accept.')
  .version(version)
  .option('--json', 'print one JSON document')
  .option('--events', 'stream events as JSON lines')
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

const output = (): Output => program.opts<Output>();

const hunkNumbers = (value: string, earlier: number[] = []): number[] => [
  ...earlier,
  positive(value),
];

interface RunOptions extends BudgetOptions {
  team?: string;
  file?: string[];
  out?: string;
  require?: string[];
}

withBudget(program.command('run <objective>'))
  .description('open a ticket and run it')
  .option('--team <name>', 'report, draft, revise or proofread; by default a router picks')
  .option('--file <path>', 'a file or folder to work on or from (repeatable)', collect)
  .option('--out <path>', 'where a new document goes')
  .option('--require <text>', 'a constraint, such as "under 500 words" (repeatable)', collect)
  .action(async (objective: string, options: RunOptions) => {
    const runtime = openRuntime();
    await follow(runtime, output(), undefined, () =>
      runtime.start({
        objective,
        team: options.team,
        files: options.file?.map((path) => ({ path: workspacePath(path) })),
        out: options.out && workspacePath(options.out),
        constraints: options.require,
        budget: budgetOf(options),
      }),
    );
  });

addReview(program);

program
  .command('list')
  .description('list the tickets of this folder, newest first')
  .action(() => {
    const tickets = openRuntime().list();
    print(output(), tickets.map(summaryOf), () => listText(tickets));
  });

program
  .command('show <id>')
  .description("show a ticket's state and findings")
  .action((id: string) => printTicket(output(), openRuntime().get(id)));

program
  .command('diff <id>')
  .description('show the pending hunks against the files as they are now')
  .action(async (id: string) => {
    const files = (await openRuntime().preview(id)).filter(({ hunks }) => hunks.length > 0);
    const data = files.map((file) => ({
      path: file.path,
      diff: diffText(file),
      hunks: file.hunks.map(({ hunk, conflict }) => ({
        id: hunk.id,
        reason: hunk.reason,
        conflict,
      })),
    }));
    print(output(), data, () => data.map(({ diff }) => diff).join('\n') || 'No hunks are pending.');
  });

for (const verdict of ['accept', 'reject'] as const) {
  program
    .command(`${verdict} <id>`)
    .description(`${verdict} a ticket's pending hunks`)
    .option('--hunk <n>', 'only this hunk (repeatable)', hunkNumbers)
    .action(async (id: string, { hunk }: { hunk?: number[] }) => {
      printTicket(output(), await openRuntime()[verdict](id, hunk));
    });
}

/** Runs the ticket here if the action sets it going. One that runs elsewhere is left to run. */
async function act(id: string, action: Action): Promise<void> {
  const runtime = openRuntime();
  const ticket = runtime.get(id);
  const setsGoing =
    action.type === 'steer'
      ? !isRunning(ticket)
      : action.type !== 'pause' && action.type !== 'cancel';
  if (setsGoing) await follow(runtime, output(), id, () => runtime.act(id, action));
  else printTicket(output(), await runtime.act(id, action));
}

program
  .command('steer <id> <text>')
  .description('steer a running ticket, or ask a follow-up of a finished one')
  .action((id: string, text: string) => act(id, { type: 'steer', text }));

program
  .command('pause <id>')
  .description('pause a running ticket')
  .action((id: string) => act(id, { type: 'pause' }));

program
  .command('resume <id>')
  .description('go on with a blocked ticket, or watch one that runs elsewhere')
  .option('--proceed', 'go on without what is missing')
  .action((id: string, { proceed }: { proceed?: boolean }) =>
    act(id, { type: proceed ? 'proceed' : 'resume' }),
  );

program
  .command('cancel <id>')
  .description('stop a ticket for good')
  .action((id: string) => act(id, { type: 'cancel' }));

program
  .command('doctor')
  .description('test the model set-up, and say how to mend it')
  .action(async () => {
    const result = await (await import('./doctor')).doctor(process.env);
    const lines = result.checks.map(
      ({ name, ok, detail }) => `${ok ? 'ok  ' : 'FAIL'}  ${name}: ${detail}`,
    );
    print(output(), result, () => lines.join('\n'));
    if (!result.ok) process.exitCode = EXIT.usage;
  });

// A reader such as `head` may stop listening, and the ticket should still run to its end.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.clean : EXIT.usage;
    return;
  }
  console.error(harmless(`bureau: ${messageOf(error)}`));
  process.exitCode =
    error instanceof BureauError && error.kind === 'conflict' ? EXIT.blocked : EXIT.usage;
});
