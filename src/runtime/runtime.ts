import { t } from '@vscode/l10n';
import { openTicket } from '../core/apply';
import { BureauError } from '../core/errors';
import { retrospectOf } from '../core/lessons';
import { isRunning, type Order, type Ticket } from '../core/ticket';
import { openIndex } from '../sources/index';
import { storedText } from '../sources/texts';
import { openWorkspace } from '../sources/workspace';
import { pruneReplies } from '../store/cache';
import { stateFolderOf } from '../store/folder';
import type { Host, Runtime, Update } from './api';
import { openArchive } from './archive';
import { loadCatalog, ownDefinitions, teamFile } from './catalog';
import { decisionDesk } from './decisions';
import { evidenceDesk } from './evidence/desk';
import type { Office } from './office';
import { orderFor } from './order';
import { openOwnership } from './ownership';
import { trajectoryOf, transcriptOf } from './trajectory';
import { ownTurn } from './turns';

const DAY_MS = 86_400_000;

export function createRuntime({ root, buffers, stateDir, ...ports }: Host): Runtime {
  const workspace = openWorkspace(root, buffers);
  const state = stateFolderOf(workspace.root, stateDir);
  const listeners = new Set<(update: Update) => void>();
  const emit = (update: Update): void => listeners.forEach((listener) => listener(update));
  const archive = openArchive(state, emit);
  const index = openIndex(workspace, state);
  const office: Office = { ...ports, state, workspace, index, archive, emit };
  const ownership = openOwnership(office);
  let stopWatching: (() => void) | undefined;

  async function open(order: Order): Promise<Ticket> {
    await ownTurn();
    const session = ownership.sessionFor(order.id)!;
    return session.hold(() =>
      session.commit([{ type: 'opened', order }], openTicket(order, Date.now())),
    );
  }

  async function reflect(id: string): Promise<Ticket> {
    const ticket = archive.shown(id);
    const notes = retrospectOf(ticket);
    const roles = [...new Set(ticket.steps.map(({ receiver }) => receiver))].filter(
      (role) => role !== 'checks',
    );
    if (isRunning(ticket)) {
      throw new BureauError('usage', t`Ticket ${id} is still running.`, {
        type: 'show-ticket',
        id,
      });
    }
    if (notes.length === 0 || roles.length === 0) {
      throw new BureauError('usage', t`Nothing was rejected, reworked or wasted on ticket ${id}.`);
    }
    const team = teamFile(office.media, await ownDefinitions(workspace), ticket.team?.name ?? '');
    const objective = t`Learn from “${ticket.objective.slice(0, 200)}”`;
    return open(
      await orderFor({ objective, team: 'reflect', budget: ticket.budget }, office, {
        retrospect: { roles, notes, team },
      }),
    );
  }

  function remove(id: string): Promise<void> {
    return ownership.owning(id, ({ ticket }) => {
      if (isRunning(ticket)) {
        throw new BureauError('usage', t`Ticket ${id} is running. Cancel it first.`, {
          type: 'show-ticket',
          id,
        });
      }
      archive.delete(id);
    });
  }

  async function prune(days: number): Promise<number> {
    const before = Date.now() - days * DAY_MS;
    const old = archive
      .overview()
      .filter(({ id, isOpen }) => !isOpen && archive.shown(id).updatedAt < before);
    for (const { id } of old) await remove(id);
    pruneReplies(state, before);
    return old.length;
  }

  return {
    start: async (request) => open(await orderFor(request, office)),
    reflect,
    ...decisionDesk(office, ownership),
    ...evidenceDesk(office, open),

    list: archive.list,
    overview: archive.overview,
    get: archive.shown,
    owns: ownership.owns,
    settled: ownership.settled,
    catalog: async () => loadCatalog(office.media, await ownDefinitions(workspace)),
    search: (query, limit) => index.search(query, { named: [], limit }),
    storedText: (hash) => storedText(state, hash),
    transcript: (id, step) => transcriptOf(office, archive.shown(id), step),
    trajectory: (id) => trajectoryOf(office, archive.shown(id)),

    remove: (id) => ownership.inOrder(() => remove(id)),
    prune: (days) => ownership.inOrder(() => prune(days)),

    subscribe(listener) {
      stopWatching ??= archive.watch();
      listeners.add(listener);
      return () => listeners.delete(listener);
    },

    dispose() {
      listeners.clear();
      stopWatching?.();
      index.dispose();
      ownership.close();
    },
  };
}
