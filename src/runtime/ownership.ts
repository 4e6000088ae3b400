import { t } from '@vscode/l10n';
import { setTimeout as sleep } from 'node:timers/promises';
import { Action } from '../core/action';
import { interrupt } from '../core/decide';
import { BureauError } from '../core/errors';
import { isRunning, type Ticket } from '../core/ticket';
import { post } from '../store/inbox';
import { claim } from '../store/lock';
import type { Office } from './office';
import { Session } from './session';

const POLL_MS = 50;
/** How long to wait for another process to answer before telling the user. */
const PATIENCE_MS = 10_000;

/** Which tickets this process has, and how it reaches those that it has not. */
export interface Ownership {
  owns: (id: string) => boolean;
  /** The session of a ticket, unless another process has it. */
  sessionFor: (id: string) => Session | undefined;
  /** Does work that needs the ticket, waiting out any other process that has it for a moment. */
  owning: <T>(id: string, work: (session: Session) => T | Promise<T>) => Promise<T>;
  /** The user's changes run one at a time, so that each sees the files as the last left them. */
  inOrder: <T>(change: () => Promise<T>) => Promise<T>;
  /** Posts an action to the ticket's owner, and takes over if that owner goes. */
  deliver: (id: string, action: Action) => Promise<void>;
  /** Resolves when nobody is running the ticket any more. */
  settled: (id: string) => Promise<Ticket>;
  close: () => void;
}

export function openOwnership(office: Office): Ownership {
  const { state, archive } = office;
  const sessions = new Map<string, { session: Session; closed: Promise<void> }>();
  let lastChange: Promise<unknown> = Promise.resolve();

  function sessionFor(id: string): Session | undefined {
    if (sessions.has(id)) return sessions.get(id)!.session;
    const release = claim(state, id);
    if (!release) return undefined;
    let session!: Session;
    const closed = new Promise<void>((resolve) => {
      session = new Session(id, office, () => {
        sessions.delete(id);
        release();
        archive.refresh(id);
        resolve();
      });
    });
    sessions.set(id, { session, closed });
    if (archive.has(id) && isRunning(session.ticket)) session.commit(interrupt(session.ticket));
    return session;
  }

  return {
    sessionFor,
    owns: (id) => sessions.has(id),
    close: () => sessions.forEach(({ session }) => session.close()),

    async owning(id, work) {
      for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(POLL_MS * Math.random())) {
        const isBusy = isRunning(archive.shown(id)) || Date.now() > deadline;
        const session = sessionFor(id);
        if (session) return session.hold(() => work(session));
        if (isBusy) {
          throw new BureauError(
            'usage',
            t`Ticket ${id} is still running, in another window or terminal.`,
            { type: 'show-ticket', id },
          );
        }
      }
    },

    inOrder(change) {
      const result = lastChange.then(change);
      lastChange = result.catch(() => undefined);
      return result;
    },

    async deliver(id, action) {
      const isWaiting = post(state, id, action);
      for (const deadline = Date.now() + PATIENCE_MS; isWaiting(); await sleep(POLL_MS)) {
        if (Date.now() > deadline) {
          throw new BureauError(
            'usage',
            t`The window or terminal that runs ticket ${id} is not answering. It will get this when it does.`,
          );
        }
        await sessionFor(id)?.readInbox();
      }
    },

    async settled(id) {
      while (sessions.has(id) || isRunning(archive.shown(id))) {
        await (sessions.get(id)?.closed ?? sleep(POLL_MS));
        archive.refresh(id);
      }
      return archive.shown(id);
    },
  };
}
