import type { Dispatcher, EnvHttpProxyAgent } from 'undici';

export type Fetch = (url: string, init?: RequestInit) => Promise<Response>;

/** A server, and the means to reach it. */
export interface Endpoint {
  /** The base URL, with no final slash. */
  url: string;
  /** Read for each request, so that a corrected key works at once. */
  key(): Promise<string | undefined>;
  fetch: Fetch;
}

const PRIVATE_ADDRESS = /^(127\.\d+|10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01])|0\.0)\.\d+\.\d+$/;
const PRIVATE_NAME = /^([^.]+|.+\.(local|localhost|internal|lan))$/;

/** Whether an address is on this machine or its own network. */
export function isLocal(url: string): boolean {
  const { hostname } = new URL(url);
  return PRIVATE_ADDRESS.test(hostname) || PRIVATE_NAME.test(hostname);
}

/**
 * A fetch that follows the proxy variables in `env` and has no time limit of its own. Node's ignores
 * the variables, and gives up after five silent minutes, which a local model can need for a prompt.
 */
export function patientFetch(env: NodeJS.ProcessEnv): Fetch {
  let dispatcher: Dispatcher | undefined;
  return async (url, init) => {
    const { EnvHttpProxyAgent, fetch } = await import('undici');
    dispatcher ??= new EnvHttpProxyAgent({
      ...proxyOptions(env),
      headersTimeout: 0,
      bodyTimeout: 0,
    });
    return await fetch(url, { ...(init as object), dispatcher });
  };
}

/** The proxy variables in `env`, as undici takes them. */
export function proxyOptions(env: NodeJS.ProcessEnv): EnvHttpProxyAgent.Options {
  return {
    httpProxy: withScheme(env.http_proxy ?? env.HTTP_PROXY),
    httpsProxy: withScheme(env.https_proxy ?? env.HTTPS_PROXY),
    noProxy: env.no_proxy ?? env.NO_PROXY ?? '',
    proxyTunnel: false,
  };
}

function withScheme(proxy = ''): string {
  return proxy === '' || proxy.includes('://') ? proxy : `http://${proxy}`;
}

/** Sends JSON, or with no body asks for it. The endpoint's key is the only credential it carries. */
export async function request(
  endpoint: Endpoint,
  url: string,
  signal: AbortSignal | null | undefined,
  body?: string,
): Promise<Response> {
  const key = await endpoint.key();
  const headers = {
    'content-type': 'application/json',
    ...(key && { authorization: `Bearer ${key}` }),
  };
  return endpoint.fetch(url, { method: body ? 'POST' : 'GET', headers, body, signal });
}

/** Where a local server keeps its own API, beside the compatible one. */
export function rootOf(endpoint: Endpoint): string {
  return endpoint.url.replace(/\/v1$/, '');
}
