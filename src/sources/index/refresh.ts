import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { messageOf } from '../../core/errors';
import type { Passage } from '../../core/ports';
import { holdsPrivateKey } from '../access';
import { passagesOf } from '../passages';
import { read, refusalOf } from '../readers/read';
import { Unreadable } from '../readers/source';
import { storeText } from '../texts';
import type { Entry, Shelf } from './shelf';

/** File systems round times, so a file written this recently could change again unnoticed. */
const SETTLING_MS = { fine: 50, coarse: 2000 };

export interface Place {
  root: string;
  state: string;
  /** The texts of the documents that differ from their files. */
  unsaved: Map<string, string>;
}

/** A stamp that changes whenever the file does. It is empty if only the content can tell. */
export function stampOf(path: string, { root, unsaved }: Place): string {
  if (unsaved.has(path)) return '';
  try {
    const { size, mtimeMs, ctimeMs } = statSync(`${root}/${path}`);
    const settling = ctimeMs % 1000 === 0 ? SETTLING_MS.coarse : SETTLING_MS.fine;
    return Math.abs(Date.now() - ctimeMs) < settling ? '' : `${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return '';
  }
}

/** Brings one file's entry up to date. The file is parsed only if its bytes have changed. */
export async function refresh(
  shelf: Shelf,
  { path, stamp, known }: { path: string; stamp: string; known: Entry | undefined },
  place: Place,
  signal: AbortSignal,
): Promise<Entry> {
  const replace = (file: Omit<Entry, 'id'>, passages: Passage[] = []): Entry => {
    if (known) shelf.remove(known);
    return shelf.add(path, file, passages);
  };

  let bytes: Buffer;
  try {
    bytes = bytesOf(path, place);
  } catch (error) {
    if (error instanceof Unreadable) return replace({ stamp, digest: '', gap: error.message });
    // Another program may have it locked for a moment, so it is tried again next time.
    const { code } = error as NodeJS.ErrnoException;
    return replace({
      stamp: '',
      digest: '',
      gap: t`it cannot be opened (${code ?? messageOf(error)})`,
    });
  }

  const digest = createHash('sha1').update(bytes).digest('base64');
  if (known?.digest === digest) {
    if (stamp !== known.stamp) shelf.restamp(known, stamp);
    return known;
  }
  const { passages, gap, converted } = await parse(path, bytes, signal);
  if (converted) storeText(place.state, converted);
  return replace({ stamp, digest, gap }, passages);
}

function bytesOf(path: string, { root, unsaved }: Place): Buffer {
  const text = unsaved.get(path);
  if (text !== undefined) return Buffer.from(text);
  const stats = statSync(`${root}/${path}`);
  const refusal = stats.isFile() ? refusalOf(path, stats.size) : t`it is not a file`;
  if (refusal) throw new Unreadable(refusal);
  return readFileSync(`${root}/${path}`);
}

async function parse(
  path: string,
  bytes: Buffer,
  signal: AbortSignal,
): Promise<{ passages: Passage[]; gap: string; converted?: string }> {
  try {
    const source = await read(path, bytes, signal);
    if (holdsPrivateKey(source.text)) return { passages: [], gap: t`it holds a private key` };
    return {
      passages: passagesOf(path, source.text, source),
      gap: partGap(source.gaps),
      converted: source.converted ? source.text : undefined,
    };
  } catch (error) {
    signal.throwIfAborted();
    const gap =
      error instanceof Unreadable ? error.message : t`reading failed (${messageOf(error)})`;
    return { passages: [], gap };
  }
}

function partGap(gaps: string[]): string {
  if (gaps.length === 0) return '';
  const reasons = gaps.reduce((earlier, gap) => t`${earlier}, and ${gap}`);
  return t`only in part, as ${reasons}`;
}
