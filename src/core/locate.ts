import { slice, type Span } from '../text/span';
import { tracker } from '../text/track';
import type { Finding } from './finding';
import { hunksOf } from './proposal';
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

/** Like `locate`, but a finding on code outlasts the change that another's fix made to its lines. */
export function locateStanding(ticket: Ticket, findings: Finding[], text: string): (Span | null)[] {
  const landed = hunksOf(ticket.change ? ticket.proposal : []).flatMap((hunk) =>
    hunk.status === 'accepted' && hunk.landed?.text.trim()
      ? { path: hunk.path, fix: hunk.landed.text }
      : [],
  );
  return follow(ticket, findings, text).map((span, index) => {
    if (!span) return null;
    const words = slice(text, span);
    const isByFix = landed.some(
      ({ path, fix }) =>
        path === findings[index]!.path && words && (fix.includes(words) || words.includes(fix)),
    );
    return span.intact || isByFix ? { start: span.start, end: span.end } : null;
  });
}
