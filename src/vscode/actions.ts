import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Action } from '../core/action';
import { isRunning, type Ticket } from '../core/ticket';
import { count } from '../text/count';
import type { Attention } from './attention';
import type { Commands } from './bureau';
import { notify, type Buttons } from './notify';
import { plain } from './plain';
import { askText, confirm, pickTicket, type TicketArgument } from './prompts';
import type { Runtimes } from './runtimes';
import { isCancellable, isResumable } from './summary';
import { TRAITS } from './traits';

type Fits = (ticket: Ticket) => boolean;

/** Outlines are written with semicolons, so constraints are parted by something else. */
const SEPARATOR = '|';

/** The commands that act on a ticket as a whole. */
export function actionCommands(
  runtimes: Runtimes,
  models: { choose(next: Buttons): Promise<boolean> },
  panel: { show(id: string, takesFocus: boolean): void },
  attention: Attention,
): Commands {
  function command(
    none: string,
    fits: Fits,
    actionFor: (ticket: Ticket) => Action | Promise<Action | undefined>,
  ): (argument: TicketArgument) => Promise<void> {
    return async (argument) => {
      const ticket = await pickTicket(runtimes, argument, { none, fits });
      const action = ticket && (await actionFor(ticket));
      if (!action) return;
      await runtimes.get(ticket.id).runtime.act(ticket.id, action);
      if (!isRunning(ticket) && action.type !== 'cancel') attention.follow(ticket.id);
    };
  }

  return {
    pause: command(t`There is no ticket to pause.`, isRunning, () => ({ type: 'pause' })),
    resume: command(t`There is no ticket to resume.`, isResumable, () => ({ type: 'resume' })),
    cancel: command(t`There is no ticket to cancel.`, isCancellable, () => ({ type: 'cancel' })),
    changeObjective: command(t`There is no ticket to change.`, TRAITS.steerable, askObjective),
    changeConstraints: command(t`There is no ticket to change.`, TRAITS.steerable, askConstraints),

    steer(argument: TicketArgument) {
      // While something is running, that is what the user means.
      const fits = runtimes.tickets().some(isRunning) ? isRunning : TRAITS.steerable;
      return command(t`There is no ticket to steer.`, fits, askSteer)(argument);
    },

    /** A failed ticket's error names the ticket. Its own Retry went when the error was closed. */
    chooseModel(argument: TicketArgument) {
      const id = argument?.id;
      const isFailed = runtimes.tickets().some((ticket) => ticket.id === id && isResumable(ticket));
      return models.choose(isFailed ? { [t`Retry`]: ['bureau.resume', { id }] } : {});
    },

    async showPanel(argument: TicketArgument) {
      const tickets = runtimes.tickets();
      const id = argument?.id ?? (tickets.find(isRunning) ?? tickets[0])?.id;
      // From the palette, the user may have nothing but the keyboard to get there.
      if (id) panel.show(id, !argument);
      else await vscode.commands.executeCommand('bureau.tickets.focus');
    },

    async deleteTicket(argument: TicketArgument) {
      const fits: Fits = (ticket) => !isRunning(ticket);
      const ticket = await pickTicket(runtimes, argument, {
        none: t`There is no ticket to delete.`,
        fits,
      });
      if (!ticket) return;
      const detail = t`Its history and any undecided hunks go for good. Your files stay as they are.`;
      if (!(await confirm(t`Delete “${plain(ticket.objective, 60)}”?`, detail, t`Delete`))) return;
      await runtimes.get(ticket.id).runtime.remove(ticket.id);
    },

    async prune() {
      const days = await askText({
        title: t`Prune Old Tickets`,
        prompt: t`Delete cached replies, and tickets with nothing to decide, after how many days?`,
        value: '30',
        validateInput: (text) => (/^\s*\d+\s*$/.test(text) ? null : t`Enter a number of days.`),
      });
      if (!days) return;
      let deleted = 0;
      for (const { runtime } of runtimes.all()) deleted += await runtime.prune(Number(days));
      void notify('Information', t`Deleted ${count(deleted, 'ticket')}.`);
    },
  };
}

async function askSteer(ticket: Ticket): Promise<Action | undefined> {
  const text = await askText({
    title: t`Steer “${plain(ticket.objective, 60)}”`,
    prompt: isRunning(ticket) ? t`The next step takes this into account.` : t`Ask for a follow-up.`,
    placeHolder: t`Leave out the pricing, and say more about the risks`,
  });
  return text ? { type: 'steer', text } : undefined;
}

async function askObjective(ticket: Ticket): Promise<Action | undefined> {
  const objective = await askText({
    title: t`Change Objective`,
    prompt: t`Only the work that depended on it is done again.`,
    value: ticket.objective,
  });
  if (!objective || objective === ticket.objective) return undefined;
  return { type: 'change', objective, constraints: ticket.constraints };
}

async function askConstraints({ objective, constraints }: Ticket): Promise<Action | undefined> {
  const value = constraints.join(` ${SEPARATOR} `);
  const text = await vscode.window.showInputBox({
    title: t`Change Constraints`,
    prompt: t`Separate them with ${SEPARATOR}. Only the work that depended on them is done again.`,
    placeHolder: t`for a team lead ${SEPARATOR} under 500 words ${SEPARATOR} outline: Cost; Risks`,
    value,
    ignoreFocusOut: true,
  });
  if (text === undefined || text === value) return undefined;
  const parts = text.split(SEPARATOR).map((part) => part.trim());
  return { type: 'change', objective, constraints: parts.filter(Boolean) };
}
