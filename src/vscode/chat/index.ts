// `@bureau` in chat. It opens tickets with the editor's own commands, and reports on them in place.
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { isRunning, type Ticket } from '../../core/ticket';
import type { Attention } from '../attention';
import type { Commands } from '../bureau';
import { summariesIn } from '../findings/standing';
import type { EditorModels } from '../models';
import { readSettings, saveChoice } from '../models/settings';
import { plain } from '../plain';
import { requestCommands } from '../requests';
import { reviewCommands } from '../review/commands';
import { requireTrust, type Runtimes } from '../runtimes';
import type { Subject } from '../subjects';
import { summaryOf } from '../summary';
import { TRAITS } from '../traits';
import { Reply } from './reply';
import { attachedTo, commandFor, lastTicketIn } from './request';

/** The reply shows the progress and the result, so nothing else needs to come forward. */
const QUIET: Attention & { show(): void } = { follow() {}, show() {}, dispose() {} };

export function createChat(runtimes: Runtimes, models: EditorModels): vscode.ChatRequestHandler {
  const commands: Commands = {
    ...requestCommands(runtimes, models, QUIET, QUIET),
    ...reviewCommands(runtimes, models, QUIET),
  };

  async function open(
    request: vscode.ChatRequest,
    subjects: Subject[],
    reply: Reply,
  ): Promise<string | undefined> {
    // A model that the user chose for Bureau may be local for a reason, so it is never replaced.
    if (!readSettings().model) {
      const { vendor, id, name } = request.model;
      await saveChoice({ model: `vscode:${vendor}/${id}` }, { kind: 'main' });
      reply.say(t`The team had no model, so from now on it uses ${name}.`);
      reply.offer({ [t`Choose Model`]: ['bureau.chooseModel'] });
    }
    const [name, ...args] = commandFor(request, subjects);
    return (await commands[name]!(...(args as never[]))) as string | undefined;
  }

  async function followUp(ticket: Ticket, text: string, reply: Reply): Promise<string> {
    const { runtime } = runtimes.get(ticket.id);
    reply.say(t`This follows up on “${plain(ticket.objective, 60)}”.`);
    const steered = await runtime.act(ticket.id, { type: 'steer', text });
    if (steered.blocked?.reason === 'paused') await runtime.act(ticket.id, { type: 'resume' });
    return ticket.id;
  }

  async function watch(id: string, reply: Reply, token: vscode.CancellationToken): Promise<void> {
    const { runtime, ticket, uriOf } = runtimes.get(id);
    reply.progress(summaryOf(ticket).text);
    const listeners = vscode.Disposable.from(
      runtimes.onDidChange((changed) => {
        if (changed?.id === id && isRunning(changed)) reply.progress(summaryOf(changed).text);
      }),
      runtimes.onDidWait((wait) => wait.id === id && reply.progress(wait.reason)),
    );
    const stopped = new Promise<void>((resolve) => token.onCancellationRequested(resolve));
    await Promise.race([runtime.settled(id), stopped]).finally(() => void listeners.dispose());
    // Stopping a reply must not throw away the calls that are paid for.
    if (isRunning(runtime.get(id))) await runtime.act(id, { type: 'pause' });
    else reply.ending(runtime.get(id), uriOf);
  }

  return async (request, { history }, stream, token) => {
    const reply = new Reply(stream);
    const text = request.prompt.trim();
    try {
      requireTrust();
      if (request.command === 'status') {
        return reply.status(runtimes.tickets(), summariesIn(runtimes));
      }
      if (!text && request.command !== 'review') return reply.help();

      const { subjects, hasUnread } = await attachedTo(request);
      if (hasUnread) {
        reply.say(t`Bureau reads attached files, folders and selections. The rest is left out.`);
      }
      // A follow-up is words alone, so attached files make a new request.
      const last = request.command || subjects.length > 0 ? undefined : lastTicketIn(history);
      const ticket = runtimes.tickets().find(({ id }) => id === last);
      const isOpen = ticket && TRAITS.steerable(ticket);
      const id = await (isOpen ? followUp(ticket, text, reply) : open(request, subjects, reply));
      if (!id) return reply.say(t`No ticket was opened.`);
      await watch(id, reply, token);
      return { metadata: { ticket: id } };
    } catch (error) {
      return reply.failure(error);
    }
  };
}
