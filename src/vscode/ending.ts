import { t } from '@vscode/l10n';
import { reviewsOnly, type Blocked, type Ticket } from '../core/ticket';
import { count } from '../text/count';
import { notify, type Buttons } from './notify';
import { plain } from './plain';
import { buttonsOf } from './remedies';
import { isDecidable, summaryOf } from './summary';

/**
 * Tells the user how a ticket ended, unless they stopped it themselves. `unplaced` counts the
 * findings that the editor cannot show.
 */
export function announce(ticket: Ticket, unplaced = 0): void {
  const { blocked } = ticket;
  if (blocked?.reason === 'paused' || blocked?.reason === 'cancelled') return;
  void notify(blocked ? 'Warning' : 'Information', endingOf(ticket, unplaced), buttonsFor(ticket));
}

/** How a ticket at rest ended. It quotes files and models, so show it as plain text. */
export function endingOf(ticket: Ticket, unplaced = 0): string {
  const title = plain(ticket.objective, 60);
  if (ticket.blocked) return t`“${title}” needs you. ${ticket.blocked.message}`;
  const unseen =
    unplaced > 0 &&
    t`Your working copy has no place for ${count(unplaced, 'finding')}: see the report.`;
  const caveats = [unseen, caveatOf(ticket)].filter(Boolean).join(' ');
  return t`“${title}” is done. ${summaryOf(ticket).text}. ${caveats}`.trim();
}

/** What the user can do next with a ticket at rest. */
export function buttonsFor(ticket: Ticket): Buttons {
  const { id, blocked } = ticket;
  const buttons = blocked ? choicesOf(id, blocked) : productsOf(ticket);
  return { ...buttons, [t`Show Panel`]: ['bureau.showPanel', { id }] };
}

/** "No findings" must not read as a pass when part of the work was left out. */
function caveatOf({ reports, files, change, gaps: [gap] }: Ticket): string {
  const report = reports.at(-1);
  // A file that was only renamed hides nothing, and is worth a word only if there is no other.
  const renamed = files.length > 0 ? (change?.renamed ?? []) : [];
  const unread = report?.coverage.find(
    ({ path, state }) => state !== 'reviewed' && !renamed.includes(path),
  );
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
    if (choice === 'choose-model') buttons[label] = ['bureau.chooseModel', { id }];
  }
  return buttons;
}
