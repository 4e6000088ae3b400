import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { isRunning, type Ticket } from '../core/ticket';
import { count } from '../text/count';
import type { Tree } from './bureau';
import { summariesIn } from './findings/standing';
import { plain } from './plain';
import type { Runtimes } from './runtimes';
import { isDecidable } from './summary';
import { coalesce } from './timing';
import { TRAITS } from './traits';

/** Keeps the status bar item, the tickets view and the commands on offer up to date. */
export function showStatus(runtimes: Runtimes, tree: Tree): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('bureau.status', vscode.StatusBarAlignment.Left);
  item.name = 'Bureau';
  /** What last held each ticket up, such as indexing. */
  const waits = new Map<string, { step: string; reason: string }>();
  const offered = new Map<string, boolean>();

  function offerCommands(tickets: Ticket[]): void {
    for (const [trait, holds] of Object.entries(TRAITS)) {
      const applies = tickets.some(holds);
      if (applies === offered.get(trait)) continue;
      offered.set(trait, applies);
      void vscode.commands.executeCommand('setContext', `bureau.has.${trait}`, applies);
    }
  }

  function render(): void {
    const tickets = runtimes.tickets();
    const summaryOf = summariesIn(runtimes);
    offerCommands(tickets);
    const waiting = tickets.filter((ticket) => summaryOf(ticket).waits);
    const active = [...tickets.filter(isRunning), ...waiting];
    const tooltip = t`${count(waiting.length, 'ticket')} waiting for you`;
    tree.view.badge = { value: waiting.length, tooltip };

    const [first] = active;
    if (!first) return item.hide();
    const { icon, text: doing } = summaryOf(first);
    const wait = waits.get(first.id);
    const isHeld = first.steps.some(({ id, state }) => id === wait?.step && state === 'open');
    const text = isHeld && wait?.reason ? plain(wait.reason, 60) : doing;
    item.text = `$(${icon}) Bureau: ${text}${active.length > 1 ? ` (+${active.length - 1})` : ''}`;
    item.tooltip = plain(first.objective);
    const opens = isDecidable(first) && !first.blocked ? 'openProposal' : 'showPanel';
    item.command = { title: t`Open`, command: `bureau.${opens}`, arguments: [{ id: first.id }] };
    item.show();
  }

  const update = coalesce(100, () => {
    render();
    tree.refresh();
  });
  render();
  const onWait = runtimes.onDidWait((wait) => {
    waits.set(wait.id, wait);
    update();
  });
  return vscode.Disposable.from(item, update, onWait, runtimes.onDidChange(update));
}
