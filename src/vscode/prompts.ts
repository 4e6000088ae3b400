import * as vscode from 'vscode';
import { BureauError } from '../core/errors';
import type { Ticket } from '../core/ticket';
import { plain } from './plain';
import type { Runtimes } from './runtimes';
import { summaryOf } from './summary';

/** What commands take to name a ticket. From the palette they get nothing, and ask. */
export type TicketArgument = { id?: string } | undefined;

/** The ticket named, or the only one that fits, or the one that the user picks. */
export async function pickTicket(
  runtimes: Runtimes,
  argument: TicketArgument,
  wanted: { to: string; fits: (ticket: Ticket) => boolean },
): Promise<Ticket | undefined> {
  if (argument?.id) return runtimes.get(argument.id).ticket;
  const tickets = runtimes.tickets().filter(wanted.fits);
  if (tickets.length === 0) throw new BureauError('usage', `There is no ticket to ${wanted.to}.`);
  if (tickets.length === 1) return tickets[0];
  const items = tickets.map((ticket) => {
    const { icon, text } = summaryOf(ticket);
    const description = plain([text, ...ticket.named].join(' · '), 80);
    return { label: `$(${icon}) ${plain(ticket.objective, 80)}`, description, ticket };
  });
  const placeHolder = `Pick the ticket to ${wanted.to}`;
  return (await vscode.window.showQuickPick(items, { placeHolder }))?.ticket;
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
  Object.assign(picker, { title, placeholder, items, ignoreFocusOut: true });
  return new Promise<string | undefined>((resolve) => {
    picker.onDidChangeValue((value) => (picker.items = value.trim() ? [] : items));
    picker.onDidAccept(() => resolve(picker.value.trim() || picker.selectedItems[0]?.label));
    picker.onDidHide(() => resolve(undefined));
    picker.show();
  }).finally(() => picker.dispose());
}

export async function confirm(question: string, detail: string, verb: string): Promise<boolean> {
  return (await vscode.window.showWarningMessage(question, { modal: true, detail }, verb)) === verb;
}
