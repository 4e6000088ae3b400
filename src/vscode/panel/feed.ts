import { t } from '@vscode/l10n';
import type { Ticket } from '../../core/ticket';
import type { Runtime, Update } from '../../runtime/api';
import { changesBetween } from './changes';
import { project } from './project';
import type { ToWebview } from './protocol';
import type { View } from './view';

/** Quick enough to read as a stream, however many tokens arrive in between. */
export const BATCH_MS = 60;

export const GONE = t`This ticket no longer exists. Pick another in the Bureau view.`;

type Source = Pick<Runtime, 'get' | 'owns' | 'subscribe'>;

/**
 * Follows one ticket and tells a webview what changed. It keeps the latest state rather than a
 * queue of updates, so a burst costs one projection and no memory.
 */
export class Feed {
  private ticket: Ticket | undefined;
  private readonly drafts = new Map<string, string>();
  private readonly waits = new Map<string, string>();
  /** What the webview has. Undefined while no webview listens. */
  private sent: View | undefined;
  private timer: NodeJS.Timeout | undefined;
  private readonly unsubscribe: () => void;

  constructor(
    readonly id: string,
    readonly source: Source,
    private readonly post: (message: ToWebview) => void,
  ) {
    this.ticket = source.get(id);
    this.unsubscribe = source.subscribe((update) => this.receive(update));
  }

  /** The whole view, for a webview that starts from nothing. Changes follow until `pause`. */
  start(): View | undefined {
    this.sent = this.view();
    return this.sent;
  }

  /** Sends nothing more, but keeps following, so that the next `start` has what was streamed. */
  pause(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.sent = undefined;
  }

  dispose(): void {
    this.pause();
    this.unsubscribe();
  }

  private receive(update: Update): void {
    if ((update.type === 'ticket' ? update.ticket.id : update.id) !== this.id) return;
    switch (update.type) {
      case 'ticket':
        this.ticket = update.ticket;
        for (const event of update.events) {
          if (event.type === 'finished' || event.type === 'failed') this.forget([event.step]);
          if (event.type === 'withdrawn') this.forget(event.steps);
        }
        break;
      case 'removed':
        this.ticket = undefined;
        break;
      case 'draft':
        this.drafts.set(update.step, update.text);
        this.waits.delete(update.step);
        break;
      case 'waiting':
        if (update.reason) this.waits.set(update.step, update.reason);
        else this.waits.delete(update.step);
        break;
    }
    if (this.sent) this.timer ??= setTimeout(() => this.flush(), BATCH_MS);
  }

  private forget(steps: string[]): void {
    for (const step of steps) {
      this.drafts.delete(step);
      this.waits.delete(step);
    }
  }

  private flush(): void {
    const [old, next] = [this.sent, this.view()];
    this.timer = undefined;
    this.sent = next;
    if (!next) return this.post({ type: 'empty', reason: GONE });
    const changes = old ? changesBetween(old, next) : [];
    if (changes.length > 0) this.post({ type: 'changes', changes });
  }

  private view(): View | undefined {
    const { ticket, drafts, waits } = this;
    return ticket && project(ticket, { drafts, waits, owned: this.source.owns(this.id) });
  }
}
