import { hostOf } from '../../models/network';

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
