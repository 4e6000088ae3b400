import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { DEFAULT_BUDGET, type Budget } from '../core/budget';
import { BureauError } from '../core/errors';
import { Order } from '../core/ticket';
import type { Request } from '../runtime/api';
import { pathOf } from './paths';
import type { Desk, Runtimes } from './runtimes';
import type { Subject } from './subjects';

/** A request, less what its subjects and the settings supply. */
export type Wish = Omit<Request, 'files' | 'budget' | 'tree'>;

/** Opens a ticket under the user's settings, and resolves to its id. */
export async function startTicket(desk: Desk, wish: Wish, subjects: Subject[]): Promise<string> {
  const files = subjects.map(({ uri, selection }) => ({ path: pathIn(desk, uri), selection }));
  const settings = vscode.workspace.getConfiguration('bureau', vscode.Uri.file(desk.root));
  const citations = Order.shape.citations.catch('footnotes').parse(settings.get('citations'));
  const request = { citations, ...wish, files, budget: budgetSetting(), tree: treeSetting() };
  return (await desk.runtime.start(request)).id;
}

/** A ticket stays within one root, so files of several roots get a ticket each. */
export function byDesk(runtimes: Runtimes, subjects: Subject[]): Map<Desk, Subject[]> {
  const groups = new Map<Desk, Subject[]>();
  for (const subject of subjects) {
    const desk = runtimes.deskFor(subject.uri);
    groups.set(desk, [...(groups.get(desk) ?? []), subject]);
  }
  return groups;
}

export function pathIn({ root }: Desk, uri: vscode.Uri): string {
  const path = pathOf(root, uri);
  if (path) return path;
  const message = t`${uri.toString(true)} is not a file in ${root}.`;
  throw new BureauError('usage', message, { type: 'pick-file' });
}

export function budgetSetting(): Budget {
  const settings = vscode.workspace.getConfiguration('bureau.budget');
  function cap(name: keyof Budget): number {
    const value = settings.get(name, DEFAULT_BUDGET[name]);
    if (typeof value === 'number' && value > 0) return value;
    const setting = `bureau.budget.${name}`;
    const message = t`The setting ${setting} must be a number above 0.`;
    throw new BureauError('usage', message, { type: 'open-settings', setting });
  }
  return {
    calls: cap('calls'),
    tokens: cap('tokens'),
    cost: cap('cost'),
    searches: cap('searches'),
  };
}

/** Where the user has set nothing, the team's own file decides. The runtime checks the values. */
function treeSetting(): Request['tree'] {
  const settings = vscode.workspace.getConfiguration('bureau.research');
  const chosen = ['mode', 'checkpoints']
    .map((name) => [name, settings.get(name, 'team')] as const)
    .filter(([, value]) => value !== 'team');
  return Object.fromEntries(chosen);
}
