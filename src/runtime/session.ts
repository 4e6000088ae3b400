import { t } from '@vscode/l10n';
import { setMaxListeners } from 'node:events';
import pMap from 'p-map';
import { perform } from '../agents/perform';
import type { Action } from '../core/action';
import { admit, type Submission } from '../core/admit';
import { inTurn } from '../core/apply';
import { roleOf } from '../core/course';
import { decide } from '../core/decide';
import { BureauError, messageOf } from '../core/errors';
import type { Event } from '../core/event';
import { next } from '../core/mediator';
import { fingerprint } from '../core/raise';
import type { Live } from '../core/requests';
import type { Failure, Step } from '../core/step';
import { isRunning, type Ticket } from '../core/ticket';
import { calculate } from '../sources/sandbox';
import type { Workspace } from '../sources/workspace';
import { rememberDismissal } from '../store/dismissals';
import { lettersFor } from '../store/inbox';
import { storeExchange } from '../store/transcripts';
import { openLibrary } from './evidence/library';
import { openGate, type Gate } from './gate';
import { createLedger, OverBudget } from './ledger';
import { lookUpFor } from './lookup';
import type { Office } from './office';
import { ownTurn } from './turns';
import { voiceFor } from './voice';

const INBOX_INTERVAL_MS = 100;

/** Reads the text of each of a ticket's files, for a pure decision to use. */
export async function liveTexts({ proposal }: Ticket, workspace: Workspace): Promise<Live> {
  const read = async ({ path }: { path: string }): Promise<[string, string | null]> => [
    path,
    await workspace.read(path),
  ];
  const texts = new Map(await pMap(proposal, read, { concurrency: 32 }));
  return (path) => texts.get(path) ?? null;
}

/** This process's ownership of one ticket. It lasts while there is work to do, and no longer. */
export class Session {
  private readonly running = new Map<string, AbortController>();
  private readonly ledger = createLedger(() => this.ticket);
  private readonly timer = setInterval(() => void this.readInbox(), INBOX_INTERVAL_MS);
  private readonly gate: Gate;
  private holds = 0;
  private isReading = false;
  private isClosed = false;

  constructor(
    private readonly id: string,
    private readonly office: Office,
    private readonly onClose: () => void,
  ) {
    this.gate = openGate(
      office,
      () => this.ticket,
      (event) => this.note(event),
    );
  }

  get ticket(): Ticket {
    return this.office.archive.recorded(this.id);
  }

  /** Keeps the session open until the work is done. */
  async hold<T>(work: () => T | Promise<T>): Promise<T> {
    this.holds++;
    try {
      return await work();
    } finally {
      if (--this.holds === 0 && !this.isClosed && !this.isBusy()) this.close();
    }
  }

  /** Journals events, with all that the mediator makes of them, and starts and stops steps to match. */
  commit(events: Event[], from = this.ticket): Ticket {
    if (this.isClosed) throw new BureauError('storage', t`Ticket ${this.id} has stopped.`);
    const batch = inTurn(from, ...events, untilWaiting);
    if (batch.length === 0) return from;
    try {
      this.office.archive.record(this.id, batch);
    } catch (error) {
      this.close(messageOf(error));
      throw error;
    }
    const open = this.ticket.steps.filter(({ state }) => state === 'open');
    for (const [id, controller] of this.running) {
      if (!open.some((step) => step.id === id)) controller.abort();
    }
    for (const step of open) if (!this.running.has(step.id)) this.start(step);
    return this.ticket;
  }

  async act(action: Action): Promise<Ticket> {
    const live = await liveTexts(this.ticket, this.office.workspace);
    const ticket = this.commit(decide(this.ticket, action, live));
    const finding =
      action.type === 'dismiss' && ticket.findings.find(({ id }) => id === action.finding);
    if (finding) {
      rememberDismissal(this.office.state, fingerprint(finding, ticket.versions[finding.version]!));
    }
    return ticket;
  }

