#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { BureauError, messageOf } from '../core/errors';
import { addActions } from './actions';
import { addCheck } from './check';
import { addHistory } from './history';
import { serveMcp } from './mcp';
import { harmless } from './print';
import { addReview } from './review';
import { addRun } from './run';
import { addSearch } from './search';
import { EXIT, openRuntime, print, type Output } from './terminal';

const GUIDE = `
A ticket is one request. Its result is a proposal, made of hunks: single edits.

  bureau run "Fix the typos" --file notes.md
  bureau diff ID
  bureau accept ID

The model comes from BUREAU_MODEL, with OPENAI_BASE_URL and OPENAI_API_KEY.
BUREAU_MODEL=builtin needs no account, and "bureau doctor" tests the set-up.

Exit status: 0 clean, 1 findings or stale claims, 2 a wrong call, 3 blocked.`;

const program = new Command('bureau')
  .description('A team of agents for the files in this folder. Nothing changes until you accept.')
  .version(version)
  .option('--json', 'print one JSON document')
  .option('--events', 'stream events as JSON lines')
  .configureHelp({ showGlobalOptions: true })
  .addHelpText('after', GUIDE)
  .exitOverride();

const output = (): Output => program.opts<Output>();

addRun(program.commandsGroup('Start:'));
addReview(program);
addCheck(program);
addSearch(program);
addHistory(program.commandsGroup('Look back:'));
addActions(program.commandsGroup('Decide and direct:'));
program.commandsGroup('Set up:').helpCommand(true);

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
    if (error.code === 'commander.excessArguments') {
      console.error('Put text that has spaces in quotes.');
    }
    if (error.exitCode !== 0 && output().json) {
      console.log(JSON.stringify({ error: error.message }));
    }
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
