import { basename } from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Ticket } from '../core/ticket';
import { summariesIn } from './findings/standing';
import { plain } from './plain';
import type { Runtimes } from './runtimes';
import { TRAITS } from './traits';

/** Each item has its ticket's id, so it can be the argument of any command that takes `{id}`. */
export function ticketItems(runtimes: Runtimes): vscode.TreeItem[] {
  const isMultiRoot = (vscode.workspace.workspaceFolders?.length ?? 0) > 1;
  const summaryOf = summariesIn(runtimes);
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
      contextValue: Object.entries(TRAITS)
        .flatMap(([trait, holds]) => (holds(ticket) ? trait : []))
        .join(' '),
      command: { title: t`Show Panel`, command: 'bureau.showPanel', arguments: [{ id }] },
    };
  });
}

/** Many revisions have the same objective, so the file comes first. */
function titleOf({ objective, team, named: [path, ...others] }: Ticket): string {
  const name =
    team?.target === 'files' &&
    path &&
    others.length === 0 &&
    basename(path.replace(/^untitled:/, ''));
  return name && !objective.includes(name) ? `${name}: ${objective}` : objective;
}
