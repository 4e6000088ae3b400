import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import { t } from '@vscode/l10n';
import { messageOf } from '../../core/errors';
import { hostOf, isLocal, proxyOptions } from '../../models/network';
import { isNamed, isOnSite } from './address';

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const USER_AGENT = 'Bureau/1 (research assistant for VS Code; run by its user)';

/** What may be reached, how, and within which bounds. */
export interface Reach {
  hosts: string[];
  deny: string[];
  env: NodeJS.ProcessEnv;
  maxBytes: number;
  /** For the whole download, redirects included. */
  maxMs: number;
  resolve?: (host: string) => Promise<LookupAddress[]>;
}

export interface Call {
  url: string;
  headers?: Record<string, string>;
  body?: string;
}

export interface Reply {
  /** Where the redirects ended. */
  url: URL;
  status: number;
  headers: { get(name: string): string | null };
  bytes: Buffer;
}

/** A URL that is not fetched as a matter of policy. Its message is a clause that says why. */
export class Refused extends Error {}

export function refuseIfDenied(url: URL, { deny }: Reach): void {
  if (isOnSite(url, deny)) throw new Refused(t`${url.hostname} is on the deny list`);
}

/** Resolves whatever the status is. Rejects with a clause that says why there was no reply. */
export async function download(call: Call, reach: Reach, signal: AbortSignal): Promise<Reply> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), reach.maxMs);
  try {
    return await follow(call, reach, AbortSignal.any([signal, deadline.signal]));
  } catch (error) {
    signal.throwIfAborted();
    const options = { cause: error };
    if (deadline.signal.aborted) throw new Error(t`it took over ${reach.maxMs / 1000} s`, options);
    if (!(error instanceof TypeError)) throw error;
    const cause = error.cause as NodeJS.ErrnoException | undefined;
    // Without a cause the request was malformed, and the message could quote a key.
    const detail = cause ? cause.code || messageOf(cause) : t`a malformed request`;
    throw new Error(t`the connection failed (${detail})`, options);
  } finally {
    clearTimeout(timer);
  }
}

async function follow(first: Call, reach: Reach, signal: AbortSignal): Promise<Reply> {
  let call = first;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const reply = await exchange(call, reach, signal);
    const location = REDIRECTS.includes(reply.status) && reply.headers.get('location');
    if (!location) return reply;
    const next = URL.parse(location, reply.url.href);
    // A key is for its own origin alone.
    call = { ...(next?.origin === reply.url.origin && call), url: next?.href ?? location };
  }
  throw new Error(t`it redirects more than ${MAX_REDIRECTS} times`);
}

async function exchange(call: Call, reach: Reach, signal: AbortSignal): Promise<Reply> {
  const url = URL.parse(call.url);
  if (!url || !/^https?:$/.test(url.protocol)) throw new Refused(t`it is not a web address`);
  if (url.username || url.password) throw new Refused(t`its address holds a password`);
  refuseIfDenied(url, reach);
  url.hash = '';

  const { EnvHttpProxyAgent, fetch } = await import('undici');
  const dispatcher = new EnvHttpProxyAgent({
    ...proxyOptions(reach.env),
    connect: { lookup: pinnedTo(await checkedAddresses(url, reach, signal)) },
  });
  try {
    const { status, headers, body } = await fetch(url, {
      method: call.body ? 'POST' : 'GET',
      headers: { 'user-agent': USER_AGENT, ...call.headers },
      body: call.body,
      redirect: 'manual',
      dispatcher,
      signal,
    });
    return { url, status, headers, bytes: await collect(body ?? [], reach.maxBytes) };
  } finally {
    await dispatcher.destroy();
  }
}

/**
 * A search result or a redirect is chosen by a stranger, and must not turn Bureau on the user's own
 * network. A name that has no address here passes, since behind a proxy only the proxy may know it.
 */
async function checkedAddresses(
  url: URL,
  reach: Reach,
  signal: AbortSignal,
): Promise<LookupAddress[]> {
  const { resolve = (host) => lookup(host, { all: true }) } = reach;
  const check = (found: LookupAddress[]): LookupAddress[] => {
    const addresses = found.map(({ address }) => address);
    if (isNamed(url, reach.hosts) || !isLocal(url.href, addresses)) return found;
    throw new Refused(t`${url.host} is a private address that you have not named`);
  };
  check([]);
  signal.throwIfAborted();
  // A lookup cannot be cancelled, only left behind.
  const found = await new Promise<LookupAddress[]>((settle) => {
    signal.addEventListener('abort', () => settle([]), { once: true });
    resolve(hostOf(url)).then(settle, () => settle([]));
  });
  return check(found);
}

/** Connects to the addresses that were checked. A second lookup could be given other ones. */
function pinnedTo(addresses: LookupAddress[]): LookupFunction {
  const [first] = addresses;
  return (host, { all }, callback) => {
    if (!first) callback(new Error(t`${host} has no address`), '');
    else if (all) callback(null, addresses);
    else callback(null, first.address, first.family);
  };
}

/** Counts bytes after decompression, which no header can understate. */
async function collect(body: AsyncIterable<Uint8Array> | [], maxBytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > maxBytes) throw new Error(t`it is over the limit of ${maxBytes / 1e6} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
