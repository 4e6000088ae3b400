import type { Span } from '../text/span';
import { tracker } from '../text/track';
import type { Finding } from './finding';
import type { Ticket } from './ticket';

/**
 * Where findings lie in a later text of their file. A finding on the whole document, or on words
 * that have since changed, gives null.
 */
export function locate(
  { versions }: Pick<Ticket, 'versions'>,
  findings: Finding[],
  text: string,
): (Span | null)[] {
  return follow({ versions }, findings, text).map((span) =>
    span?.intact ? { start: span.start, end: span.end } : null,
  );
}

/** Like `locate`, but changed words give the span of what took their place. */
export function follow(
  { versions }: Pick<Ticket, 'versions'>,
  findings: Finding[],
  text: string,
): ((Span & { intact: boolean }) | null)[] {
  const trackers = new Map<string, ReturnType<typeof tracker>>();
  return findings.map(({ anchor, version }) => {
    if (!anchor) return null;
    if (!trackers.has(version)) trackers.set(version, tracker(versions[version]!, text));
    return trackers.get(version)!(anchor);
  });
}

/** Like `follow`, for a writer of one file. A finding on another file has no place in it. */
export function followIn(
  ticket: Pick<Ticket, 'versions'>,
  findings: Finding[],
  path: string,
  text: string,
): ReturnType<typeof follow> {
  const here = findings.map((each) => (each.path === path ? each : { ...each, anchor: null }));
  return follow(ticket, here, text);
}
