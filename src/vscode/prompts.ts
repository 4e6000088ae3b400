import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { BureauError } from '../core/errors';
import type { Ticket } from '../core/ticket';
import { summariesIn } from './findings/standing';
import { plain } from './plain';
import type { Runtimes } from './runtimes';

/** What commands take to name a ticket. From the palette they get nothing, and ask. */
export type TicketArgument = { id?: string } | undefined;

/** The tickets that a command can act on, and what to say when there is none. */
export interface Wanted {
  fits: (ticket: Ticket) => boolean;
  none: string;
}

/** The ticket named, or the only one that fits, or the one that the user picks. */
export async function pickTicket(
  runtimes: Runtimes,
  argument: TicketArgument,
  { fits, none }: Wanted,
): Promise<Ticket | undefined> {
  if (argument?.id) return runtimes.get(argument.id).ticket;
  const all = runtimes.tickets();
  const tickets = all.filter(fits);
  if (tickets.length === 0) {
    throw new BureauError('usage', none, { type: all.length > 0 ? 'show-tickets' : 'new-ticket' });
  }
  if (tickets.length === 1) return tickets[0];
  const summaryOf = summariesIn(runtimes);
  const items = tickets.map((ticket) => {
    const { icon, text } = summaryOf(ticket);
    const description = plain([text, ...ticket.named].join(' · '), 80);
    return { label: `$(${icon}) ${plain(ticket.objective, 80)}`, description, ticket };
  });
  return (await vscode.window.showQuickPick(items, { placeHolder: t`Which ticket?` }))?.ticket;
}

/** Resolves to undefined when the user backs out, or types nothing. */
export async function askText(options: vscode.InputBoxOptions): Promise<string | undefined> {
  const text = await vscode.window.showInputBox({ ignoreFocusOut: true, ...options });
  return text?.trim() || undefined;
}

/** Like `askText`, with ready answers that give way as soon as the user types. */
export function askWithSuggestions(
  title: string,
  placeholder: string,
  suggestions: string[],
): Promise<string | undefined> {
  const picker = vscode.window.createQuickPick();
  const items = suggestions.map((label) => ({ label }));
  Object.assign(picker, { title, placeholder, items });
  picker.onDidChangeValue((value) => (picker.items = value.trim() ? [] : items));
  return answerOf(picker, () => picker.value.trim() || picker.selectedItems[0]?.label);
}

/** Shows a picker until the user backs out, or accepts it while `read` finds an answer in it. */
export function answerOf<Item extends vscode.QuickPickItem, Answer>(
  picker: vscode.QuickPick<Item>,
  read: () => Answer | undefined,
): Promise<Answer | undefined> {
  picker.ignoreFocusOut = true;
  return new Promise<Answer | undefined>((resolve) => {
    picker.onDidAccept(() => {
      const answer = read();
      if (answer) resolve(answer);
    });
    picker.onDidHide(() => resolve(undefined));
    picker.show();
  }).finally(() => picker.dispose());
}

export async function confirm(question: string, detail: string, verb: string): Promise<boolean> {
  return (await vscode.window.showWarningMessage(question, { modal: true, detail }, verb)) === verb;
}
