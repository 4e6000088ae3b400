#!/usr/bin/env node
import { readFile } from 'node:fs/promises';
import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import type { Action } from '../core/action';
import { BureauError, messageOf } from '../core/errors';
import { briefOf, reportOf } from '../core/documents';
import { mermaidOf } from '../core/graph';
import { planText } from '../core/plan';
import type { Tree } from '../core/team';
import { isRunning } from '../core/ticket';
import type { Request } from '../runtime/api';
import { addCheck } from './check';
import { budgetOf, collect, positive, withBudget, type BudgetOptions } from './options';
import { addReview } from './review';
import { diffText, harmless, listText } from './print';
import { addSearch } from './search';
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

const DOCUMENTS = { brief: briefOf, review: reportOf, plan: planText, mermaid: mermaidOf };

const output = (): Output => program.opts<Output>();

const numbers = (value: string, earlier: number[] = []): number[] => [...earlier, positive(value)];

interface RunOptions extends BudgetOptions {
  team?: string;
  file?: string[];
  out?: string;
  require?: string[];
  citations?: Request['citations'];
  buildOn?: string[];
  mode?: Tree['mode'];
  checkpoints?: Tree['checkpoints'];
  branches?: number;
}

withBudget(program.command('run <objective>'))
  .description('open a ticket and run it')
  .option(
    '--team <name>',
    'such as report, deep-research, draft, revise or proofread; by default a router picks',
  )
  .option('--file <path>', 'a file or folder to work on or from (repeatable)', collect)
  .option('--out <path>', 'where a new document goes')
  .option('--require <text>', 'a constraint, such as "under 500 words" (repeatable)', collect)
  .addOption(
    new Option('--citations <style>', 'how the text cites')
      .choices(['footnotes', 'inline', 'none'])
      .env('BUREAU_CITATIONS'),
  )
  .option('--build-on <id>', "reuse an earlier ticket's evidence (repeatable)", collect)
  .option('--mode <mode>', 'for deep research: parallel, sequential or hybrid')
  .option('--checkpoints <when>', 'for deep research: minimal, each_phase or each_critique')
  .option('--branches <n>', 'for deep research: the most branches in all', positive)
  .action(async (objective: string, options: RunOptions) => {
    const runtime = openRuntime();
    const { mode, checkpoints, branches: total } = options;
    await follow(runtime, output(), undefined, () =>
      runtime.start({
        objective,
        team: options.team,
        files: options.file?.map((path) => ({ path: workspacePath(path) })),
        out: options.out && workspacePath(options.out),
        constraints: options.require,
        citations: options.citations,
        buildOn: options.buildOn,
        tree: {
          ...(mode && { mode }),
          ...(checkpoints && { checkpoints }),
          ...(total && { total }),
        },
        budget: budgetOf(options),
      }),
    );
  });

addReview(program);
addCheck(program);
addSearch(program);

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
  .addOption(
    new Option('--as <document>', 'print a document about it instead').choices(
      Object.keys(DOCUMENTS),
    ),
  )
  .action((id: string, { as }: { as?: keyof typeof DOCUMENTS }) => {
    const ticket = openRuntime().get(id);
    if (as) print(output(), { text: DOCUMENTS[as](ticket) }, () => DOCUMENTS[as](ticket).trimEnd());
    else printTicket(output(), ticket);
  });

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
    .option('--hunk <n>', 'only this hunk (repeatable)', numbers)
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
      : action.type === 'resume' || action.type === 'proceed';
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

interface ResumeOptions {
  proceed?: boolean;
  plan?: string;
  strike?: number[];
  add?: string[];
}

program
  .command('resume <id>')
  .description('go on with a blocked ticket, or watch one that runs elsewhere')
  .option('--proceed', 'go on without what is missing')
  .option('--plan <file>', 'at the plan checkpoint: the edited text of "show --as plan"')
  .option('--strike <n>', 'at the brief checkpoint: evidence to leave out (repeatable)', numbers)
  .option('--add <fact>', 'at the brief checkpoint: a fact to add (repeatable)', collect)
  .action(async (id: string, { proceed, plan, strike = [], add = [] }: ResumeOptions) => {
    const runtime = openRuntime();
    if (plan) await runtime.act(id, { type: 'edit-plan', text: await readFile(plan, 'utf8') });
    if (strike.length + add.length > 0) await runtime.act(id, { type: 'edit-brief', strike, add });
    await act(id, { type: proceed ? 'proceed' : 'resume' });
  });

program
  .command('drop <id> <step>')
  .description('drop a branch of the research under way')
  .action((id: string, step: string) => act(id, { type: 'drop', step }));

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
