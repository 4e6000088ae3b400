import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { retrospectOf } from '../../core/lessons';
import { isRunning, type Ticket } from '../../core/ticket';
import { notify, showError } from '../notify';
import { plain } from '../plain';
import type { Runtimes } from '../runtimes';
import { isDecidable } from '../summary';

/** A reflection is not reflected on, or rejecting a lesson would breed another. */
export function teaches(ticket: Ticket): boolean {
  const hasRoles = ticket.steps.some(({ receiver }) => receiver !== 'checks');
  if (isRunning(ticket) || !hasRoles || ticket.team?.target === 'ticket') return false;
  return retrospectOf(ticket).length > 0;
}

/** With the setting on, reflects once on each ticket that the user closes in this window. */
export function reflectOnClose(runtimes: Runtimes): vscode.Disposable {
  const isClosed = ({ outcome }: Ticket): boolean => outcome !== null;
  const closed = new Set(
    runtimes.tickets().flatMap((ticket) => (isClosed(ticket) ? ticket.id : [])),
  );

  async function reflect({ id, objective }: Ticket): Promise<void> {
    const { runtime } = runtimes.get(id);
    const reflection = await runtime.settled((await runtime.reflect(id)).id);
    if (!isDecidable(reflection)) return;
    // Nobody is waiting for this, so it does not open a diff by itself.
    await notify('Information', t`The team proposes lessons from “${plain(objective, 60)}”.`, {
      [t`Open Proposal`]: ['bureau.openProposal', { id: reflection.id }],
    });
  }

  return runtimes.onDidChange((ticket) => {
    if (!ticket || !isClosed(ticket) || closed.has(ticket.id)) return;
    closed.add(ticket.id);
    if (!vscode.workspace.getConfiguration('bureau').get('reflectOnClose')) return;
    const isOurs = runtimes.find(ticket.id)?.runtime.owns(ticket.id);
    if (isOurs && ticket.outcome !== 'cancelled' && teaches(ticket)) {
      reflect(ticket).catch(showError);
    }
  });
}
