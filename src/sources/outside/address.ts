import ipaddr from 'ipaddr.js';

// Which addresses may be fetched. A search result or a redirect is chosen by a stranger, and must
// not turn Bureau on the user's own machine or network.

const PRIVATE_NAME = /^[^.]+$|\.(local|localhost|localdomain|internal|lan|home\.arpa)$/;
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

/** The host as a resolver takes it. The URL parser has already spelled any IP address one way. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.$/g, '');
}

export function isPublicAddress(address: string): boolean {
  // An IPv4 address in IPv6 form is judged as itself.
  const parsed = ipaddr.process(address);
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6));
}

/** Whether a URL's name, or any address that the name has, is not on the public internet. */
export function isPrivate(url: URL, addresses: string[]): boolean {
  const host = hostOf(url);
  if (ipaddr.isValid(host)) return !isPublicAddress(host);
  return PRIVATE_NAME.test(host) || !addresses.every(isPublicAddress);
}

/** Whether the user named this very host. One named with a port stands for that port alone. */
export function isNamed(url: URL, hosts: string[]): boolean {
  const port = url.port || (url.protocol === 'https:' ? '443' : '80');
  const spellings = [url.hostname, `${url.hostname}:${port}`];
  return hosts.some((host) => spellings.includes(host.toLowerCase()));
}

/** Whether a URL is on one of the sites, or a subdomain. A site may be written as a URL. */
export function isOnSite(url: URL, sites: string[]): boolean {
  return sites.some((site) => {
    const parsed = URL.parse(`http://${site.replace(/^(\w+:\/\/)?(\*?\.)?/, '')}`);
    return parsed !== null && `.${hostOf(url)}`.endsWith(`.${hostOf(parsed)}`);
  });
}
