import { footnoteDefinitions, footnoteReferences, matches, withoutCode } from '../text/markup';
import { contains, firstIndex, slice, type Span, type Splice } from '../text/span';
import type { Statement } from '../text/statements';
import { isOutside, stated } from './evidence';
import { linkTo } from './footnotes';

// Points the citations in a document at the places that its claims rest on.

const LINK = /\[((?:\\.|[^\]\\\n]){1,1000})\]\([^\s)]{0,2000}\)/g;
const LABEL = /^(.*?)(?:, lines? (\d+)(?:–(\d+))?|, page (\d+))?$/;

interface Lines {
  path: string;
  line: number;
  endLine: number;
  converted?: boolean;
}

/** A sentence, with where each of its sources was recorded, and where it is now if it still holds. */
export interface Resting extends Span {
  sources: { recorded: Lines; now: Lines | null }[];
}

interface Link extends Span, Lines {
  page: number | null;
  converted: boolean;
}

interface Document {
  path: string;
  /** The path that its links may still lead from. */
  filedAs: string;
  text: string;
  statements: Statement[];
}

/** The links that lead astray, each with its new text and the claims that cite it. */
export function strayLinks<T extends Resting>(
  document: Document,
  claims: T[],
): (Splice & { claims: T[] })[] {
  const sources = claims.flatMap((claim) => claim.sources);
  const links = linksIn(document, new Set(sources.map(({ recorded }) => recorded.path)));
  const citing = citersIn(document, claims);
  const citers = new Map(links.map((link) => [link, citing(link)]));

  return links.flatMap((link) => {
    const own = citers.get(link)!;
    const places = own.flatMap((claim) => {
      const others = links.filter((other) => other !== link && citers.get(other)!.includes(claim));
      return sourcesBehind(link, others, claim);
    });
    // A sentence that is no longer watched may share its source with one that is.
    const behind = own.length > 0 ? places : sources.filter(({ recorded }) => isAt(link, recorded));
    const place = placeFor(
      link,
      behind.flatMap(({ now }) => now ?? []),
    );
    const text = written(
      { ...link, path: place.path, line: place.line, endLine: place.endLine },
      document.path,
    );
    const { start, end } = link;
    return text === slice(document.text, link) ? [] : { start, end, text, claims: own };
  });
}

/** The links that Bureau wrote, which are known by a label that names the place. */
function linksIn({ path: from, filedAs, text }: Document, sources: Set<string>): Link[] {
  return matches(withoutCode(text), LINK).flatMap(({ start, end, value }) => {
    const [, path = '', line, endLine = line, page] =
      LABEL.exec(value.replace(/\\(.)/g, '$1')) ?? [];
    const link = {
      start,
      end,
      path,
      line: Number(line ?? 0),
      endLine: Number(endLine ?? 0),
      page: page ? Number(page) : null,
      converted: !line,
    };
    const found = slice(text, link);
    const isOurs = [from, filedAs].some((name) => written(link, name) === found);
    // The document may have been moved more than once.
    const unrooted = (each: string): string => each.replace(/\]\((?:[^/:]*\/)*/, '](');
    const wasOurs = sources.has(path) && unrooted(found) === unrooted(written(link, from));
    return !isOutside(path) && (isOurs || wasOurs) && (line || page || sources.has(path))
      ? link
      : [];
  });
}

function written({ path, line, endLine, page, converted }: Link, from: string): string {
  return linkTo({ ...stated(''), id: 0, path, startLine: line, endLine, page, converted }, from);
}

/** A link in a footnote is cited wherever that is referred to. A citation follows its sentence. */
function citersIn<T extends Span>(
  { text, statements }: Document,
  claims: T[],
): (link: Link) => T[] {
  const [notes, references] = [footnoteDefinitions(text), footnoteReferences(text)];
  return (link) => {
    const note = notes.find((candidate) => contains(candidate, link));
    const marks: Span[] = note ? references.filter(({ value }) => value === note.value) : [link];
    const starts = marks.map(
      (mark) => statements[firstIndex(statements, ({ start }) => start >= mark.start) - 1]?.start,
    );
    return claims.filter(({ start }) => starts.includes(start));
  };
}

/** Which of a claim's sources a link stands for, given the claim's other links. */
function sourcesBehind(link: Link, others: Link[], { sources }: Resting): Resting['sources'] {
  const exact = sources.filter(({ recorded }) => isAt(link, recorded));
  if (exact.length > 0) return exact;
  const spare = sources.filter(
    ({ recorded }) =>
      !others.some((other) => isAt(other, recorded) || gap(other, recorded) < gap(link, recorded)),
  );
  const nearest = Math.min(...spare.map(({ recorded }) => gap(link, recorded)));
  if (nearest < Infinity) return spare.filter(({ recorded }) => gap(link, recorded) === nearest);
  // The claim has come to rest on another file. That is plain only if it has one link.
  return others.length === 0 && sources.length === 1 && !link.converted
    ? sources.filter(({ recorded }) => !isOutside(recorded.path) && !recorded.converted)
    : [];
}

/** A link that takes in all its sources stays as it is. Any other is made to span them. */
function placeFor(link: Link, places: Lines[]): Lines {
  const { path } = places.find((place) => place.path === link.path) ?? places[0] ?? link;
  const here = places.filter((place) => place.path === path);
  const line = Math.min(...here.map((place) => place.line));
  const endLine = Math.max(...here.map((place) => place.endLine));
  const holds = path === link.path && link.line <= line && endLine <= link.endLine;
  return holds ? link : { path, line, endLine };
}

function isAt(link: Link, { path, line, endLine }: Lines): boolean {
  return link.path === path && (link.converted || (link.line === line && link.endLine === endLine));
}

/** How many lines lie between two places. */
function gap(a: Lines, b: Lines): number {
  return a.path === b.path ? Math.max(0, a.line - b.endLine, b.line - a.endLine) : Infinity;
}
