import { Database } from 'node-sqlite3-wasm';
import type { Passage } from '../../core/ports';
import { searchable, termsOf } from './terms';

export const TERMS_TABLE = `
  CREATE VIRTUAL TABLE terms USING fts5(
    heading, text, path,
    content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
  )`;
export const ADD_TERMS = 'INSERT INTO terms (rowid, heading, text, path) VALUES (?, ?, ?, ?)';

/** A word in a heading counts twice. */
const BM25 = 'bm25(terms, 2, 1, 1)';
const [MIN_CANDIDATES, MAX_CANDIDATES] = [100, 20_000];
/** A passage that scores under this share of the best one is not relevant. */
const THRESHOLD = 0.2;
/** In a query of more terms than this, one term in common is chance. */
const SHORT_QUERY = 8;

export interface Hit {
  id: number;
  score: number;
}

/** The values for `ADD_TERMS`, after the id. The driver takes bytes many times faster than strings. */
export function columnsOf({ heading, text, path }: Passage): Buffer[] {
  return [heading, text, path.replace(/\.\w+$/, '')].map((column) =>
    Buffer.from(searchable(column)),
  );
}

/** The relevant rows of `terms`, best first, among those that meet an SQL condition. */
export function rank(db: Database, query: string, limit: number, condition = 'true'): Hit[] {
  const terms = termsOf(query);
  if (terms.length === 0) return [];
  const candidates = db.all(
    `SELECT rowid FROM terms WHERE terms MATCH ? AND ${condition} ORDER BY ${BM25} LIMIT ?`,
    [terms.join(' OR '), Math.min(Math.max(MIN_CANDIDATES, limit * 2), MAX_CANDIDATES)],
  );
  const ids = candidates.map(({ rowid }) => Number(rowid));
  const hits = new Map(ids.map((id) => [id, { id, score: 0, matches: 0 }]));

  const total = Number(db.get('SELECT count(*) AS n FROM terms_docsize')!.n);
  for (const term of terms) {
    const holders = Number(db.get('SELECT count(*) AS n FROM terms WHERE terms MATCH ?', term)!.n);
    const weight = reweighting(holders, total);
    // The plus keeps SQLite from running the match once for each id.
    const rows = db.all(
      `SELECT rowid, -${BM25} AS score FROM terms WHERE terms MATCH ? AND +rowid IN (${ids.join()})`,
      term,
    );
    for (const { rowid, score } of rows) {
      const hit = hits.get(Number(rowid))!;
      hit.score += Number(score) * weight;
      hit.matches++;
    }
  }

  const ranked = [...hits.values()]
    .filter(({ matches }) => matches > 1 || terms.length <= SHORT_QUERY)
    .sort((a, b) => b.score - a.score || a.id - b.id);
  return ranked.filter(({ score }) => score >= ranked[0]!.score * THRESHOLD).slice(0, limit);
}

/**
 * FTS5 gives next to no weight to a term that half the rows hold, which in a small workspace is its
 * very subject. This factor swaps that weight for Lucene's, which stays positive.
 */
function reweighting(holders: number, total: number): number {
  const odds = (total - holders + 0.5) / (holders + 0.5);
  return Math.log(1 + odds) / (odds > 1 ? Math.log(odds) : 1e-6);
}

/** Ranks passages that are in no index, on the calling thread. */
export function rankAmong(passages: Passage[], query: string, limit: number): Passage[] {
  const db = new Database();
  try {
    db.exec(`${TERMS_TABLE}; BEGIN`);
    passages.forEach((passage, id) => db.run(ADD_TERMS, [id, ...columnsOf(passage)]));
    db.exec('COMMIT');
    return rank(db, query, limit).map(({ id, score }) => ({ ...passages[id]!, score }));
  } finally {
    db.close();
  }
}
