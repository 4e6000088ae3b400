import * as vscode from 'vscode';
import { openFindings, type Ticket } from '../../core/ticket';
import type { Attention } from '../attention';
import { openDocument } from '../documents';
import { notify, showError, type Buttons } from '../notify';
import { count, plain } from '../plain';
import { startTicket } from '../start';
import type { Desk, Runtimes } from '../runtimes';
import { describeSubjects, type Subject } from '../subjects';
import { isDecidable } from '../summary';

/** Opens a ticket for each root that the documents lie in, and resolves to the first one's id. */
export async function factCheck(
  runtimes: Runtimes,
  attention: Attention,
  subjects: Subject[],
): Promise<string | undefined> {
  const ids: string[] = [];
  for (const desk of new Set(subjects.map(({ uri }) => runtimes.deskFor(uri)))) {
    const own = subjects.filter(({ uri }) => runtimes.deskFor(uri) === desk);
    const objective = `Fact-check ${describeSubjects(own)}`;
    const id = await startTicket(desk, { objective, team: 'fact-check' }, own);
    ids.push(id);
    // The proposal is only the record, and its diff would hide the findings in the document.
    settled(desk, id)
      .then((ticket) => (ticket.blocked ? attention.follow(id) : announce(ticket)))
      .catch(showError);
  }
  await Promise.allSettled(subjects.map(({ uri }) => openDocument(uri)));
  return ids[0];
}

async function settled({ runtime }: Desk, id: string): Promise<Ticket> {
  const location = vscode.ProgressLocation.Notification;
  const options = { location, title: plain(runtime.get(id).objective, 60), cancellable: true };
  return vscode.window.withProgress(options, (_, cancellation) => {
    cancellation.onCancellationRequested(() =>
      runtime.act(id, { type: 'cancel' }).catch(showError),
    );
    return runtime.settled(id);
  });
}

function announce(ticket: Ticket): Promise<void> {
  const { id, gaps } = ticket;
  const findings = openFindings(ticket);
  const at = (level: string): number => findings.filter((each) => each.level === level).length;
  const tally = `${at('optional')} supported, ${at('must')} contradicted, ${at('should')} in doubt`;
  const caveat = gaps.length > 0 ? ` Left open: ${gaps[0]}` : '';
  const buttons: Buttons = {
    ...(isDecidable(ticket) && { 'Watch Supported Claims': ['bureau.acceptAll', { id }] }),
    'Open Report': ['bureau.openReport', { id }],
  };
  const message = `Fact-checked ${count(findings.length, 'claim')}: ${tally}.${caveat}`;
  return notify('Information', message, buttons);
}
