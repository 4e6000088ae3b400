import { setTimeout as sleep } from 'node:timers/promises';
import { Action } from '../core/action';
import { openTicket, pathAfter } from '../core/apply';
import { decide, interrupt } from '../core/decide';
import { BureauError } from '../core/errors';
import { previewOf } from '../core/landing';
import { retrospectOf } from '../core/lessons';
import { isRunning, type Order, type Ticket } from '../core/ticket';
import { accept, amend, noticeUndo, reject } from '../core/verdicts';
import { openIndex } from '../sources/index';
import { storedText } from '../sources/texts';
import { openWorkspace } from '../sources/workspace';
import { pruneReplies } from '../store/cache';
import { stateFolderOf } from '../store/folder';
import { post } from '../store/inbox';
import { claim } from '../store/lock';
import type { Host, Runtime, Update } from './api';
import { openArchive } from './archive';
import { loadCatalog, ownDefinitions } from './catalog';
import { evidenceDesk } from './evidence/desk';
import { recordClaims } from './evidence/upkeep';
import { orderFor } from './order';
import { liveTexts, Session } from './session';
import { ownTurn } from './turns';
import { trajectoryOf, transcriptOf } from './trajectory';
import type { Office } from './office';

const POLL_MS = 50;
/** How long to wait for another process to answer before telling the user. */
const PATIENCE_MS = 10_000;
/** Undo and renames reach this many closed tickets. */
const RECENT = 50;
const DAY_MS = 86_400_000;