  async readInbox(): Promise<void> {
    if (this.isReading || this.isClosed) return;
    this.isReading = true;
    await this.hold(async () => {
      for (const letter of lettersFor(this.office.state, this.id)) {
        // The sender checked its action. One that the ticket has overtaken since comes to nothing.
        if (letter.action) await this.act(letter.action).catch(() => undefined);
        if (!this.isClosed) letter.discard();
      }
    }).catch((error) => this.close(messageOf(error)));
    this.isReading = false;
  }

  close(cause?: string): void {
    if (this.isClosed) return;
    this.isClosed = true;
    clearInterval(this.timer);
    this.gate.close();
    for (const controller of this.running.values()) controller.abort();
    if (cause) this.office.archive.explain(this.id, cause);
    this.onClose();
  }

  private isBusy(): boolean {
    return this.office.archive.has(this.id) && isRunning(this.ticket);
  }

  private start(step: Step): void {
    const controller = new AbortController();
    // One step can have many calls and searches under way.
    setMaxListeners(0, controller.signal);
    this.running.set(step.id, controller);
    void this.hold(async () => {
      const exchanges: Step['exchanges'] = [];
      const submission = await this.run(step, controller.signal, exchanges);
      await ownTurn();
      this.running.delete(step.id);
      if (controller.signal.aborted) return;
      const admission = admit(this.ticket, submission);
      const refusal = (message: string): Event => ({
        type: 'failed',
        step: step.id,
        failure: { kind: 'model', message },
      });
      const exchanged: Event[] =
        exchanges.length > 0 ? [{ type: 'exchanged', step: step.id, exchanges }] : [];
      this.commit([
        ...exchanged,
        ...('events' in admission ? admission.events : [refusal(admission.refused)]),
      ]);
    }).catch((error) => this.close(messageOf(error)));
  }

  private async run(
    step: Step,
    signal: AbortSignal,
    exchanges: Step['exchanges'],
  ): Promise<Submission> {
    const { state, models, workspace, emit } = this.office;
    const [where, heard] = [{ id: this.id, step: step.id }, new Set<string>()];
    const onWait = (reason: string): void => emit({ type: 'waiting', ...where, reason });
    const sender = { step: step.id, role: step.receiver };
    try {
      await ownTurn();
      signal.throwIfAborted();
      const result = await perform(this.ticket, step, {
        voice: () =>
          voiceFor(step, {
            state,
            models,
            preferred: roleOf(this.ticket, step.receiver).model,
            ledger: this.ledger,
            signal,
            onSpent: (attempt) => this.note({ type: 'spent', step: step.id, attempt }),
            onExchange: (exchange) => {
              exchanges.push({
                hash: storeExchange(state, this.id, exchange),
                cached: exchange.cached,
              });
              if (exchange.model) heard.add(exchange.model);
            },
            onWait,
          }),
        survey: (query) => this.gate.survey(query, signal, onWait),
        search: (query, options) =>
          this.gate.search(step, query, { ...options, signal, onProgress: onWait }),
        describe: openLibrary(this.office).describe,
        calculate,
        lookUp: (wanted) => lookUpFor(this.ticket, step, this.office, wanted),
        exists: (path) => workspace.has(path),
        onDraft: (text) => emit({ type: 'draft', ...where, text }),
      });
      return { ...sender, result, models: [...heard] };
    } catch (error) {
      return { ...sender, failure: failureOf(error) };
    }
  }

  private note(event: Event): void {
    try {
      this.commit([event]);
    } catch {
      // The session has closed, and the ticket says why.
    }
  }
}

function untilWaiting(ticket: Ticket): Event[] {
  const events = next(ticket);
  return events.length > 0 ? inTurn(ticket, ...events, untilWaiting) : [];
}

function failureOf(error: unknown): Failure {
  if (!(error instanceof BureauError)) return { kind: 'model', message: messageOf(error) };
  const { kind, message, remedy } = error;
  if (error instanceof OverBudget) return { kind, message, refused: error.refused };
  return { kind, message, ...(remedy?.type === 'open-settings' && { setting: remedy.setting }) };
}
