import * as vscode from 'vscode';
import { isRunning } from '../core/ticket';
import type { Tree } from './bureau';
import { count, plain } from './plain';
import type { Runtimes } from './runtimes';
import { isDecidable, summaryOf } from './summary';
import { coalesce } from './timing';

/** Keeps the status bar item, the tickets view and its badge up to date. */
export function showStatus(runtimes: Runtimes, tree: Tree): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('bureau.status', vscode.StatusBarAlignment.Left);
  item.name = 'Bureau';

  function render(): void {
    const tickets = runtimes.tickets();
    const waiting = tickets.filter((ticket) => summaryOf(ticket).waits);
    const active = [...tickets.filter(isRunning), ...waiting];
    const tooltip = `${count(waiting.length, 'ticket')} waiting for you`;
    tree.view.badge = { value: waiting.length, tooltip };

    const [first] = active;
    if (!first) return item.hide();
    const { icon, text } = summaryOf(first);
    item.text = `$(${icon}) Bureau: ${text}${active.length > 1 ? ` (+${active.length - 1})` : ''}`;
    item.tooltip = plain(first.objective);
    const opens = isDecidable(first) && !first.blocked ? 'openProposal' : 'showPanel';
    item.command = { title: 'Open', command: `bureau.${opens}`, arguments: [{ id: first.id }] };
    item.show();
  }

  const update = coalesce(100, () => {
    render();
    tree.refresh();
  });
  render();
  return vscode.Disposable.from(item, update, runtimes.onDidChange(update));
}
