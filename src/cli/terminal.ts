import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative } from 'node:path';
import { hasWritten } from '../core/course';
import { openFindings, type Ticket } from '../core/ticket';
import type { Runtime } from '../runtime/api';
import { createRuntime } from '../runtime/runtime';
import { toPosix } from '../sources/access';
import { modelsFromEnvironment } from './environment';
import { outsideFromEnvironment } from './outside';
import { harmless, progressText, ticketText } from './print';
import { summaryOf } from './summary';

export const EXIT = { clean: 0, findings: 1, usage: 2, blocked: 3 };

export interface Output {
  json?: boolean;
  events?: boolean;
}

export function openRuntime(): Runtime {
  return createRuntime({
    root: process.cwd(),
    media: join(__dirname, '..', 'media'),
    models: modelsFromEnvironment(process.env),
    outside: () => outsideFromEnvironment(process.env),
  });
}

/** A path as the shell gives it, as the runtime takes it. */
export function workspacePath(path: string): string {
  if (!isAbsolute(path)) return toPosix(path);
  // The shell may know this folder by another name, through a link or in other letter case.
  const root = realpathSync.native(process.cwd());
  for (let folder = path; ; folder = dirname(folder)) {
    if (existsSync(folder) && realpathSync.native(folder) === root) {
      return toPosix(relative(folder, path)) || '.';
    }
    if (folder === dirname(folder)) return path;
  }
}

export function print({ json, events }: Output, data: unknown, text: () => string): void {
  if (events) console.log(JSON.stringify(data));
  else console.log(json ? JSON.stringify(data, null, 2) : harmless(text()));
}

export function printTicket(output: Output, ticket: Ticket): void {
  const summary = summaryOf(ticket);
  print(output, output.events ? { type: 'ticket', ticket: summary } : summary, () =>
    ticketText(ticket),
  );
}

/** Shows the progress of the ticket that `begin` sets going, until it needs the user. */
export async function watch(
  runtime: Runtime,
  output: Output,
  id: string | undefined,
  begin: () => Promise<Ticket>,
): Promise<Ticket> {
  runtime.subscribe((update) => {
    if (update.type === 'waiting' && update.id === id && update.reason) {
      console.error(harmless(`  ${update.reason}`));
    }
    if (update.type !== 'ticket') return;
    if (runtime.owns(update.ticket.id)) id ??= update.ticket.id;
    if (update.ticket.id !== id) return;
    for (const event of update.events) {
      if (output.events) {
        console.log(JSON.stringify({ ticket: id, at: update.ticket.updatedAt, ...event }));
      } else for (const line of progressText(update.ticket, event)) console.error(harmless(line));
    }
  });
  const begun = await begin();
  process.once('SIGINT', () => {
    if (!runtime.owns(begun.id)) process.exit(130);
    runtime.act(begun.id, { type: 'pause' }).catch(() => process.exit(130));
  });
  return runtime.settled(begun.id);
}

/** Watches a ticket, prints how it ends, and sets the exit status. */
export async function follow(...args: Parameters<typeof watch>): Promise<void> {
  const ticket = await watch(...args);
  printTicket(args[1], ticket);
  process.exitCode = exitStatusOf(ticket);
}

function exitStatusOf(ticket: Ticket): number {
  if (ticket.status === 'blocked') return EXIT.blocked;
  const foundFaults =
    !hasWritten(ticket) && openFindings(ticket).some(({ level }) => level === 'must');
  return foundFaults ? EXIT.findings : EXIT.clean;
}
