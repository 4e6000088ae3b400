import * as vscode from 'vscode';
import { BureauError, messageOf } from '../core/errors';
import { plain } from './plain';

/** The command that each button runs, with its arguments, by the button's label. */
export type Buttons = Record<string, [command: string, ...args: unknown[]]>;

export async function notify(
  level: 'Information' | 'Warning' | 'Error',
  message: string,
  buttons: Buttons = {},
): Promise<void> {
  const items = Object.entries(buttons).map(([title, command]) => ({ title, command }));
  const pressed = await vscode.window[`show${level}Message`](plain(message, 900), ...items);
  if (pressed) await vscode.commands.executeCommand(...pressed.command);
}

export function showError(error: unknown): Promise<void> {
  const message = messageOf(error);
  if (!vscode.workspace.isTrusted) {
    return notify('Warning', message, { 'Manage Trust': ['workbench.trust.manage'] });
  }
  const kind = error instanceof BureauError ? error.kind : undefined;
  if (kind === 'setup') return notify('Error', message, { 'Choose Model': ['bureau.chooseModel'] });
  return notify(kind === 'usage' || kind === 'conflict' ? 'Warning' : 'Error', message);
}
