// Text from files and models is data. VS Code finds icons and command links in labels and
// notifications, and Markdown in hovers, so such text passes through here first.
import * as vscode from 'vscode';

/** One line for a label or a notification, with `$(icon)` and `[a](link)` made inert. */
export function plain(text: string, limit = 400): string {
  const characters = [...text.replace(/\s+/g, ' ').trim()];
  const line = characters.length > limit ? [...characters.slice(0, limit - 1), '…'] : characters;
  return line.join('').replace(/([$\]])\(/g, '$1\u200b(');
}

/** For hovers, which take nothing but Markdown. Unlike `appendText`, it stops bare links too. */
export function plainHover(text: string): vscode.MarkdownString {
  const escaped = text.replace(/[!-/:-@[-`{-~]/g, '\\$&');
  return new vscode.MarkdownString(escaped.replace(/\n\s*/g, '\n\n'));
}
