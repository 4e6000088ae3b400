import { Option, type Command } from 'commander';
import { version } from '../../package.json';
import { Level } from '../core/finding';
import { fingerprint } from '../core/raise';
import { openFindings, type Ticket } from '../core/ticket';
import type { Target } from '../sources/git/change';
import { prefixOf } from '../sources/git/history';
import { budgetOf, withBudget, type BudgetOptions } from './options';
import { emptyLines, unreadLines } from './print';
import { sarifOf } from './sarif';
import { EXIT, openRuntime, printTicket, watch, workspacePath, type Output } from './terminal';

interface Options extends BudgetOptions {
  staged?: boolean;
  base?: string;
  commit?: string;
  about?: string;
  team: string;
  thorough?: boolean;
  format: 'text' | 'json' | 'sarif';
  failOn: Level | 'never';
}

export function addReview(program: Command): void {
  const review = program
    .command('review [paths...]')
    .description('review uncommitted work, or the given files whole')
    .addOption(new Option('--staged', 'review the staged changes').conflicts(['base', 'commit']))
    .addOption(
      new Option('--base <ref>', "review this branch's commits since it left <ref>").conflicts(
        'commit',
      ),
    )
    .option('--commit <rev>', 'review one commit')
    .option('--about <text>', 'what the change is for')
    .option('--thorough', 'have every reviewer read every file')
    .option('--team <name>', 'the team that reviews', 'code-review')
    .addOption(
      new Option('--format <format>', 'how to print the findings')
        .choices(['text', 'json', 'sarif'])
        .default('text'),
    )
    .addOption(
      new Option('--fail-on <level>', 'exit with 1 for findings of this level or above')
        .choices([...Level.options, 'never'])
        .default('must'),
    );
  withBudget(review).action(async (paths: string[], options: Options, command: Command) => {
    if (paths.length > 0 && (options.staged || options.base || options.commit)) {
      command.error('error: give paths, or one of --staged, --base and --commit, but not both');
    }
    const runtime = openRuntime();
    const output: Output = {
      ...program.opts<Output>(),
      ...(options.format === 'json' && { json: true }),
    };
    const { about: objective = '', team, thorough } = options;
    const ticket = await watch(runtime, output, undefined, () =>
      runtime.start({
        objective,
        team,
        thorough,
        change: targetOf(paths, options),
        budget: budgetOf(options),
      }),
    );
    if (options.format === 'sarif') {
      console.log(
        JSON.stringify(sarifFor(ticket, await prefixOf(process.cwd()).catch(() => '')), null, 2),
      );
    } else printTicket(output, ticket);

    const failing = Level.options.slice(
      0,
      Level.options.findIndex((level) => level === options.failOn) + 1,
    );
    const fails = openFindings(ticket).some(({ level }) => failing.includes(level));
    process.exitCode =
      ticket.status === 'blocked' ? EXIT.blocked : fails ? EXIT.findings : EXIT.clean;
  });
}

function targetOf(paths: string[], { staged, base, commit }: Options): Target {
  if (paths.length > 0) return { kind: 'files', paths: paths.map(workspacePath) };
  if (base !== undefined) return { kind: 'branch', base };
  if (commit !== undefined) return { kind: 'commit', rev: commit };
  return { kind: staged ? 'staged' : 'uncommitted' };
}

/** SARIF's paths start at the repository's root, which `prefix` leads down from. */
function sarifFor(ticket: Ticket, prefix: string): object {
  const results = openFindings(ticket).map((finding) => {
    const { level, dimension, path, anchor, message, verification } = finding;
    return {
      level,
      dimension,
      path: prefix + path,
      line: anchor?.line ?? null,
      endLine: anchor && anchor.line + anchor.quote.trimEnd().split('\n').length - 1,
      message: verification?.verdict === 'unverified' ? `${message} (unverified)` : message,
      fingerprint: fingerprint(finding, ticket.versions[finding.version]!),
    };
  });
  const notes = [
    ticket.blocked?.message ?? [],
    emptyLines(ticket),
    unreadLines(ticket),
    ticket.gaps,
  ];
  return sarifOf(version, results, {
    succeeded: ticket.status === 'confirmed',
    notes: notes.flat(),
  });
}
