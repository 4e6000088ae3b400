import { t } from '@vscode/l10n';
import { messageOf } from '../../core/errors';
import { inThread } from '../index/thread';
import type { Arrival, Digest } from './digest';
import { download, Refused, refuseIfDenied, type Reach } from './download';
import type { Hit } from './services';
import { TRUST, trustIn } from './trust';

const ACCEPT = 'text/html, application/pdf;q=0.9, text/*;q=0.8, */*;q=0.1';
/** A page can be built to keep a parser busy for hours. */
const PARSING_MS = 60_000;
/** The rounds of one research find the same pages again and again. */
const REMEMBERED_PAGES = 50;
const REMEMBERED_MS = 600_000;

export type PageReader = (hit: Hit, signal: AbortSignal) => Promise<Digest>;

/** A page that cannot be used gives its reason. Only a cancellation rejects. */
export function pageReader(reach: Reach, allow: string[], state: string): PageReader {
  const recent = new Map<string, { digest: Digest; until: number }>();

  async function fetched(address: string, signal: AbortSignal): Promise<Arrival> {
    const call = { url: address, headers: { accept: ACCEPT } };
    const { url, status, headers, bytes } = await download(call, reach, signal);
    if (status !== 200) throw new Error(t`it answered ${status}`);
    const type = (headers.get('content-type') ?? '').split(';')[0]!.trim().toLowerCase();
    return { source: url.href, type, bytes, trust: trustIn(url, allow) };
  }

  function handed(source: string, text: string): Arrival {
    const url = new URL(source);
    refuseIfDenied(url, reach);
    const trust = url.protocol === 'mcp:' ? TRUST.tool : trustIn(url, allow);
    return { source, type: 'text/markdown', bytes: Buffer.from(text), trust };
  }

  return async ({ url, text }, signal) => {
    const known = recent.get(url);
    if (known && known.until > Date.now()) return known.digest;
    try {
      const arrival = text === undefined ? await fetched(url, signal) : handed(url, text);
      const digest = await inThread('digest', { ...arrival, state }, { signal, maxMs: PARSING_MS });
      if (text === undefined) recent.set(url, { digest, until: Date.now() + REMEMBERED_MS });
      if (recent.size > REMEMBERED_PAGES) recent.delete(recent.keys().next().value!);
      return digest;
    } catch (error) {
      signal.throwIfAborted();
      const reason = messageOf(error);
      return error instanceof Refused
        ? { passages: [], skipped: [], setAside: [{ source: url, reason }] }
        : { passages: [], skipped: [t`Skipped ${url}: ${reason}.`], setAside: [] };
    }
  };
}
