import { existsSync, realpathSync, statSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { t } from '@vscode/l10n';
import { BureauError, messageOf } from '../core/errors';
import type { Buffers } from '../core/ports';
import { normalize, spliceStored, type Splice } from '../text/span';
import { holdsPrivateKey, privacyOf, realPathIn, resolveIn } from './access';
import { readSource } from './readers';
import { decode, encode, encodingOf } from './encoding';

const MAX_FILE_BYTES = 20_000_000;

export class NotText extends BureauError {}

/** The user's files, with unsaved text laid over them. */
export interface Workspace {
  root: string;
  kindOf(path: string): 'file' | 'folder' | undefined;
  /** Whether a link to the path leads anywhere. It reads nothing, so it refuses nothing. */
  has(path: string): boolean;
  unsaved(): string[];
  /** The normalized text, or null if there is no such file. */
  read(path: string): Promise<string | null>;
  /** Like `read`, but refuses a file that may not be sent to a model. */
  readForModel(path: string): Promise<string | null>;
  /** Like `readForModel`, for a format such as PDF, whose text has to be drawn out. */
  extract(path: string): Promise<string | null>;
  requireSendable(path: string): void;
  /** Applies splices to a file whose text is `expected`, changing no other byte. */
  write(path: string, expected: string, splices: Splice[]): Promise<void>;
  /** Like `write`, but straight to disk, so that no editor opens one of Bureau's own files. */
  writeRecord(path: string, expected: string, splices: Splice[]): Promise<void>;
}

export function openWorkspace(folder: string, buffers?: Buffers): Workspace {
  const root = realpathSync.native(folder);
  const isUntitled = (path: string): boolean =>
    buffers !== undefined && path.startsWith('untitled:');

  async function read(path: string): Promise<string | null> {
    const location = isUntitled(path) ? undefined : resolveIn(root, path);
    const text = buffers?.read(path) ?? (location && (await load(location, path))?.text);
    return text === undefined ? null : normalize(text);
  }

  function requireSendable(path: string): void {
    const names = isUntitled(path) ? [] : [path, realPathIn(root, path)];
    const reason = names.map(privacyOf(root)).find(Boolean);
    if (reason) throw neverSent(path, reason);
  }

  return {
    root,
    read,
    unsaved: () => buffers?.unsaved?.() ?? [],
    has: (path) => existsSync(join(root, path)),

    kindOf(path) {
      if (isUntitled(path)) return buffers!.read(path) === undefined ? undefined : 'file';
      const stats = statSync(resolveIn(root, path), { throwIfNoEntry: false });
      return stats && (stats.isDirectory() ? 'folder' : 'file');
    },

    requireSendable,

    async readForModel(path) {
      requireSendable(path);
      return withoutKey(path, await read(path));
    },

    async extract(path) {
      requireSendable(path);
      const location = resolveIn(root, path);
      if (!existsSync(location)) return null;
      return withoutKey(path, (await readSource(path, await readFile(location))).text);
    },

    writeRecord: (path, expected, splices) => save(resolveIn(root, path), path, expected, splices),

    async write(path, expected, splices) {
      const location = isUntitled(path) ? path : resolveIn(root, path);
      await (buffers
        ? buffers.apply(path, expected, splices)
        : save(location, path, expected, splices));
    },
  };
}

function neverSent(path: string, reason: string): BureauError {
  return new BureauError('usage', t`${path} is never sent to a model: ${reason}.`);
}

function withoutKey(path: string, text: string | null): string | null {
  if (text !== null && holdsPrivateKey(text)) throw neverSent(path, t`it holds a private key`);
  return text;
}

interface Loaded {
  bytes: Buffer;
  encoding: string;
  text: string;
}

async function load(location: string, path: string): Promise<Loaded | undefined> {
  if (!existsSync(location)) return undefined;
  const stats = statSync(location);
  if (!stats.isFile()) throw new BureauError('usage', t`${path} is not a file.`);
  if (stats.size > MAX_FILE_BYTES) {
    throw new BureauError(
      'usage',
      t`${path} is over the limit of ${MAX_FILE_BYTES / 1e6} MB for a file.`,
    );
  }
  const bytes = await readFile(location);
  const encoding = await encodingOf(bytes);
  const text = await decode(bytes, encoding);
  if (text.includes('\0')) throw new NotText('usage', t`${path} is not a text file.`);
  return { bytes, encoding, text };
}

async function save(
  location: string,
  path: string,
  expected: string,
  splices: Splice[],
): Promise<void> {
  const { bytes, encoding, text } = (await load(location, path)) ?? {
    bytes: Buffer.alloc(0),
    encoding: 'UTF-8',
    text: '',
  };
  if (normalize(text) !== expected) {
    throw new BureauError('conflict', t`${path} changed just now. Try again.`);
  }

  const edited = spliceStored(text, splices);
  const written = await encode(edited, encoding);
  if (
    !(await encode(text, encoding)).equals(bytes) ||
    (await decode(written, encoding)) !== edited
  ) {
    throw new BureauError(
      'usage',
      t`${path} is in ${encoding}, which cannot hold the new text. Save it as UTF-8, then accept again.`,
      { type: 'open-file', path },
    );
  }
  try {
    await mkdir(dirname(location), { recursive: true });
    await (await import('write-file-atomic')).default(location, written);
  } catch (error) {
    throw new BureauError(
      'storage',
      t`${path} could not be written, and is unchanged: ${messageOf(error)}`,
    );
  }
}
