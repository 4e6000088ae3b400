import { t } from '@vscode/l10n';
import type { Blocked, Ticket } from '../core/ticket';
import { notify, type Buttons } from './notify';
import { plain } from './plain';
import { buttonsOf } from './remedies';
import { isDecidable, reviewsOnly, summaryOf } from './summary';

/** Tells the user how a ticket ended, unless they stopped it themselves. */
export function announce(ticket: Ticket): void {
  const { blocked } = ticket;
  if (blocked?.reason === 'paused' || blocked?.reason === 'cancelled') return;
  void notify(blocked ? 'Warning' : 'Information', endingOf(ticket), buttonsFor(ticket));
}

/** How a ticket at rest ended. It quotes files and models, so show it as plain text. */
export function endingOf(ticket: Ticket): string {
  const title = plain(ticket.objective, 60);
  if (ticket.blocked) return t`“${title}” needs you. ${ticket.blocked.message}`;
  return t`“${title}” is done. ${summaryOf(ticket).text}. ${caveatOf(ticket)}`.trim();
}

/** What the user can do next with a ticket at rest. */
export function buttonsFor(ticket: Ticket): Buttons {
  const { id, blocked } = ticket;
  const buttons = blocked ? choicesOf(id, blocked) : productsOf(ticket);
  return { ...buttons, [t`Show Panel`]: ['bureau.showPanel', { id }] };
}

/** "No findings" must not read as a pass when part of the work was left out. */
function caveatOf({ reports, gaps: [gap] }: Ticket): string {
  const report = reports.at(-1);
  const unread = report?.coverage.find(({ state }) => state !== 'reviewed');
  if (unread) return t`${unread.path} was not fully reviewed: ${unread.reason ?? ''}`;
  if (report?.models.length === 0) return t`Only the checks that need no model ran.`;
  return gap ? t`Left open: ${gap}` : '';
}

function productsOf(ticket: Ticket): Buttons {
  const { id } = ticket;
  const buttons: Buttons = {};
  if (isDecidable(ticket)) buttons[t`Open Proposal`] = ['bureau.openProposal', { id }];
  if (reviewsOnly(ticket)) buttons[t`Open Report`] = ['bureau.openReport', { id }];
  return buttons;
}

function choicesOf(id: string, { choices, checkpoint, setting }: Blocked): Buttons {
  const buttons = setting ? buttonsOf({ type: 'open-settings', setting }) : {};
  if (checkpoint === 'plan') buttons[t`Edit Plan`] = ['bureau.editPlan', { id }];
  if (checkpoint === 'brief') buttons[t`Edit Brief`] = ['bureau.editBrief', { id }];
  for (const { id: choice, label } of choices) {
    if (choice === 'resume') buttons[label] = ['bureau.resume', { id }];
    if (choice === 'choose-model') buttons[label] = ['bureau.chooseModel'];
  }
  return buttons;
}
