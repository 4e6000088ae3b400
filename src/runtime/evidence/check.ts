import { t } from '@vscode/l10n';
import { posix, relative } from 'node:path';
import pMap from 'p-map';
import {
  claimKey,
  parseClaims,
  recordPathOf,
  type Claim,
  type ClaimSource,
} from '../../core/claim';
import { isOutside } from '../../core/evidence';
import {
  placeOf,
  placesOf,
  sharesSurroundings,
  successorOf,
  type Flat,
} from '../../core/freshness';
import { strayLinks, type Resting } from '../../core/links';
import { resolveIn, toPosix } from '../../sources/access';
import { isProse } from '../../text/blocks';
import { lineFinder, type Span } from '../../text/span';
import { statementsOf, type Statement } from '../../text/statements';
import { likeness } from '../../text/terms';
import type { Office } from '../office';
import type { Library } from './library';

/** A sentence this like a recorded claim is that claim, reworded. */
const REWORDED = 0.5;

export interface CheckedSource {
  recorded: ClaimSource;
  /** `moved` is as good as `fresh`, but links to it need mending. */
  state: 'fresh' | 'moved' | 'stale' | 'unchecked';
  /** Where the quote is now; for a stale one, what it seems to have become, if anything. */
  now: { path: string; line: number; endLine: number; text: string } | null;
}

export interface CheckedClaim extends Span {
  record: Claim;
  document: string;
  /** The name that its record is filed under, which lags behind a rename. */
  filedAs: string;
  line: number;
  /** The sentence as the document has it now. */
  words: string;
  state: 'fresh' | 'stale' | 'unchecked';
  /** Why it is stale or unchecked. */
  reason: string | null;
  sources: CheckedSource[];
  /** Whether it, a source or a link to one is not where the record says. */
  needsMending: boolean;
}

/** Fetches a page's present text. Without it, web sources are left unchecked. */
export type ReadPage = (url: string) => Promise<Flat | undefined>;

/** Holds the recorded claims of the documents under these paths, or of all, against their sources. */
export async function checkEvidence(
  { workspace }: Office,
  library: Library,
  paths: string[],
  readPage?: ReadPage,
): Promise<CheckedClaim[]> {
  // The real name differs from the given one behind a link, and where names ignore case.
  const prefixes = paths
    .flatMap((path) => [path, toPosix(relative(workspace.root, resolveIn(workspace.root, path)))])
    .map((path) => posix.join(path, './'));
  const isWanted = (document: string): boolean =>
    paths.length === 0 ||
    prefixes.some((prefix) => prefix === './' || `${document}/`.startsWith(prefix));
  const watched = await library.watched();

  async function checkDocument(filedAs: string): Promise<CheckedClaim[]> {
    if (!isWanted(filedAs) && workspace.has(filedAs)) return [];
    const claims = parseClaims(
      recordPathOf(filedAs),
      (await workspace.read(recordPathOf(filedAs))) ?? '',
    );
    const document = workspace.has(filedAs) ? filedAs : await newNameOf(claims, library);
    const text =
      document !== undefined && isWanted(document) ? await workspace.read(document) : null;
    if (text === null) return [];

    const lineAt = lineFinder(text);
    const checked: CheckedClaim[] = [];
    const statements = statementsOf(text, document!);
    for (const [record, { start, end, words }] of findClaims(claims, statements)) {
      const sources: CheckedSource[] = [];
      for (const source of record.sources) {
        sources.push(await checkSource(source, library, [document!, ...watched], readPage));
      }
      checked.push({
        record,
        document: document!,
        filedAs,
        start,
        end,
        line: lineAt(start),
        words,
        sources,
        needsMending: document !== filedAs || sources.some(({ state }) => state === 'moved'),
        ...stateOf(words === record.claim, sources),
      });
    }
    const page = { path: document!, filedAs, text, statements };
    for (const link of strayLinks(page, checked.map(restingOf))) {
      for (const { claim } of link.claims) claim.needsMending = true;
    }
    return checked.sort((a, b) => a.start - b.start);
  }
  return (await pMap(watched, checkDocument, { concurrency: 16 })).flat();
}

/** A link does not follow a stale source, since what that has become is a guess. */
export function restingOf(claim: CheckedClaim): Resting & { claim: CheckedClaim } {
  const sources = claim.sources.map(({ recorded, state, now }) => ({
    recorded,
    now: state === 'stale' ? null : (now ?? recorded),
  }));
  return { start: claim.start, end: claim.end, sources, claim };
}

