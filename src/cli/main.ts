#!/usr/bin/env node
import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import { BureauError, messageOf } from '../core/errors';
import type { Tree } from '../core/team';
import type { Request } from '../runtime/api';
import { addActions } from './actions';
import { addCheck } from './check';
import { addHistory } from './history';
import { budgetOf, collect, positive, withBudget, type BudgetOptions } from './options';
import { serveMcp } from './mcp';
import { harmless } from './print';
import { addReview } from './review';
import { addSearch } from './search';
import { EXIT, follow, openRuntime, print, workspacePath, type Output } from './terminal';

const program = new Command('bureau')
  .description('A team of agents for the files in this folder. Nothing changes until you accept.')
  .version(version)
  .option('--json', 'print one JSON document')
  .option('--events', 'stream events as JSON lines')
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

const output = (): Output => program.opts<Output>();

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

addActions(program);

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
  .command('mcp')
  .description('serve Bureau to other agents, over standard input and output')
  .action(() => serveMcp(openRuntime()));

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
  const isConflict = error instanceof BureauError && error.kind === 'conflict';
  const advice = isConflict
    ? '\nUse "bureau redo ID HUNK", or --hunk to accept or reject hunks one by one.'
    : '';
  console.error(harmless(`bureau: ${messageOf(error)}${advice}`));
  if (output().json) console.log(JSON.stringify({ error: messageOf(error) }));
  process.exitCode = isConflict ? EXIT.blocked : EXIT.usage;
});
