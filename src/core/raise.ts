import { hashOf } from '../text/hash';
import { fold } from '../text/quote';
import { overlaps, slice, touches, wholeLines, type Span } from '../text/span';
import { likeness } from '../text/terms';
import { isOnOwnText } from './course';
import type { Event } from './event';
import { Level, ProseDimension, wordsOf, type Finding, type Remark } from './finding';
import { locate } from './locate';
import { draftOf, hunksOf, type Hunk } from './proposal';
import { openFindings, type Ticket } from './ticket';

/** How far a finding's fingerprint looks to each side of its words. */
const SURROUNDINGS = 24;
/** Two reviewers whose messages on one place are this alike have found one fault. The graver stands. */
const SAME_FAULT = 0.35;

/** Identifies a finding by its words and those around them, so that it survives moving. */
export function fingerprint(remark: Remark, text: string): string {
  const { path, anchor, dimension } = remark;
  if (!anchor) return hashOf(`${path}\n${dimension}\n${withoutFigures(remark)}`);
  // Two reviews seldom agree on where a fault of several lines ends.
  const words = anchor.quote.split('\n')[0]!;
  const line = wholeLines(text, { start: anchor.start, end: anchor.start });
  const start = Math.max(line.start, anchor.start - SURROUNDINGS);
  const end = Math.min(line.end, anchor.start + words.length + SURROUNDINGS);
  return hashOf(
    [path, words, slice(text, { start, end })].map((part) => fold(part).trim()).join('\n'),
  );
}

function withoutFigures(remark: Remark): string {
  return wordsOf(remark).replace(/[\d,]+/g, '');
}

/** Turns remarks on the current drafts into findings, less those already made or dismissed. */
export function raise(ticket: Ticket, remarks: Remark[]): Event[] {
  const findings: Finding[] = [];
  const versions: Ticket['versions'] = {};
  const bySeverity = (a: Remark, b: Remark): number =>
    Level.options.indexOf(a.level) - Level.options.indexOf(b.level);

  for (const path of new Set(remarks.map((remark) => remark.path))) {
    const file = ticket.proposal.find((candidate) => candidate.path === path);
    const draft = file ? draftOf(file) : '';
    const version = hashOf(draft);
    const standing = ticket.findings.filter(
      (finding) => finding.path === path && finding.state !== 'closed',
    );
    const places = locate(ticket, standing, draft);
    const made: Remark[] = standing.flatMap((finding, index) => {
      const place = places[index];
      if (!finding.anchor) return finding;
      return place ? { ...finding, anchor: { ...finding.anchor, ...place } } : [];
    });

    for (const remark of remarks.filter((candidate) => candidate.path === path).sort(bySeverity)) {
      const isNew = remark.author === 'user' || !made.some((other) => repeats(remark, other));
      if (!isNew || ticket.dismissed.includes(fingerprint(remark, draft))) continue;
      made.push(remark);
      findings.push({ ...remark, id: 0, version, state: 'open', verification: null });
      if (!(version in ticket.versions)) versions[version] = draft;
    }
  }

  const inOrder = findings
    .sort(
      (a, b) =>
        a.path.localeCompare(b.path, 'en') || (a.anchor?.start ?? -1) - (b.anchor?.start ?? -1),
    )
    .map((finding, index) => ({ ...finding, id: ticket.findings.length + index + 1 }));
  return inOrder.length > 0 ? [{ type: 'raised', findings: inOrder, versions }] : [];
}

function repeats(a: Remark, b: Remark): boolean {
  // Two roles that want different things of the same words go to arbitration.
  const areRivals =
    a.author !== b.author &&
    a.level === 'must' &&
    b.level === 'must' &&
    a.fix !== null &&
    b.fix !== null &&
    a.fix !== b.fix;
  if (areRivals && ProseDimension.safeParse(a.dimension).success) return false;
  const isTogether = a.anchor && b.anchor ? overlaps(a.anchor, b.anchor) : !a.anchor && !b.anchor;
  if (a.author !== b.author && isTogether && likeness(wordsOf(a), wordsOf(b)) >= SAME_FAULT) {
    return true;
  }
  if (a.dimension !== b.dimension) return false;
  if (!a.anchor || !b.anchor) return withoutFigures(a) === withoutFigures(b);
  const isSamePlace = a.anchor.start === b.anchor.start && a.anchor.end === b.anchor.end;
  const isSameFix = a.fix !== null && b.fix !== null && overlaps(a.anchor, b.anchor);
  const isSameHand = a.author === b.author || [a, b].some(({ author }) => author === 'checks');
  return (
    isSameHand &&
    (isSameFix || (isSamePlace && (a.anchor.quote.length < 80 || wordsOf(a) === wordsOf(b))))
  );
}

/** Raises remarks that go straight to the writer. */
export function raiseForWriter(ticket: Ticket, remarks: Remark[]): Event[] {
  return raise(ticket, remarks).flatMap((event) =>
    event.type === 'raised' ? [event, ...mark(event.findings, 'sent')] : event,
  );
}

/**
 * The findings that accepting these hunks mends. They are placed in the file's live text, and
 * `accepting` has those of other files too.
 */
export function mendedBy(
  ticket: Ticket,
  path: string,
  live: string,
  placed: { hunk: Hunk; current: Span }[],
  accepting: Set<number>,
): Finding[] {
  const open = openFindings(ticket);
  const here = open.filter(
    (finding) => finding.path === path && !ticket.change && isOnOwnText(ticket, finding),
  );
  const places = locate(ticket, here, live);
  return open.filter((finding) => {
    // A fault in prose goes with its words. One in code may span lines that change for another.
    const place = places[here.indexOf(finding)];
    return placed.some(({ hunk, current }) => {
      const isAnswer = hunk.findings.includes(finding.id);
      if (place) return isAnswer ? touches(current, place) : overlaps(current, place);
      if (!isAnswer || hunk.step === null) return isAnswer;
      return (
        isOnOwnText(ticket, finding) &&
        fixOf(ticket, finding, hunk).every(
          ({ id, status }) => status === 'accepted' || accepting.has(id),
        )
      );
    });
  });
}

/** The hunks that were written together for a finding. With one of them left out, it is not mended. */
function fixOf({ proposal, steps }: Ticket, finding: Finding, hunk: Hunk): Hunk[] {
  const visitOf = ({ step }: Hunk): number | undefined =>
    steps.find(({ id }) => id === step)?.visit;
  return hunksOf(proposal).filter(
    (other) => other.findings.includes(finding.id) && visitOf(other) === visitOf(hunk),
  );
}

/** What the writer was sent, and left as it was, stands again. */
export function reopenUnanswered({ findings }: Ticket): Event[] {
  return mark(
    findings.filter(({ state }) => state === 'sent'),
    'open',
  );
}

export function mark(findings: Finding[], state: Finding['state']): Event[] {
  return findings.length > 0
    ? [{ type: 'marked', findings: findings.map(({ id }) => id), state }]
    : [];
}
