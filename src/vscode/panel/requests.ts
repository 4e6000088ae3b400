import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { BureauError } from '../../core/errors';
import type { Runtime } from '../../runtime/api';
import { GONE } from './feed';
import type { ToHost } from './protocol';
import { transcriptUri } from './transcripts';

export const UNTRUSTED = t`Bureau runs nothing in Restricted Mode. Trust this workspace to go on.`;

const OPENS_NOTHING = ['rejectAll', 'followPlan', 'editBrief', 'buildOn', 'reflect'];

type Request = Exclude<ToHost, { type: 'ready' | 'remember' }>;

/** Does what the user asked for in the panel, which is in the given column. */
export async function carryOut(
  request: Request,
  runtime: Runtime | undefined,
  column: vscode.ViewColumn | undefined,
): Promise<unknown> {
  if (!vscode.workspace.isTrusted) throw new BureauError('usage', UNTRUSTED);
  if (!runtime) throw new BureauError('usage', GONE);
  const { id } = request;
  const run = vscode.commands.executeCommand;

  /** Documents open in the active group, where they would cover the panel. */
  async function runBeside(command: string, argument: object): Promise<unknown> {
    if (vscode.window.tabGroups.all.length === 1) await run('workbench.action.newGroupLeft');
    else if (column === vscode.ViewColumn.One) await run('workbench.action.focusSecondEditorGroup');
    else await run('workbench.action.focusFirstEditorGroup');
    return run(command, argument);
  }

  switch (request.type) {
    case 'act':
      return runtime.act(id, request.action);
    case 'command':
      if (request.name === 'chooseModel') return run('bureau.chooseModel');
      if (OPENS_NOTHING.includes(request.name)) return run(`bureau.${request.name}`, { id });
      return runBeside(`bureau.${request.name}`, { id });
    case 'revealFinding':
      return runBeside('bureau.revealFinding', { id, finding: request.finding });
    case 'revealEvidence':
      return runBeside('bureau.revealEvidence', { id, evidence: request.evidence });
    case 'openTranscript':
      return runBeside('vscode.open', transcriptUri(id, request.step));
  }
}
