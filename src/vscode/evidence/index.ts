import type * as vscode from 'vscode';
import type { Attention } from '../attention';
import type { Commands } from '../bureau';
import type { Runtimes } from '../runtimes';
import { evidenceCommands } from './commands';
import { annotateClaims } from './hover';
import { serveQuotes } from './sources';
import { ClaimWatch } from './watch';

/** Shows the record of evidence in the editor, and returns its commands. */
export function openEvidence(
  context: vscode.ExtensionContext,
  runtimes: Runtimes,
  models: { ensure(): Promise<boolean> },
  attention: Attention,
): Commands {
  const watch = new ClaimWatch(runtimes);
  context.subscriptions.push(watch, annotateClaims(watch), serveQuotes());
  return evidenceCommands(runtimes, watch, models, attention);
}
