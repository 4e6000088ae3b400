import type { Excerpt } from '../../core/ports';
import { seemsToDefine, type Definition } from '../../text/code/outline';
import { excerptOf, LINES_AROUND_USE, type Source } from './excerpts';
import type { Match } from './grep';
import { MODULAR, sharedPart, tieOf, TIES, type Mention } from './imports';

// Of all the places that hold a name, chooses those that are about the same thing.

/** A file or symbol to find. */
export interface Query {
  name: string;
  /** What is of use: where it is defined, the callers of a definition in `from`, or both. */
  wants: 'definition' | 'uses' | 'both';
  /** The file that speaks of it. */
  from?: Source;
  /** The index of the line that does. */
  at?: number;
}

interface Place {
  source: Source;
  at: number;
  rank: number;
}

const MAX_DEFINITIONS = 3;
const MAX_USES = 3;
const MAX_FILES = 8;

const TEST = /(^|[/._-])(tests?|specs?|examples?)[/._-]/i;
const IMPORT = /^\s*((import|from|use|using)\s|export\s*[{*]|[\w$]+,$)/;
const COMMENT = /^\s*(\/[/*]|[#*])/;
const STRING_OR_COMMENT = /"(?:\\.|[^"\\{])*"|'(?:\\.|[^'\\{])*'|\s(?:\/\/|# ).*/g;

/** `Cart.total()` and `Cart::total` are both declared as `total`. */
export function symbolIn(name: string): string | undefined {
  return /([\p{L}_$][\p{L}\p{N}_$]*)!?\s*(\(.*)?$/u.exec(name.slice(0, 200).trim())?.[1];
}

/** Matches the symbol. For a member it captures the name before the dot, which may be empty. */
function patternOf(symbol: string): RegExp {
  const word = symbol.replaceAll('$', '\\$');
  return new RegExp(`(?<![\\w$])(?:([\\w$]*)(?:\\.|::))?${word}(?![\\w$])`);
}

function isUse(line: string, pattern: RegExp): boolean {
  return (
    pattern.test(line) &&
    !IMPORT.test(line) &&
    !COMMENT.test(line) &&
    pattern.test(line.replace(STRING_OR_COMMENT, ' '))
  );
}

function mentionIn({ path, imports }: Source, lines: string[], symbol: string): Mention {
  const pattern = patternOf(symbol);
  const uses = lines.filter((line) => isUse(line, pattern));
  const names = [...new Set(uses.map((line) => pattern.exec(line)![1] ?? symbol))];
  const isBare = names.length === 1 && names[0] === symbol;
  return { path, imports, names: names.length > 0 ? names : [symbol], isBare };
}

/** Ranks a definition in a file as what a query means. With 0 it cannot be. */
type Ranker = (path: string, isTopLevel?: boolean) => number;

function rankerOf({ name, wants, from, at }: Query, symbol: string): Ranker {
  if (!from) return () => TIES.distant;
  const code = at === undefined ? from.lines : from.lines.slice(at, at + 1);
  const mention = mentionIn(from, patternOf(symbol).exec(name)?.[1] ? [name] : code, symbol);
  // A model may ask for a name just because the file fails to import it.
  mention.isBare &&= wants === 'definition';
  const isMember = MODULAR.test(from.path) && !mention.names.includes(symbol);
  return (path, isTopLevel) => {
    const tie = tieOf(mention, path);
    // `list.some()` does not call a function named `some` in a file that is not imported.
    if (isMember && isTopLevel && tie < TIES.imported) return TIES.none;
    // What a test or an example defines is for itself and the tests beside it.
    const isPrivate = TEST.test(path) && tie < (TEST.test(from.path) ? TIES.folder : TIES.named);
    if (!isPrivate) return tie;
    return wants === 'definition' || isMember ? TIES.none : tie / 10;
  };
}

function best<T extends { rank: number }>(items: T[], most: number): T[] {
  return items
    .filter(({ rank }) => rank > 0)
    .sort((a, b) => b.rank - a.rank)
    .slice(0, most);
}

/** The few files worth reading for a symbol. */
export function pathsFor(query: Query, symbol: string, matches: Match[]): string[] {
  const pattern = patternOf(symbol);
  const own = matches.filter(({ text }) => pattern.test(text));
  const pathsWhere = (passes: (text: string) => boolean): Set<string> =>
    new Set(own.filter(({ text }) => passes(text)).map(({ path }) => path));
  function top(paths: Set<string>, rankOf: (path: string) => number): string[] {
    const ranked = [...paths].map((path) => ({ path, rank: rankOf(path) }));
    return best(ranked, MAX_FILES).map(({ path }) => path);
  }

  const defining = pathsWhere((text) => query.wants !== 'uses' && seemsToDefine(text, symbol));
  const using = pathsWhere((text) => query.wants !== 'definition' && isUse(text, pattern));
  const importing = pathsWhere((text) => IMPORT.test(text));
  const rankAsCaller = (path: string): number =>
    (TEST.test(path) ? 1 : 3) +
    Number(importing.has(path)) +
    sharedPart(query.from?.path ?? '', path);
  return [...top(defining, rankerOf(query, symbol)), ...top(using, rankAsCaller)];
}

/** Lines are found again in the text, since an unsaved buffer may differ from what git searched. */
export function findSymbol(query: Query, symbol: string, sources: Source[]): Excerpt[] {
  const { name, wants, from } = query;
  const definitions = wants === 'uses' ? [] : definitionsOf(query, symbol, sources);
  const home = definitions[0]?.source ?? from;
  // With no definition, a name is a library's if it is called. A field means nothing far away.
  const isUndefined = wants === 'both' && definitions.length === 0;
  const isForeign = isUndefined && from?.lines.some((line) => line.includes(`${symbol}(`));
  const least = isUndefined ? TIES.imported : TIES.distant;
  const hasUses = home && wants !== 'definition' && !isForeign;
  const uses = hasUses ? usesOf(symbol, home.path, sources, least) : [];
  return [
    ...definitions.map(({ source, at }) => excerptOf(name, 'definition', source, at)),
    ...uses.map(({ source, at }) => excerptOf(name, 'use', source, at)),
  ];
}

/** The likeliest definition, any that cannot be told from it, and on request any that is imported. */
function definitionsOf(query: Query, symbol: string, sources: Source[]): Place[] {
  const rankOf = rankerOf(query, symbol);
  const owner = patternOf(symbol).exec(query.name)?.[1];
  const places = sources.flatMap((source) =>
    source.outline
      .filter(({ name }) => name === symbol)
      .map((definition) => {
        const at = definition.signature;
        const isTopLevel = /^(export|const|function|async|def) /.test(source.lines[at]!);
        const bonus = owner && belongsTo(owner, definition, source) ? TIES.itself : 0;
        return { source, at, rank: rankOf(source.path, isTopLevel) + bonus };
      }),
  );
  const likeliest = best(places, MAX_DEFINITIONS);
  const least = Math.min(
    likeliest[0]?.rank ?? 0,
    query.wants === 'both' ? TIES.imported : Infinity,
  );
  return likeliest.filter(({ rank }) => rank >= least);
}

/** Whether a definition around it names the owner or, as in Go, its own signature does. */
function belongsTo(owner: string, { signature }: Definition, { lines, outline }: Source): boolean {
  return outline
    .filter(({ first, last }) => first <= signature && signature <= last)
    .some((around) => lines[around.signature]!.split(/[^\w$]+/).includes(owner));
}

function usesOf(symbol: string, home: string, sources: Source[], leastTie: number): Place[] {
  const pattern = patternOf(symbol);
  const places = sources.flatMap((source) => {
    const own = source.outline.filter(({ name }) => name === symbol);
    const found: Place[] = [];
    for (const [at, line] of source.lines.entries()) {
      const isInside = own.some(({ first, last }) => first <= at && at <= last);
      const isShown = found.some((use) => at - use.at <= 2 * LINES_AROUND_USE);
      if (found.length === MAX_USES || isInside || isShown || !isUse(line, pattern)) continue;
      const tie = tieOf(mentionIn(source, [line], symbol), home);
      // A file with a definition of its own means that one, unless it says otherwise.
      if (tie < (own.length > 0 ? TIES.named : leastTie)) continue;
      found.push({ source, at, rank: rankOfUse(tie, source.path, found.length) });
    }
    return found;
  });
  return best(places, MAX_USES);
}

/** Likely callers come first, then those outside tests, then the first of each file. */
function rankOfUse(tie: number, path: string, earlier: number): number {
  const likelihood = tie >= TIES.folder ? 1000 : 0;
  // The reviewer has some of the defining file already.
  const closeness = tie === TIES.itself ? 0 : tie;
  return likelihood + (TEST.test(path) ? 0 : 100) + 10 * (MAX_USES - earlier) + closeness;
}