export function createRuntime(host: Host): Runtime {
  const workspace = openWorkspace(host.root, host.buffers);
  const state = stateFolderOf(workspace.root, host.stateDir);
  const listeners = new Set<(update: Update) => void>();
  const emit = (update: Update): void => listeners.forEach((listener) => listener(update));
  const archive = openArchive(state, emit);
  const index = openIndex(workspace, state);
  const office: Office = {
    state,
    workspace,
    models: host.models,
    media: host.media,
    navigate: host.navigate,
    outside: host.outside,
    index,
    archive,
    emit,
  };
  const sessions = new Map<string, Session>();
  let stopWatching: (() => void) | undefined;
  let lastChange: Promise<unknown> = Promise.resolve();

  /** The user's changes run one at a time, so that each sees the files as the last left them. */
  function inOrder<T>(change: () => Promise<T>): Promise<T> {
    const result = lastChange.then(change);
    lastChange = result.catch(() => undefined);
    return result;
  }

  function sessionFor(id: string): Session | undefined {
    if (sessions.has(id)) return sessions.get(id);
    const release = claim(state, id);
    if (!release) return undefined;
    const session = new Session(id, office, () => {
      sessions.delete(id);
      release();
      archive.refresh(id);
    });
    sessions.set(id, session);
    if (archive.has(id) && isRunning(session.ticket)) session.commit(interrupt(session.ticket));
    return session;
  }

  /** Does work that needs the ticket, waiting out any other process that has it for a moment. */
  async function owning<T>(id: string, work: (session: Session) => T | Promise<T>): Promise<T> {
    for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(POLL_MS * Math.random())) {
      const isBusy = isRunning(archive.shown(id)) || Date.now() > deadline;
      const session = sessionFor(id);
      if (session) return session.hold(() => work(session));
      if (isBusy)
        throw new BureauError(
          'usage',
          `Ticket ${id} is still running, in another window or terminal.`,
        );
    }
  }

  /** A file may have gone back to an earlier text unseen, through git or a crash. */
  async function reconciled(id: string): Promise<[Ticket, (path: string) => string | null]> {
    const live = await liveTexts(archive.shown(id), workspace);
    for (const { path } of archive.shown(id).proposal) await followUndo(id, path, live(path) ?? '');
    return [archive.shown(id), live];
  }

  async function followUndo(id: string, path: string, text: string): Promise<void> {
    if (noticeUndo(archive.shown(id), path, text).length === 0) return;
    await owning(id, (session) => session.commit(noticeUndo(session.ticket, path, text)));
  }

  async function open(order: Order): Promise<Ticket> {
    await ownTurn();
    const session = sessionFor(order.id)!;
    return session.hold(() =>
      session.commit([{ type: 'opened', order }], openTicket(order, Date.now())),
    );
  }

  function list(recent = Infinity): Ticket[] {
    const wanted = archive.overview().filter(({ isOpen }, index) => isOpen || index < recent);
    return wanted.map(({ id }) => archive.shown(id));
  }

  return {
    list,
    overview: () => archive.overview(),
    get: archive.shown,
    owns: (id) => sessions.has(id),

    start: async (request) => open(await orderFor(request, office)),
    catalog: async () => loadCatalog(host.media, await ownDefinitions(workspace)),
    ...evidenceDesk(office, open),

    async reflect(id) {
      const ticket = archive.shown(id);
      const notes = retrospectOf(ticket);
      const roles = [...new Set(ticket.steps.map(({ receiver }) => receiver))].filter(
        (role) => role !== 'checks',
      );
      if (isRunning(ticket)) throw new BureauError('usage', `Ticket ${id} is still running.`);
      if (notes.length === 0 || roles.length === 0)
        throw new BureauError('usage', `Nothing was rejected, reworked or wasted on ticket ${id}.`);
      const request = {
        objective: `Learn from “${ticket.objective.slice(0, 200)}”`,
        team: 'reflect',
        budget: ticket.budget,
      };
      return open(await orderFor(request, office, { retrospect: { roles, notes } }));
    },

    async act(id, asked) {
      const action = Action.safeParse(asked).data;
      if (!action)
        throw new BureauError('usage', 'The text must have between 1 and 20,000 characters.');
      const acted = await inOrder(async () => {
        const [ticket, live] = await reconciled(id);
        const session = sessionFor(id);
        if (session) return session.hold(() => session.act(action));
        // Two that resume a ticket at once both get their wish.
        if (action.type === 'resume' && isRunning(ticket)) return ticket;
        decide(ticket, action, live);
        return undefined;
      });
      if (acted) return acted;

      const isWaiting = post(state, id, action);
      for (const deadline = Date.now() + PATIENCE_MS; isWaiting(); await sleep(POLL_MS)) {
        if (Date.now() > deadline) {
          throw new BureauError(
            'usage',
            `The window or terminal that runs ticket ${id} is not answering. It will get this when it does.`,
          );
        }
        await sessionFor(id)?.readInbox();
      }
      return archive.shown(id);
    },

    settled: (id) =>
      new Promise((resolve, reject) => {
        const look = (): void => {
          if (archive.has(id) && (isRunning(archive.shown(id)) || sessions.has(id))) return;
          clearInterval(timer);
          listeners.delete(listener);
          if (archive.has(id)) resolve(archive.shown(id));
          else reject(new BureauError('usage', `There is no ticket ${id} in this workspace.`));
        };
        const listener = (): void => void setImmediate(look);
        const timer = setInterval(() => {
          archive.refresh(id);
          look();
        }, POLL_MS);
        listeners.add(listener);
        look();
      }),

    subscribe(listener) {
      stopWatching ??= archive.watch();
      listeners.add(listener);
      return () => listeners.delete(listener);
    },

    preview: (id) =>
      inOrder(async () => {
        const [ticket, live] = await reconciled(id);
        return ticket.proposal.map((file) => previewOf(file, live(file.path), ticket));
      }),

    accept: (id, hunks) =>
      inOrder(() =>
        owning(id, async (session) => {
          const [ticket, live] = await reconciled(id);
          const acceptances = accept(ticket, hunks, live);
          for (const { path, expected, splices, intent, events } of acceptances) {
            session.commit(intent);
            await workspace.write(path, expected, splices);
            session.commit(events);
          }
          for (const { path, claims } of acceptances) await recordClaims(office, path, claims);
          return session.ticket;
        }),
      ),

    reject: (id, hunks) =>
      inOrder(() => owning(id, (session) => session.commit(reject(session.ticket, hunks)))),

    amend: (id, shown, edited) =>
      inOrder(() =>
        owning(id, async (session) => {
          const [ticket, live] = await reconciled(id);
          return session.commit(amend(ticket, shown, edited, live));
        }),
      ),

    noticeUndo: (path, text) =>
      inOrder(async () => {
        for (const { id } of list(RECENT)) await followUndo(id, path, text);
      }),

    noticeRename: (from, to) =>
      inOrder(async () => {
        const isMoved = ({ path }: { path: string }): boolean => pathAfter(path, from, to) !== path;
        const affected = list(RECENT).filter(
          ({ proposal, blocked }) => proposal.some(isMoved) && blocked?.reason !== 'damaged',
        );
        // A ticket that another process is running keeps the old path, and shows a conflict.
        for (const { id } of affected.filter(
          (ticket) => !isRunning(ticket) || sessions.has(ticket.id),
        )) {
          await owning(id, (session) => session.commit([{ type: 'renamed', from, to }]));
        }
      }),

    search: (query, limit) => index.search(query, { named: [], limit }),
    storedText: (hash) => storedText(state, hash),

    transcript: (id, step) => transcriptOf(office, archive.shown(id), step),
    trajectory: (id) => trajectoryOf(office, archive.shown(id)),

    remove: (id) => inOrder(() => remove(id)),

    prune: (days) =>
      inOrder(async () => {
        const before = Date.now() - days * DAY_MS;
        const old = archive
          .overview()
          .filter(({ id, isOpen }) => !isOpen && archive.shown(id).updatedAt < before);
        for (const { id } of old) await remove(id);
        pruneReplies(state, before);
        return old.length;
      }),

    dispose() {
      listeners.clear();
      stopWatching?.();
      index.dispose();
      for (const session of sessions.values()) session.close();
    },
  };

  function remove(id: string): Promise<void> {
    return owning(id, ({ ticket }) => {
      if (isRunning(ticket))
        throw new BureauError('usage', `Ticket ${id} is running. Cancel it first.`);
      archive.delete(id);
    });
  }
}
