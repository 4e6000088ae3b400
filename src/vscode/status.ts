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
  /** What last held each ticket up, such as indexing. */
  const waits = new Map<string, { step: string; reason: string }>();

  function render(): void {
    const tickets = runtimes.tickets();
    const waiting = tickets.filter((ticket) => summaryOf(ticket).waits);
    const active = [...tickets.filter(isRunning), ...waiting];
    const tooltip = `${count(waiting.length, 'ticket')} waiting for you`;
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
    item.command = { title: 'Open', command: `bureau.${opens}`, arguments: [{ id: first.id }] };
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
