import { setTimeout } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import PQueue from 'p-queue';
import * as z from 'zod';
import { BureauError, messageOf } from '../../core/errors';
import { retryAfterIn } from '../../models/fault';
import { download, type Reach, type Reply } from './download';
import { RESULTS, SERVICES, type Hit, type Service, type ServiceId } from './services';
import type { OutsideSettings } from './settings';

const ATTEMPTS = 3;
const PASSING = [429, 502, 503, 504];
/** A service that asks for a longer pause fails instead, and the research goes on without it. */
const MAX_WAIT_MS = 15_000;

interface Line {
  queue: PQueue;
  /** When the next request may start. */
  opensAt: number;
}

/** By address. A rate rule binds the whole process, however many tickets search. */
const lines = new Map<string, Line>();

const Complaint = z.union([
  z.object({ detail: z.object({ error: z.string() }) }).transform(({ detail }) => detail.error),
  z.object({ error: z.object({ detail: z.string() }) }).transform(({ error }) => error.detail),
]);

/** Sends a query to a service, within its rate rule. Rejects with a `setup` error. */
export async function ask(
  id: ServiceId,
  query: string,
  settings: OutsideSettings,
  reach: Reach,
  signal: AbortSignal,
): Promise<Hit[]> {
  const service = SERVICES[id];
  const address = (settings.addresses[id] ?? service.address(query, settings))?.replace(/\/+$/, '');
  const key = service.needsKey ? (await settings.key?.(id))?.trim() : '';
  if (!address) {
    throw new BureauError('setup', t`${service.name} is on, but has no address. Set one.`);
  }
  if (service.needsKey && !key) {
    throw new BureauError('setup', t`${service.name} is on, but has no key. Set one.`);
  }

  // The user chose this address, so it may be a private one.
  const open = { ...reach, hosts: [new URL(address).host], deny: [] };
  const send = (): Promise<Reply> =>
    download(service.call(address, query, key ?? ''), open, signal);
  try {
    const reply = await paced(lineTo(address, service), service, send, signal);
    if (reply.status !== 200) throw new Error(faultOf(service, reply));
    return (await service.hits(reply.bytes.toString(), address)).slice(0, RESULTS);
  } catch (error) {
    signal.throwIfAborted();
    const isGarbled = error instanceof SyntaxError || error instanceof z.ZodError;
    const cause = isGarbled
      ? t`its reply is no list of results. Check the address`
      : messageOf(error);
    const told = (key ? cause.replaceAll(key, '[key]') : cause).slice(0, 300).replace(/\.$/, '');
    throw new BureauError(
      'setup',
      t`${service.name} at ${address} could not be searched: ${told}.`,
    );
  }
}

function lineTo(address: string, { pace }: Service): Line {
  const line = lines.get(address) ?? {
    queue: new PQueue({ concurrency: pace.concurrency }),
    opensAt: 0,
  };
  lines.set(address, line);
  return line;
}

function paced(
  line: Line,
  { pace }: Service,
  send: () => Promise<Reply>,
  signal: AbortSignal,
): Promise<Reply> {
  async function attempts(): Promise<Reply> {
    for (let attempt = 1; ; attempt++) {
      for (let wait; (wait = line.opensAt - Date.now()) > 0;) {
        if (wait > MAX_WAIT_MS) {
          throw new Error(t`it asks for a pause of ${Math.ceil(wait / 1000)} s`);
        }
        await setTimeout(wait, undefined, { signal });
      }
      line.opensAt = Date.now() + pace.ms;
      const reply = await send();
      if (!PASSING.includes(reply.status)) return reply;
      line.opensAt = Math.max(line.opensAt, Date.now() + (retryAfterIn(reply.headers) ?? 0));
      if (attempt === ATTEMPTS) return reply;
    }
  }
  return line.queue.add(attempts, { signal });
}

function faultOf(service: Service, { status, bytes }: Reply): string {
  const particular = service.faults?.[status];
  if (particular) return `${status}, ${particular}`;
  if (status === 429) return t`429, too many requests. Try again later`;
  if (service.needsKey && [401, 403].includes(status)) return t`${status}, it refused the key`;
  const complaint = complaintIn(bytes.toString());
  return complaint ? t`it answered ${status}, ${complaint}` : t`it answered ${status}`;
}

function complaintIn(body: string): string | undefined {
  try {
    return Complaint.parse(JSON.parse(body));
  } catch {
    return /<summary>([^<]+)/.exec(body)?.[1];
  }
}
