#!/usr/bin/env node
import { readFile } from 'node:fs/promises';
import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import type { Action } from '../core/action';
import { BureauError, messageOf } from '../core/errors';
import type { Tree } from '../core/team';
import { isRunning } from '../core/ticket';
import type { Request } from '../runtime/api';
import { addCheck } from './check';
import { addHistory } from './history';
import { budgetOf, collect, positive, withBudget, type BudgetOptions } from './options';
import { addReview } from './review';
import { diffText, harmless } from './print';
import { addSearch } from './search';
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

addHistory(program);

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
      : ['resume', 'proceed', 'settle'].includes(action.type);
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
  choose?: number;
  plan?: string;
  strike?: number[];
  add?: string[];
}

program
  .command('resume <id>')
  .description('go on with a blocked ticket, or watch one that runs elsewhere')
  .option('--proceed', 'go on without what is missing')
  .option('--choose <n>', 'in a conflict: the side that stands', positive)
  .option('--plan <file>', 'at the plan checkpoint: the edited text of "show --as plan"')
  .option('--strike <n>', 'at the brief checkpoint: evidence to leave out (repeatable)', numbers)
  .option('--add <fact>', 'at the brief checkpoint: a fact to add (repeatable)', collect)
  .action(async (id: string, { proceed, choose, plan, strike = [], add = [] }: ResumeOptions) => {
    const runtime = openRuntime();
    if (plan) await runtime.act(id, { type: 'edit-plan', text: await readFile(plan, 'utf8') });
    if (strike.length + add.length > 0) await runtime.act(id, { type: 'edit-brief', strike, add });
    await act(
      id,
      choose ? { type: 'settle', side: choose - 1 } : { type: proceed ? 'proceed' : 'resume' },
    );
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
  .command('reflect <id>')
  .description('propose lessons from what went wrong on a ticket')
  .action((id: string) => {
    const runtime = openRuntime();
    return follow(runtime, output(), undefined, () => runtime.reflect(id));
  });

program
  .command('teams')
  .description("list the teams, and any mistakes in this folder's own")
  .action(async () => {
    const { teams, problems } = await openRuntime().catalog();
    const lines = [
      ...teams.map(({ name, description }) => `${name.padEnd(14)} ${description}`),
      ...new Set(problems.map(({ path, line, message }) => `${path}:${line}: ${message}`)),
    ];
    print(output(), { teams, problems }, () => lines.join('\n'));
    if (problems.length > 0) process.exitCode = EXIT.usage;
  });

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
