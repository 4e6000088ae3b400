import { Command } from 'commander';
import { readFile } from 'node:fs/promises';
import type { Action } from '../core/action';
import { isRunning } from '../core/ticket';
import { collect, whole } from './options';
import { diffText } from './print';
import { follow, openRuntime, print, printTicket, type Output } from './terminal';

interface ResumeOptions {
  proceed?: boolean;
  choose?: number;
  plan?: string;
  strike?: number[];
  add?: string[];
}

const numbers = (value: string, earlier: number[] = []): number[] => [...earlier, whole(value)];

/** The commands that decide on a ticket, or direct it. */
export function addActions(program: Command): void {
  const output = (): Output => program.opts<Output>();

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
      print(
        output(),
        data,
        () => data.map(({ diff }) => diff).join('\n') || 'No hunks are pending.',
      );
    });

  for (const verdict of ['accept', 'reject'] as const) {
    program
      .command(`${verdict} <id>`)
      .description(
        verdict === 'accept'
          ? "write a ticket's pending hunks to the files"
          : "discard a ticket's pending hunks",
      )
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
        : ['resume', 'proceed', 'settle', 'redo', 'fix'].includes(action.type);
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
    .option('--choose <n>', 'in a conflict: the side that stands', whole)
    .option('--plan <file>', 'at the plan checkpoint: the edited text of "show --as plan"')
    .option('--strike <n>', 'at the brief checkpoint: evidence to leave out (repeatable)', numbers)
    .option('--add <fact>', 'at the brief checkpoint: a fact to add (repeatable)', collect)
    .action(async (id: string, { proceed, choose, plan, strike = [], add = [] }: ResumeOptions) => {
      const runtime = openRuntime();
      if (plan) await runtime.act(id, { type: 'edit-plan', text: await readFile(plan, 'utf8') });
      if (strike.length + add.length > 0) {
        await runtime.act(id, { type: 'edit-brief', strike, add });
      }
      await act(
        id,
        choose ? { type: 'settle', side: choose - 1 } : { type: proceed ? 'proceed' : 'resume' },
      );
    });

  program
    .command('redo <id>')
    .argument('<hunk>', 'its number, from "bureau diff"', whole)
    .argument('[comment]', 'what to do differently')
    .description('reject a hunk, and have it written again on the current text')
    .action((id: string, hunk: number, comment?: string) =>
      act(id, { type: 'redo', hunk, comment }),
    );

  for (const [type, description] of [
    ['fix', 'propose a fix for a finding'],
    ['dismiss', 'dismiss a finding for good'],
  ] as const) {
    program
      .command(`${type} <id>`)
      .argument('<finding>', 'its number, in brackets in "bureau show"', whole)
      .description(description)
      .action((id: string, finding: number) => act(id, { type, finding }));
  }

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
}
