import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { isRunning, type Ticket } from '../core/ticket';
import { announce } from './ending';
import { unplaced } from './findings/placing';
import { showError } from './notify';
import { plain } from './plain';
import type { Diffs } from './proposal/diffs';
import type { Runtimes } from './runtimes';
import { isDecidable, summaryOf } from './summary';

export { announce };

/** After this long the user has probably turned to something else. */
const LONG_MS = 20_000;
/** Someone who typed this recently would go on typing into a diff that opened by itself. */
const TYPING_MS = 2000;

type Bring = (ticket: Ticket) => Promise<void>;

export interface Attention extends vscode.Disposable {
  /**
   * Shows the progress of work asked for in an editor. If the user is still waiting when it ends,
   * `bring` shows them the result: by default, the diff.
   */
  follow(id: string, bring?: Bring): void;
}

/** Tells the user when a ticket that this window runs finishes or needs them. */
export function createAttention(
  runtimes: Runtimes,
  diffs: Diffs,
  panel: { follow(id: string): void },
): Attention {
  const runningSince = new Map<string, number>();
  const followed = new Set<string>();
  let typedAt = 0;

  const tell: Bring = async (ticket) => announce(ticket, (await unplaced(runtimes, ticket)).length);

  function notice(ticket: Ticket | undefined): void {
    if (!ticket || followed.has(ticket.id)) return;
    const { id } = ticket;
    const since = runningSince.get(id);
    if (isRunning(ticket)) {
      if (since || !runtimes.find(id)?.runtime.owns(id)) return;
      runningSince.set(id, Date.now());
      panel.follow(id);
    } else if (runningSince.delete(id) && Date.now() - since! > LONG_MS) {
      tell(ticket).catch(showError);
    }
  }

  const bringDiff: Bring = async (ticket) =>
    isDecidable(ticket) ? diffs.open(ticket.id) : tell(ticket);

  async function follow(id: string, bring: Bring): Promise<void> {
    const since = Date.now();
    const ticket = await showProgress(runtimes, id).finally(() => followed.delete(id));
    runningSince.delete(id);
    const isBusy = typedAt > since && Date.now() - typedAt < TYPING_MS;
    const isWaiting = Date.now() - since < LONG_MS && !isBusy;
    if (isWaiting && !ticket.blocked) await bring(ticket);
    else await tell(ticket);
  }

  const listeners = vscode.Disposable.from(
    runtimes.onDidChange(notice),
    vscode.window.onDidChangeTextEditorSelection(({ kind }) => {
      if (kind === vscode.TextEditorSelectionChangeKind.Keyboard) typedAt = Date.now();
    }),
  );
  return {
    follow(id, bring = bringDiff) {
      panel.follow(id);
      if (followed.has(id)) return;
      followed.add(id);
      follow(id, bring).catch(showError);
    },
    dispose: () => void listeners.dispose(),
  };
}

async function showProgress(runtimes: Runtimes, id: string): Promise<Ticket> {
  const { runtime, ticket } = runtimes.get(id);
  if (!isRunning(ticket)) return ticket;
  const location = vscode.ProgressLocation.Notification;
  const options = { location, title: plain(ticket.objective, 40), cancellable: true };
  const label = t`Details`;
  const details = `[${label}](command:bureau.showPanel?${encodeURIComponent(JSON.stringify([{ id }]))})`;

  return vscode.window.withProgress(options, (progress, cancellation) => {
    const report = (text: string): void => progress.report({ message: `${text}… ${details}` });
    report(summaryOf(ticket).text);
    cancellation.onCancellationRequested(() =>
      runtime.act(id, { type: 'cancel' }).catch(showError),
    );
    const unsubscribe = runtime.subscribe((update) => {
      if (update.type === 'waiting' && update.id === id) {
        report(plain(update.reason) || summaryOf(runtime.get(id)).text);
      }
      if (update.type === 'ticket' && update.ticket.id === id) {
        report(summaryOf(update.ticket).text);
      }
    });
    return runtime.settled(id).finally(unsubscribe);
  });
}
