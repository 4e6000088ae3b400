import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hashOf } from '../text/hash';

// The texts drawn from PDFs, Word files and web pages. Evidence points into them, so unlike the
// index they are no cache.

/** Where the text with a given hash lies, for an editor to open. */
export function textFileOf(state: string, hash: string): string {
  return join(state, 'texts', `${hash}.md`);
}

/** Returns the text's hash. */
export function storeText(state: string, text: string): string {
  const hash = hashOf(text);
  const file = textFileOf(state, hash);
  if (storedText(state, hash) === undefined) {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const part = `${file}.${randomUUID()}.part`;
    writeFileSync(part, text);
    renameSync(part, file);
  }
  return hash;
}

/** A text that was damaged or edited since it was stored counts as missing. */
export function storedText(state: string, hash: string): string | undefined {
  const file = textFileOf(state, hash);
  // A hash may come from an evidence file in a cloned repository.
  if (!/^[\da-f]+$/.test(hash) || !existsSync(file)) return undefined;
  const text = readFileSync(file, 'utf8');
  return hashOf(text) === hash ? text : undefined;
}
