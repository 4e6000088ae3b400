import { basename } from 'node:path';
import * as vscode from 'vscode';
import { researchTree } from '../core/graph';
import { isRunning, type Ticket } from '../core/ticket';
import { plain } from './plain';
import type { Runtimes } from './runtimes';
import { isCancellable, isDecidable, isResumable, summaryOf } from './summary';

/** Each item has its ticket's id, so it can be the argument of any command that takes `{id}`. */
export function ticketItems(runtimes: Runtimes): vscode.TreeItem[] {
  const isMultiRoot = (vscode.workspace.workspaceFolders?.length ?? 0) > 1;
  return runtimes.tickets().map((ticket) => {
    const { id, objective, blocked, createdAt } = ticket;
    const { text, icon, color } = summaryOf(ticket);
    const folder = isMultiRoot && basename(runtimes.get(id).root);
    const opened = new Date(createdAt).toLocaleString(vscode.env.language);
    return {
      id,
      label: plain(titleOf(ticket), 48),
      description: [text, folder].filter(Boolean).join(' · '),
      tooltip: [objective, ...ticket.named, blocked?.message ?? text, opened].join('\n'),
      iconPath: new vscode.ThemeIcon(icon, color ? new vscode.ThemeColor(color) : undefined),
      contextValue: traitsOf(ticket),
      command: { title: 'Show Panel', command: 'bureau.showPanel', arguments: [{ id }] },
    };
  });
}

/** Many revisions have the same objective, so the file comes first. */
function titleOf({ objective, team, named: [path, ...others] }: Ticket): string {
  const name = team?.target === 'files' && path && others.length === 0 && basename(path);
  return name && !objective.includes(name) ? `${name}: ${objective}` : objective;
}

/** The words that the menus in `package.json` test for. */
function traitsOf(ticket: Ticket): string {
  const traits = {
    running: isRunning(ticket),
    resumable: isResumable(ticket),
    cancellable: isCancellable(ticket),
    decidable: isDecidable(ticket),
    briefed: ticket.evidence.length + ticket.gaps.length > 0,
    researched: researchTree(ticket).length > 0,
    reviewed: ticket.reports.length > 0,
  };
  return Object.entries(traits)
    .flatMap(([trait, holds]) => (holds ? trait : []))
    .join(' ');
}
