import { createHash } from 'node:crypto';
import { constants, createReadStream, existsSync } from 'node:fs';
import { mkdir, open, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { t } from '@vscode/l10n';
import { messageOf } from '../../core/errors';
import { Fault } from '../fault';
import type { Fetch } from '../network';

const STALL = 60_000;
/** How many connections in a row may end without adding a byte. */
const FRUITLESS_TRIES = 3;

export interface Download {
  url: string;
  path: string;
  fetch: Fetch;
  signal: AbortSignal;
  onProgress: (done: number, total: number) => void;
}

/** Fetches a file from Hugging Face, going on from any earlier try. It appears whole or not at all. */
export async function download(job: Download): Promise<void> {
  try {
    await mkdir(dirname(job.path), { recursive: true });
    const { size, checksum } = await describe(job);
    // Named for its content, so that a file replaced upstream is never joined to the old one's start.
    const part = `${job.path}.${checksum?.slice(0, 12) ?? size}.part`;
    await fill(part, size, job);
    if (checksum && checksum !== (await checksumOf(part, job.signal))) {
      await rm(part);
      throw new Error(t`The file arrived damaged`);
    }
    await rename(part, job.path);
  } catch (error) {
    job.signal.throwIfAborted();
    // Another window may have finished the same download first.
    if (existsSync(job.path)) return;
    const cause = messageOf(error instanceof Error ? (error.cause ?? error) : error);
    const message = t`${job.url} could not be downloaded (${cause}). Try again to resume, or choose a GGUF file that you already have.`;
    throw new Fault('setup', message);
  }
}

/** The hub states a file's size and SHA-256 on its redirect. A mirror serves the file directly. */
async function describe(job: Download): Promise<{ size: number; checksum?: string }> {
  const signal = AbortSignal.any([job.signal, AbortSignal.timeout(STALL)]);
  const head = (redirect: 'manual' | 'follow'): Promise<Response> =>
    job.fetch(job.url, { method: 'HEAD', redirect, signal });
  let response = await head('manual');
  const linked = response.headers.has('x-linked-size');
  if (!linked && response.headers.has('location')) response = await head('follow');
  if (response.status >= 400) throw new Error(t`status ${response.status}`);

  const size = Number(response.headers.get(linked ? 'x-linked-size' : 'content-length'));
  if (!(size > 0)) throw new Error(t`The server does not state its size`);
  // After a redirect, the tag is a storage server's own, and no checksum.
  const tag = response.redirected ? '' : response.headers.get(linked ? 'x-linked-etag' : 'etag');
  return { size, checksum: /\b[\da-f]{64}\b/.exec(tag ?? '')?.[0] };
}

async function fill(part: string, size: number, job: Download): Promise<void> {
  let fruitless = 0;
  for (let done = await sizeOnDisk(part); done < size;) {
    let failure: unknown = new Error(t`The server sent too little`);
    await fetchFrom(done, part, size, job).catch((error: unknown) => (failure = error));
    job.signal.throwIfAborted();
    const now = await sizeOnDisk(part);
    fruitless = now > done ? 0 : fruitless + 1;
    if (fruitless >= FRUITLESS_TRIES || existsSync(job.path)) throw failure;
    done = now;
  }
}

async function fetchFrom(offset: number, part: string, size: number, job: Download): Promise<void> {
  // Bytes are written at their own position, not appended, so two processes can share the file.
  const file = await open(part, constants.O_WRONLY | constants.O_CREAT);
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error(t`The connection stalled`)), STALL);
  try {
    const signal = AbortSignal.any([job.signal, stalled.signal]);
    const response = await job.fetch(job.url, { headers: { range: `bytes=${offset}-` }, signal });
    if (!response.ok || !response.body) throw new Error(t`status ${response.status}`);
    let position = response.status === 206 ? offset : 0;
    for await (const chunk of Readable.fromWeb(response.body) as AsyncIterable<Buffer>) {
      timer.refresh();
      const { bytesWritten } = await file.write(chunk, 0, chunk.length, position);
      if (bytesWritten < chunk.length) throw new Error(t`The disk is full`);
      position += bytesWritten;
      job.onProgress(position, size);
    }
  } finally {
    clearTimeout(timer);
    await file.close();
  }
}

async function sizeOnDisk(path: string): Promise<number> {
  return existsSync(path) ? (await stat(path)).size : 0;
}

async function checksumOf(path: string, signal: AbortSignal): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash, { signal });
  return hash.digest('hex');
}
