import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { BureauError, messageOf } from '../core/errors';
import { plain } from './plain';
import { buttonsOf } from './remedies';

/** The command that each button runs, with its arguments, by the button's label. */
export type Buttons = Record<string, [command: string, ...args: unknown[]]>;

const MAX_LENGTH = 900;

let log: vscode.LogOutputChannel | undefined;

export async function notify(
  level: 'Information' | 'Warning' | 'Error',
  message: string,
  buttons: Buttons = {},
): Promise<void> {
  const items = Object.entries(buttons).map(([title, command]) => ({ title, command }));
  const pressed = await vscode.window[`show${level}Message`](plain(message, MAX_LENGTH), ...items);
  if (pressed) await vscode.commands.executeCommand(...pressed.command).then(undefined, showError);
}

/** Offers the error's remedy or, if Bureau did not foresee it, its details. */
export async function showError(error: unknown): Promise<void> {
  if (error instanceof BureauError) {
    const { kind, message, remedy } = error;
    const level = kind === 'usage' || kind === 'conflict' ? 'Warning' : 'Error';
    return notify(level, message, remedy && buttonsOf(remedy));
  }
  log ??= vscode.window.createOutputChannel('Bureau', { log: true });
  log.error(error instanceof Error ? error : messageOf(error));
  const message = plain(messageOf(error), MAX_LENGTH);
  if (await vscode.window.showErrorMessage(message, t`Show Details`)) log.show();
}
