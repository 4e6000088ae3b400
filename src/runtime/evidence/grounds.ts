import { t } from '@vscode/l10n';
import { messageOf } from '../../core/errors';
import type { Passage, SearchResult } from '../../core/ports';
import { passagesOf } from '../../sources/passages';
import { listFiles } from '../../sources/walk';
import { isProse } from '../../text/blocks';
import { lineFinder, overlaps, spanOfLines, type Span } from '../../text/span';
import type { Office } from '../office';
import { checkEvidence, type CheckedClaim, type CheckedSource } from './check';
import { oncePerPath, openLibrary } from './library';

const LEADING_CITATIONS = /^(?:\s|\[\^[^\]\s]+\](?!:)|\(\[[^\]\n]*\]\([^\s)]*\)\))*/;

export type Ground = (passages: Passage[]) => Promise<SearchResult>;

/**
 * Puts a recorded sentence's sources, as they are now, in its place among the passages found.
 * Otherwise what an agent once wrote would be cited as a source, however stale it had become.
 * `named` is what the search is limited to.
 */
export function openGrounds(office: Office, named: string[]): Ground {
  const library = openLibrary(office);
  let watched: Promise<string[]> | undefined;
  let searchable: Promise<string[]> | undefined;

  const claimsOf = oncePerPath(async (path) => {
    const names = await (watched ??= library.watched());
    if (names.includes(path)) return checkEvidence(office, library, [path]);
    // A renamed document's record is under a name that is no file's. If damaged, it may be anyone's.
    const mayBeRenamed = isProse(path) && names.some((name) => !office.workspace.has(name));
    return mayBeRenamed ? checkEvidence(office, library, [path]).catch(() => []) : [];
  });

  const cutsOf = oncePerPath(async (path, converted) => {
    // A record may have come with a clone, so it cannot widen what a search may read.
    searchable ??= listFiles(office.workspace, named).then(({ files }) => files);
    const text = (await searchable).includes(path) && (await library.text(path, converted));
    return text ? passagesOf(path, text, { converted, paged: /\.pdf$/i.test(path) }) : [];
  });

  async function passagesAt({ recorded, now }: CheckedSource): Promise<Passage[]> {
    if (!now) return [];
    return (await cutsOf(now.path, recorded.converted)).filter(
      ({ line, text }) => line <= now.endLine && now.line < line + text.split('\n').length,
    );
  }

  /** Two documents may rest on each other, so the `trail` of those that led here ends the descent. */
  async function ground(passage: Passage, trail: string[], gaps: Set<string>): Promise<Passage[]> {
    const { path } = passage;
    if (passage.converted) return [passage];
    let claims: CheckedClaim[];
    try {
      claims = await claimsOf(path);
    } catch (error) {
      gaps.add(t`${path} could not be searched: ${messageOf(error)}`);
      return [];
    }
    if (claims.length === 0) return [passage];

    const text = (await library.text(path)) ?? '';
    const start = text.indexOf(passage.text, spanOfLines(text, passage.line, passage.line)?.start);
    if (start < 0) return [];
    const span = { start, end: start + passage.text.length };
    // A document that the user named is a source by their choice, for as long as it holds.
    const stands = named.includes(path) || trail.includes(path);
    const yielding = claims.filter(
      (claim) =>
        overlaps(claim, span) && (!stands || claim.sources.some(({ state }) => state === 'stale')),
    );
    if (yielding.length === 0) return [passage];
    const rest = remainder(passage, text, span, yielding);
    if (trail.includes(path)) return rest;

    const grounds: Passage[] = [];
    for (const source of yielding.flatMap((claim) => claim.sources)) {
      const found = await passagesAt(source);
      if (found.length === 0) {
        gaps.add(t`A claim in ${path} was left out, as its source could not be searched.`);
      }
      for (const each of found) grounds.push(...(await ground(each, [...trail, path], gaps)));
    }
    return [...grounds, ...rest];
  }

  return async (found) => {
    const gaps = new Set<string>();
    const passages = new Map<string, Passage>();
    for (const passage of found) {
      for (const each of await ground(passage, [], gaps)) {
        passages.set(`${each.path}:${each.line}\n${each.text}`, each);
      }
    }
    return { passages: [...passages.values()], skipped: [...gaps] };
  };
}

/** What is left of a passage around its claims, in pieces, so that no quote spans a gap. */
function remainder(passage: Passage, text: string, span: Span, claims: Span[]): Passage[] {
  const lineAt = lineFinder(text);
  return [...claims, { start: span.end }].flatMap(({ start: end }, index) => {
    const between = text.slice(claims[index - 1]?.end ?? span.start, end);
    const piece = between.replace(LEADING_CITATIONS, '');
    const line = lineAt(end - piece.length);
    return /[\p{L}\p{N}]/u.test(piece) ? { ...passage, line, text: piece.trimEnd() } : [];
  });
}
