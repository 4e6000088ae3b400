import { Option, type Command } from 'commander';
import { Tree } from '../core/team';
import type { Request } from '../runtime/api';
import { budgetOf, collect, whole, withBudget, type BudgetOptions } from './options';
import { follow, openRuntime, workspacePath, type Output } from './terminal';

interface Options extends BudgetOptions {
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

export function addRun(program: Command): void {
  const run = program
    .command('run')
    .argument('<objective>', 'what you want, in quotes')
    .description('open a ticket: have a team write, revise or research something')
    .option('--team <name>', 'one that "bureau teams" lists; by default a router picks')
    .option('--file <path>', 'a file or folder to work on or from (repeatable)', collect)
    .option('--out <path>', 'where a new document goes')
    .option('--require <text>', 'a constraint, such as "under 500 words" (repeatable)', collect)
    .addOption(
      new Option('--citations <style>', 'how the text cites')
        .choices(['footnotes', 'inline', 'none'])
        .env('BUREAU_CITATIONS'),
    )
    .option('--build-on <id>', "reuse an earlier ticket's evidence (repeatable)", collect)
    .optionsGroup('Deep research:')
    .addOption(
      new Option('--mode <mode>', 'whether branches run together').choices(
        Tree.shape.mode.unwrap().options,
      ),
    )
    .addOption(
      new Option('--checkpoints <when>', 'how often it waits for you').choices(
        Tree.shape.checkpoints.unwrap().options,
      ),
    )
    .option('--branches <n>', 'the most branches in all', whole);

  withBudget(run).action((objective: string, options: Options) => {
    const runtime = openRuntime();
    return follow(runtime, program.opts<Output>(), undefined, () =>
      runtime.start(requestOf(objective, options)),
    );
  });
}

function requestOf(objective: string, options: Options): Request {
  const { team, file, out, citations, buildOn, mode, checkpoints, branches: total } = options;
  return {
    objective,
    team,
    files: file?.map((path) => ({ path: workspacePath(path) })),
    out: out && workspacePath(out),
    constraints: options.require,
    citations,
    buildOn,
    tree: { ...(mode && { mode }), ...(checkpoints && { checkpoints }), ...(total && { total }) },
    budget: budgetOf(options),
  };
}
