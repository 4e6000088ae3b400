import ipaddr from 'ipaddr.js';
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

const PRIVATE_NAME = /^[^.]+$|\.(local|localhost|localdomain|internal|lan|home\.arpa)$/;
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const THIS_MACHINE = 'localhost,127.0.0.1,0.0.0.0,[::1]';

/** The host as a resolver takes it. The URL parser has already spelled any IP address one way. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.$/g, '');
}

/** Whether a URL's name, or any address that the name has, is not on the public internet. */
export function isLocal(url: string, addresses: string[] = []): boolean {
  const host = hostOf(new URL(url));
  if (ipaddr.isValid(host)) return !isPublicAddress(host);
  return PRIVATE_NAME.test(host) || !addresses.every(isPublicAddress);
}

function isPublicAddress(address: string): boolean {
  // An IPv4 address in IPv6 form is judged as itself.
  const parsed = ipaddr.process(address);
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6));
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
  const exempt = env.no_proxy ?? env.NO_PROXY ?? '';
  return {
    httpProxy: withScheme(env.http_proxy ?? env.HTTP_PROXY),
    httpsProxy: withScheme(env.https_proxy ?? env.HTTPS_PROXY),
    // What is meant for a server on this machine must not leave it.
    noProxy: exempt === '*' ? exempt : `${exempt},${THIS_MACHINE}`,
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
