import { t } from '@vscode/l10n';
import {
  closeSync,
  existsSync,
  fdatasyncSync,
  openSync,
  readFileSync,
  readSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { BureauError, messageOf } from '../core/errors';
import { Event } from '../core/event';
import { hashOf } from '../text/hash';
import { namesIn, publish, remove } from './folder';

const VERSION = 1;
const HEADER = `${JSON.stringify({ format: 'bureau-journal', version: VERSION })}\n`;
/** Texts longer than this are stored once, by hash, however many events hold them. */
const INLINE_LENGTH = 16_000;

/** These outlive a crash as they are. They wait for the step's result to be flushed to the disk. */
const NOTES = new Set<Event['type']>(['spent', 'searched', 'claimed']);

/** One line of a journal. Its events take effect together or not at all. */
const Entry = z.object({ at: z.number(), events: z.array(Event) });
export type Entry = z.infer<typeof Entry>;

/** How far a journal has been read. */
export interface Cursor {
  bytes: number;
  lines: number;
}

export const START: Cursor = { bytes: 0, lines: 0 };

export interface Reading {
  entries: Entry[];
  cursor: Cursor;
  /** Why the reading stopped short. A torn last line is no damage: it was never committed. */
  damage?: string;
}

export function journalFolder(state: string): string {
  return join(state, 'tickets');
}

export function journalIds(state: string): string[] {
  return namesIn(journalFolder(state)).flatMap((name) => /^(.+)\.jsonl$/.exec(name)?.[1] ?? []);
}

function fileOf(state: string, id: string): string {
  return join(journalFolder(state), `${id}.jsonl`);
}

export function journalSize(state: string, id: string): number | undefined {
  // Where names ignore case, an id in capitals would find the journal, but not its lock.
  return /^[a-z\d_]+$/.test(id)
    ? statSync(fileOf(state, id), { throwIfNoEntry: false })?.size
    : undefined;
}

export function readJournal(state: string, id: string, from: Cursor, size: number): Reading {
  const file = fileOf(state, id);
  const bytes = Buffer.alloc(size - from.bytes);
  const descriptor = openSync(file, 'r');
  readSync(descriptor, bytes, 0, bytes.length, from.bytes);
  closeSync(descriptor);

  const objects = new Map<string, string>();
  const inflate = (_: string, value: unknown): unknown => {
    const hash = (value as { $object?: unknown } | null)?.$object;
    if (typeof hash !== 'string') return value;
    if (!objects.has(hash)) objects.set(hash, readObject(state, id, hash));
    return objects.get(hash);
  };

  const entries: Entry[] = [];
  let [start, lines] = [0, from.lines];
  const cursor = (): Cursor => ({ bytes: from.bytes + start, lines });
  for (let end = bytes.indexOf(10); end >= 0; end = bytes.indexOf(10, start)) {
    const line = bytes.toString('utf8', start, end);
    try {
      if (lines === 0) checkHeader(line);
      else {
        entries.push(
          Entry.parse(JSON.parse(line, line.includes('"$object"') ? inflate : undefined)),
        );
      }
    } catch (error) {
      const cause = error instanceof BureauError ? error.message : t`Line ${lines + 1} is damaged.`;
      return {
        entries,
        cursor: cursor(),
        damage: t`${file} cannot be read to its end, and is kept as it is. ${cause}`,
      };
    }
    [start, lines] = [end + 1, lines + 1];
  }
  return { entries, cursor: cursor() };
}

function checkHeader(line: string): void {
  const { version } = z
    .object({ format: z.literal('bureau-journal'), version: z.number() })
    .parse(JSON.parse(line));
  if (version > VERSION) {
    throw new BureauError('storage', t`A later release wrote it. Update Bureau to open it.`);
  }
}

export function objectFile(state: string, id: string, hash: string): string {
  return join(state, 'objects', id, hash);
}

function readObject(state: string, id: string, hash: string): string {
  const file = objectFile(state, id, hash);
  const text = existsSync(file) ? readFileSync(file, 'utf8') : undefined;
  if (text === undefined || hashOf(text) !== hash) {
    throw new BureauError('storage', t`${file} is missing or damaged.`);
  }
  return text;
}

/** Appends an entry durably, over any torn line at the end. Only the ticket's owner may call it. */
export function appendEntry(state: string, id: string, at: Cursor, entry: Entry): Cursor {
  const deflate = (_: string, value: unknown): unknown => {
    if (typeof value !== 'string' || value.length <= INLINE_LENGTH) return value;
    const hash = hashOf(value);
    if (!existsSync(objectFile(state, id, hash))) publish(objectFile(state, id, hash), value, true);
    return { $object: hash };
  };

  let descriptor: number | undefined;
  try {
    const line = Buffer.from(`${JSON.stringify(entry, deflate)}\n`);
    if (at.lines === 0) {
      publish(fileOf(state, id), HEADER + line.toString(), true);
      return { bytes: HEADER.length + line.length, lines: 2 };
    }
    if (journalSize(state, id) !== at.bytes) truncateSync(fileOf(state, id), at.bytes);
    descriptor = openSync(fileOf(state, id), 'a');
    writeFileSync(descriptor, line);
    if (!entry.events.every(({ type }) => NOTES.has(type))) fdatasyncSync(descriptor);
    return { bytes: at.bytes + line.length, lines: at.lines + 1 };
  } catch (error) {
    throw new BureauError(
      'storage',
      t`Ticket ${id} could not be saved in ${state}: ${messageOf(error)}`,
    );
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function deleteJournal(state: string, id: string): void {
  remove(fileOf(state, id));
  remove(join(state, 'objects', id));
}
