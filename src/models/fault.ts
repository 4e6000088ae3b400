import { t } from '@vscode/l10n';
import * as z from 'zod';
import { messageOf } from '../core/errors';

export type FaultKind =
  /** May pass by itself. */
  | 'transient'
  /** The endpoint wants fewer requests. */
  | 'throttled'
  /** Nothing answers at the address. */
  | 'unreachable'
  /** The request has been changed to suit the endpoint, and can go again at once. */
  | 'adjusted'
  /** The prompt or its reply does not fit. */
  | 'overflow'
  /** The key, credit, model name or address is wrong. */
  | 'setup'
  /** This model will not answer this request, however often it is asked. */
  | 'declined';

interface Details {
  status?: number;
  /** The endpoint's own words, where a change to the request might answer them. */
  said?: string;
  retryAfter?: number;
  /** The context window, where the endpoint stated it. */
  window?: number;
}

/** Why one attempt failed. Its message is a full sentence that does not name the model. */
export class Fault extends Error {
  constructor(
    readonly kind: FaultKind,
    message: string,
    readonly details: Details = {},
  ) {
    super(message);
  }
}

const NO_CREDIT =
  /insufficient[_ ](quota|balance|credit)|credit[_ ]balance|(spend|usage)_limit_exceeded|arrearage|"code":"?1113\b/i;
const OVERFLOW =
  /context[_ ](length|size|window)|prompt is too long|prompt exceeds|input (length|token count)|maximum (model|prompt) length|request too large/i;
const WRONG_KEY = /api[_ ]key (is )?(not valid|invalid|expired)|(invalid|incorrect)[_ ]api[_ ]key/i;
const WRONG_MODEL =
  /model_not_found|(unknown|invalid|not a valid) model|model\b.{0,80}(not found|not exist)|no models loaded/i;
const FILTERED = /content_filter|moderation|data_inspection_failed|"code":"?1301\b/i;
// llama.cpp says this when parallel requests, each of which fits, fill the memory that they share.
const CROWDED = /context size has been exceeded/i;
const STATED_WINDOW =
  /(?:n_ctx\\?"?: ?|context (?:length|size|window) (?:is|of) (?:only )?|context size \(|tokens allowed \(|tokens > |input length should be \[1, ?)(\d{3,})/i;

/** Sorts an endpoint's error by what can be done about it. No two providers word theirs alike. */
export function faultOfReply(status: number | undefined, body: string, headers?: Headers): Fault {
  const said = explanationIn(body);
  const fault = (kind: FaultKind, what: string, details: Details = {}): Fault => {
    const quote = [status, said].filter(Boolean).join(': ');
    return new Fault(kind, `${what} (${quote})`, { status, ...details });
  };

  if (status === 402 || NO_CREDIT.test(body)) {
    return fault('setup', t`The account has no credit left. Add some, or choose another model.`);
  }
  if (status === 401 || WRONG_KEY.test(body)) {
    return fault('setup', t`The API key is missing or wrong. Set the right one.`);
  }
  if (CROWDED.test(body)) return fault('throttled', t`The server is full.`);
  if (status === 413 || OVERFLOW.test(body)) {
    const window = Number(STATED_WINDOW.exec(body)?.[1]) || undefined;
    return fault('overflow', t`The prompt does not fit the context window.`, { window });
  }
  const retryAfter = headers && retryAfterIn(headers);
  if (status === 429) return fault('throttled', t`The rate limit was reached.`, { retryAfter });
  if (status === undefined || status === 408 || status === 409 || status >= 500) {
    return fault('transient', t`The server failed.`, { said, retryAfter });
  }
  if (FILTERED.test(body)) return fault('declined', t`A content filter stopped the request.`);
  if (WRONG_MODEL.test(body)) return fault('setup', t`There is no such model. Check its name.`);
  if (status === 403) return fault('setup', t`The API key may not use this model.`);
  if (status === 404 || status === 405) {
    return fault('setup', t`Not found. Check the model name and the address, often ending in /v1.`);
  }
  return fault('declined', t`The request was refused.`, { said });
}

export async function faultOfResponse(response: Response): Promise<Fault> {
  return faultOfReply(response.status, await response.text().catch(() => ''), response.headers);
}

/** For an error that arrives inside a 200, where a numeric code may stand in for the status. */
export function faultOfEvent(error: unknown): Fault {
  const coded = z.object({ code: z.number().min(400).max(599) }).safeParse(error);
  return faultOfReply(coded.data?.code, JSON.stringify({ error }));
}

export function faultOfNetwork(error: unknown): Fault {
  if (error instanceof Fault) return error;
  let root = error;
  while (root instanceof Error && root.cause instanceof Error) root = root.cause;
  const code = z.object({ code: z.string() }).safeParse(root).data?.code ?? '';
  const said = messageOf(root) || code;
  if (/^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH)$/.test(code) || said === 'bad port') {
    return new Fault(
      'unreachable',
      t`Nothing answers there. Check the address, and that the server is running. (${said})`,
    );
  }
  if (/CERT|SSL|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    return new Fault(
      'setup',
      t`No secure connection could be made. Check the address, or name your certificates in NODE_EXTRA_CA_CERTS. (${said})`,
    );
  }
  return new Fault('transient', t`The connection failed. (${said})`);
}

const Explained = z.union([
  z.object({ error: z.object({ message: z.string() }) }).transform(({ error }) => error.message),
  z.object({ error: z.string() }).transform(({ error }) => error),
  z.object({ message: z.string() }).transform(({ message }) => message),
]);

function explanationIn(body: string): string {
  let said = body;
  try {
    // Gemini wraps its errors in an array.
    said = Explained.parse([JSON.parse(body)].flat()[0]);
  } catch {
    // A proxy's error page, or a shape not known here: its start is the best there is.
  }
  return said.replace(/\s+/g, ' ').trim().slice(0, 300);
}

/** In milliseconds. `Retry-After` holds seconds or a date. */
export function retryAfterIn(headers: Pick<Headers, 'get'>): number | undefined {
  const precise = Number(headers.get('retry-after-ms'));
  if (precise > 0) return precise;
  const value = headers.get('retry-after');
  if (!value) return undefined;
  const wait = /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}