/** Pairs each claim with its sentence, or with what that was reworded to. A deleted claim has none. */
export function findClaims(claims: Claim[], statements: Statement[]): [Claim, Statement][] {
  const byWords = new Map(statements.map((statement) => [claimKey(statement.words), statement]));
  const recorded = new Set(claims.map(({ claim }) => claimKey(claim)));
  const others = statements.filter(({ words }) => !recorded.has(claimKey(words)));
  return claims.flatMap((claim): [Claim, Statement][] => {
    const exact = byWords.get(claimKey(claim.claim));
    if (exact) return [[{ ...claim, claim: exact.words }, exact]];
    const [best] = others
      .map((statement) => ({ statement, score: scoreAs(claim, statement) }))
      .sort((a, b) => b.score - a.score);
    return best && best.score >= REWORDED ? [[claim, best.statement]] : [];
  });
}

/** In a short sentence, new figures can outweigh all the words that stayed. */
function scoreAs({ claim }: Claim, { words }: Statement): number {
  const outline = (text: string): string => text.replace(/\d+([.,]\d+)*/g, '0');
  return Math.max(likeness(words, claim), outline(words) === outline(claim) ? REWORDED : 0);
}

function stateOf(
  isAsRecorded: boolean,
  sources: CheckedSource[],
): Pick<CheckedClaim, 'state' | 'reason'> {
  if (!isAsRecorded) {
    return { state: 'unchecked', reason: t`It has been reworded since it was checked.` };
  }
  const stale = sources.find(({ state }) => state === 'stale');
  if (stale) {
    const { path } = stale.recorded;
    const reason = stale.now
      ? t`Its source in ${path} has changed.`
      : t`Its source in ${path} has gone.`;
    return { state: 'stale', reason };
  }
  const unread = sources.find(({ state }) => state === 'unchecked');
  return unread
    ? { state: 'unchecked', reason: t`${unread.recorded.path} was not read.` }
    : { state: 'fresh', reason: null };
}

/** The document that holds most of the claims, if one holds at least half. */
async function newNameOf(claims: Claim[], library: Library): Promise<string | undefined> {
  if (claims.length === 0) return undefined;
  const sources = new Set(claims.flatMap((claim) => claim.sources.map(({ path }) => path)));
  let best = { path: undefined as string | undefined, count: (claims.length - 1) / 2 };
  for (const path of (await library.files()).filter(
    (file) => isProse(file) && !sources.has(file),
  )) {
    const held = await library.claimKeys(path);
    const count = claims.filter(({ claim }) => held.has(claimKey(claim))).length;
    if (count > best.count) best = { path, count };
  }
  return best.path;
}

async function checkSource(
  recorded: ClaimSource,
  library: Library,
  documents: string[],
  readPage?: ReadPage,
): Promise<CheckedSource> {
  const { path, converted } = recorded;
  const flat = await (isOutside(path) ? readPage?.(path) : library.flat(path, converted));
  // A file that git ignores is missing from every other checkout.
  if (!flat && (isOutside(path) || recorded.quote === undefined)) {
    return { recorded, state: 'unchecked', now: null };
  }

  const found = (
    where: string,
    holder: Flat,
    { line, endLine }: { line: number; endLine: number },
  ): CheckedSource => ({
    recorded,
    state: where === path && (converted || line === recorded.line) ? 'fresh' : 'moved',
    now: {
      path: where,
      line,
      endLine,
      text: recorded.quote ?? holder.lines.slice(line - 1, endLine).join('\n'),
    },
  });
  const place = flat && placeOf(flat, recorded);
  if (place) return found(path, flat, place);

  // A copy elsewhere does not excuse a quote that was edited where it stood.
  const successor = flat && successorOf(flat, recorded);
  const isEdited =
    successor && likeness(successor.text, recorded.quote ?? successor.text) >= REWORDED;
  const extension = posix.extname(path);
  for (const other of isEdited || isOutside(path) ? [] : await library.files()) {
    if (other === path || documents.includes(other) || (converted && !other.endsWith(extension))) {
      continue;
    }
    // Lines of code such as imports recur with one neighbour in common, which is no sign of a move.
    const isLikely =
      !flat && (isProse(path) || converted || posix.basename(other) === posix.basename(path));
    const holder = await library.flat(other, converted);
    const vouched =
      holder &&
      placesOf(holder, recorded).find(
        ({ around }) => sharesSurroundings(around, recorded.around) >= (isLikely ? 1 : 2),
      );
    if (vouched) return found(other, holder, vouched);
  }
  return { recorded, state: 'stale', now: successor ? { path, ...successor } : null };
}
