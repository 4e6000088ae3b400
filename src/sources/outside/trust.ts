import { isOnSite } from './address';

/** From 0 to 1. Only the user's own words and files have 1. */
export const TRUST = {
  allowed: 0.9,
  official: 0.8,
  reference: 0.7,
  tool: 0.7,
  web: 0.5,
  forum: 0.3,
};

const OFFICIAL =
  /\.(gov|edu|int)$|\.(gov|edu|ac)\.(uk|cn|au|nz|in|sg|hk|tw|br|za)$|\.(go|ac)\.(jp|kr)$|\.europa\.eu$/;
const REFERENCES = ['wikipedia.org', 'arxiv.org'];
/** Anyone can post here, unreviewed. */
const FORUMS = [
  'reddit.com',
  'quora.com',
  'medium.com',
  'x.com',
  'facebook.com',
  'zhihu.com',
  'csdn.net',
];

export function trustIn(url: URL, allow: string[]): number {
  if (isOnSite(url, allow)) return TRUST.allowed;
  if (OFFICIAL.test(`.${url.hostname}`)) return TRUST.official;
  if (isOnSite(url, REFERENCES)) return TRUST.reference;
  return isOnSite(url, FORUMS) ? TRUST.forum : TRUST.web;
}
