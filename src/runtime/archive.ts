import { t } from '@vscode/l10n';
import { realpathSync, watch } from 'node:fs';
import { openTicket, replay } from '../core/apply';
import { interrupt } from '../core/decide';
import { BureauError } from '../core/errors';
import type { Event } from '../core/event';
import { block, damaged } from '../core/gates';
import { pendingHunks } from '../core/proposal';
import { BLANK_ORDER, isRunning, type Ticket } from '../core/ticket';
import { makeFolder } from '../store/folder';
import {
  appendEntry,
  deleteJournal,
  journalFolder,
  journalIds,
  journalSize,
  readJournal,
  START,
  type Cursor,
} from '../store/journal';
import { isClaimed } from '../store/lock';
import { readOverview, writeOverview, type Line } from '../store/overview';
import type { Update } from './api';

/** The tickets of one workspace, kept in step with their journals, whoever writes to them. */
export interface Archive {
  /** Newest first. */
  overview: () => Line[];
  list: (recent?: number) => Ticket[];
  has(id: string): boolean;
  /** The ticket as its journal has it. */
  recorded(id: string): Ticket;
  /** The ticket as the user should see it: one that nobody is running is interrupted. */
  shown: (id: string) => Ticket;
  /** Only the ticket's owner may record events. */
  record(id: string, events: Event[]): Ticket;
  /** Notes why a ticket stopped when its journal could not take the news. */
  explain(id: string, cause: string): void;
  delete(id: string): void;
  /** Tells listeners of whatever other processes have done to a ticket. */
  refresh(id: string): void;
  /** Refreshes tickets as they change, until the returned function is called. */
  watch(): () => void;
}

interface Loaded {
  ticket: Ticket;
  cursor: Cursor;
  /** The size of the journal when it was last read. */
  size: number;
  cause?: string;
  /** What listeners were last told. */
  told?: Ticket;
  untold: Event[];
}

export function openArchive(state: string, emit: (update: Update) => void): Archive {
  const loaded = new Map<string, Loaded>();

  let lines: Map<string, Line> | undefined;

  function load(id: string): Loaded {
    const size = journalSize(state, id);
    if (size === undefined) {
      throw new BureauError('usage', t`There is no ticket ${id} in this workspace.`);
    }
    const known = loaded.get(id);
    if (known?.size === size) return known;

    const isContinued =
      known && known.cursor.bytes <= size && known.ticket.blocked?.reason !== 'damaged';
    const { entries, cursor, damage } = readJournal(
      state,
      id,
      isContinued ? known.cursor : START,
      size,
    );
    let ticket = replay(isContinued ? known.ticket : unreadable(id), entries);
    const problem =
      damage ?? (cursor.lines < 2 ? t`The journal of ticket ${id} is empty.` : undefined);
    if (problem) {
      ticket = replay(ticket, [{ at: ticket.updatedAt, events: block(damaged(problem)) }]);
    }
    const untold = known?.told ? [...known.untold, ...entries.flatMap(({ events }) => events)] : [];
    loaded.set(id, { ticket, cursor, size, told: known?.told, untold });
    return loaded.get(id)!;
  }

  function shown(id: string): Ticket {
    if (!isRunning(load(id).ticket) || isClaimed(state, id)) return load(id).ticket;
    // The owner may have finished, and let go, since the journal was read.
    const { ticket, cause } = load(id);
    return isRunning(ticket)
      ? replay(ticket, [{ at: ticket.updatedAt, events: interrupt(ticket, cause) }])
      : ticket;
  }

  function overview(): Line[] {
    lines ??= new Map(readOverview(state).map((line) => [line.id, line]));
    let isChanged = false;
    const current = journalIds(state).flatMap((id) => {
      const [size, known] = [journalSize(state, id), lines!.get(id)];
      if (size === undefined) return [];
      // Whether a ticket is running or was interrupted is not in its journal.
      if (known?.size === size && !isRunning(known) && known.reason !== 'interrupted') return known;
      const line = lineOf(shown(id), size);
      isChanged ||= !isRunning(line);
      lines!.set(id, line);
      return line;
    });
    if (isChanged) writeOverview(state, current);
    return current.sort((a, b) => b.createdAt - a.createdAt);
  }

  function refresh(id: string): void {
    if (journalSize(state, id) === undefined) {
      if (loaded.delete(id)) emit({ type: 'removed', id });
      return;
    }
    const ticket = shown(id);
    const entry = loaded.get(id)!;
    const events = entry.untold.splice(0);
    const isNews = events.length > 0 || entry.told?.status !== ticket.status;
    entry.told = ticket;
    if (isNews) emit({ type: 'ticket', ticket, events });
  }

  return {
    overview,
    list: (recent = Infinity) =>
      overview()
        .filter(({ isOpen }, index) => isOpen || index < recent)
        .map(({ id }) => shown(id)),
    has: (id) => journalSize(state, id) !== undefined,
    recorded: (id) => load(id).ticket,
    shown(id) {
      const ticket = shown(id);
      loaded.get(id)!.told ??= ticket;
      return ticket;
    },
    refresh,

    record(id, events) {
      const known = events[0]?.type === 'opened' ? undefined : load(id);
      const entry = { at: Date.now(), events };
      const ticket = replay(known?.ticket ?? unreadable(id), [entry]);
      const cursor = appendEntry(state, id, known?.cursor ?? START, entry);
      loaded.set(id, { ticket, cursor, size: cursor.bytes, told: ticket, untold: [] });
      emit({ type: 'ticket', ticket, events: [...(known?.untold ?? []), ...events] });
      return ticket;
    },

    watch() {
      // Windows cannot watch a folder by a short name, such as RUNNER~1.
      const folder = realpathSync.native(makeFolder(journalFolder(state)));
      const watcher = watch(folder, { persistent: false }, (_, name) => {
        if (name?.endsWith('.jsonl')) refresh(name.slice(0, -'.jsonl'.length));
      });
      watcher.on('error', () => watcher.close());
      // A journal announces its changes, but an owner that dies announces nothing.
      const timer = setInterval(() => {
        for (const [id, { told }] of loaded) if (told && isRunning(told)) refresh(id);
      }, 1000).unref();
      return () => {
        watcher.close();
        clearInterval(timer);
      };
    },

    explain(id, cause) {
      const known = loaded.get(id);
      if (known) known.cause = cause;
    },

    delete(id) {
      deleteJournal(state, id);
      refresh(id);
    },
  };
}

function lineOf(
  { id, objective, createdAt, status, blocked, outcome, proposal }: Ticket,
  size: number,
): Line {
  const isOpen = outcome === null && (status !== 'confirmed' || pendingHunks(proposal).length > 0);
  return {
    id,
    size,
    objective: objective.slice(0, 200),
    createdAt,
    status,
    reason: blocked?.reason ?? null,
    outcome,
    isOpen,
  };
}

/** Stands in for a ticket until its first event is read, so that a damaged one can be listed. */
function unreadable(id: string): Ticket {
  return openTicket({ ...BLANK_ORDER, id, objective: t`Ticket ${id}` }, 0);
}
