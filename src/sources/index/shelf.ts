import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Database, type Statement } from 'node-sqlite3-wasm';
import type { Passage } from '../../core/ports';
import { INDEX_VERSION } from '../readers/read';
import { LANGUAGE } from './language';
import { ADD_TERMS, columnsOf, rank, TERMS_TABLE } from './ranking';

/** Raise the version when the schema or the terms change, too. */
const FILE = `index-${INDEX_VERSION}.db`;
/** A passage's id is its file's times this, plus its place, so a file's passages are one range. */
const PLACES = 2 ** 24;

// A cache needs no journal: whatever interrupts a write leaves the lock, and so causes a rebuild.
const SETTINGS = `
  PRAGMA locking_mode = EXCLUSIVE; PRAGMA page_size = 16384; PRAGMA journal_mode = OFF;
  PRAGMA synchronous = OFF; PRAGMA cache_size = -8000`;
const SCHEMA = `
  CREATE TABLE files (id INTEGER PRIMARY KEY, path UNIQUE, stamp, digest, gap, hash, converted);
  CREATE TABLE passages (id INTEGER PRIMARY KEY, heading, line, page, text);
  ${TERMS_TABLE};
  INSERT INTO terms (terms, rank) VALUES ('hashsize', 8000000), ('automerge', 8)`;
/** Gaps are stored as words, so a file that has one is read again for a reader of another language. */
const REWORD = `
  UPDATE files SET stamp = '', digest = '' WHERE gap != ''; PRAGMA user_version = ${LANGUAGE}`;

/** What the index knows of a file. */
export interface Entry {
  id: number;
  /** Its size and times, or nothing if they cannot vouch for its content. */
  stamp: string;
  /** The hash of its bytes. */
  digest: string;
  /** Why it, or part of it, could not be read. */
  gap: string;
}

type Row = Omit<Passage, 'converted' | 'trust' | 'score'> & { converted: number };

/** Deletes the database and its lock, and those of other versions. */
export function discardShelf(folder: string): void {
  for (const name of readdirSync(folder).filter((name) => name.startsWith('index-'))) {
    rmSync(join(folder, name), { force: true, recursive: true });
  }
}

/** The index's database, open for one search. The caller must have the turn. */
export class Shelf {
  private readonly db: Database;
  private readonly statements = new Map<string, Statement>();

  constructor(folder: string) {
    const file = join(folder, FILE);
    const isNew = !existsSync(file) || existsSync(`${file}.lock`);
    if (isNew) discardShelf(folder);
    this.db = new Database(file);
    try {
      this.db.exec(`${SETTINGS}; ${isNew ? SCHEMA : ''}`);
      if (this.db.get('PRAGMA user_version')!.user_version !== LANGUAGE) this.db.exec(REWORD);
    } catch (error) {
      this.db.close();
      throw error;
    }
  }

  entries(): Map<string, Entry> {
    // One string crosses from WebAssembly several times faster than thousands of rows.
    const { list } = this.db.get(
      'SELECT json_group_array(json_array(path, id, stamp, digest, gap)) AS list FROM files',
    )!;
    const rows = JSON.parse(list as string) as [string, number, string, string, string][];
    return new Map(
      rows.map(([path, id, stamp, digest, gap]) => [path, { id, stamp, digest, gap }]),
    );
  }

  add(path: string, file: Omit<Entry, 'id'>, passages: Passage[]): Entry {
    const { hash = '', converted = false } = passages[0] ?? {};
    const row = [path, file.stamp, file.digest, file.gap, hash, converted];
    const id = this.write('INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?, ?)', row);
    passages.forEach((passage, place) => {
      const { heading, line, page, text } = passage;
      const key = id * PLACES + place;
      const values = [key, heading, line, page, Buffer.from(text)];
      this.write('INSERT INTO passages VALUES (?, ?, ?, ?, CAST(? AS TEXT))', values);
      this.write(ADD_TERMS, [key, ...columnsOf(passage)]);
    });
    return { id, ...file };
  }

  restamp({ id }: Entry, stamp: string): void {
    this.write('UPDATE files SET stamp = ? WHERE id = ?', [stamp, id]);
  }

  remove({ id }: Entry): void {
    const range = [id * PLACES, (id + 1) * PLACES - 1];
    this.write('DELETE FROM terms WHERE rowid BETWEEN ? AND ?', range);
    this.write('DELETE FROM passages WHERE id BETWEEN ? AND ?', range);
    this.write('DELETE FROM files WHERE id = ?', [id]);
  }

  search(query: string, limit: number, excluded: Entry[]): Passage[] {
    const condition = `rowid / ${PLACES} NOT IN (${excluded.map(({ id }) => id).join()})`;
    this.commit();
    return rank(this.db, query, limit, condition).map(({ id, score }) => {
      const row = this.db.get(
        `SELECT path, hash, heading, line, text, page, converted FROM passages
         JOIN files ON files.id = passages.id / ${PLACES} WHERE passages.id = ?`,
        id,
      ) as unknown as Row;
      return { ...row, converted: Boolean(row.converted), trust: 1, score };
    });
  }

  /** Keeps what was written, so that a cancelled build goes on from where it stopped. */
  close(): void {
    try {
      for (const statement of this.statements.values()) statement.finalize();
      this.commit();
    } finally {
      this.db.close();
    }
  }

  private commit(): void {
    if (this.db.inTransaction) this.db.exec('COMMIT');
  }

  private write(sql: string, values: Parameters<Statement['run']>[0]): number {
    if (!this.db.inTransaction) this.db.exec('BEGIN');
    if (!this.statements.has(sql)) this.statements.set(sql, this.db.prepare(sql));
    return Number(this.statements.get(sql)!.run(values).lastInsertRowid);
  }
}
