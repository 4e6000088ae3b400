import { compareLines, type Side } from './lines';
import { scopesOf } from './outline';

export interface Mention {
  name: string;
  /** On the new side. For what was removed, the line that now follows its place. */
  line: number;
}

interface Weighed extends Mention {
  weight: number;
}

/** Keywords, and names so common that looking them up would teach a reviewer nothing. */
const COMMONPLACE = new Set(
  `if elif else for foreach while switch match case catch except with return throw raise yield await
  async function func def fn class new delete typeof sizeof instanceof in is not and or as assert
  import require super this self constructor __init__ main init var let const pub impl where type
  defer go select range defined lambda void int long char float double bool str string byte rune
  int32 int64 uint uint8 uint32 uint64 float64 list dict set tuple len cap make append copy panic
  print println printf fprintf sprintf snprintf eprintln format write writeln vec cfg derive
  isinstance hasattr getattr setattr enumerate zip sorted reversed open iter next min max abs sum any
  all repr map filter reduce forEach flatMap find some every includes indexOf push pop shift slice
  splice concat join split trim strip replace sort keys values items entries get has add put size
  length startsWith endsWith startswith endswith toString equals then resolve reject log warn error
  parse stringify test exec parseInt setTimeout String Number Boolean Array Object Map Set Date Error
  Promise RegExp TypeError ValueError Exception Some Ok Err Box unwrap expect clone into from collect
  to_string to_owned as_ref as_str is_empty isEmpty Errorf Sprintf Printf Println Fprintf Fatal Fatalf
  Run malloc calloc realloc free memcpy memset strlen strcmp describe it equal deepEqual ok toBe
  toEqual assertEqual assertEquals assertTrue assert_eq`.split(/\s+/),
);

const MAX_LINE_LENGTH = 500;
const COMMENT = /^\s*(\/\/|\/\*|\*( |\/|$)|#)/;
const STRING_OR_COMMENT = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\s(?:\/\/|# ).*/g;
const CALL = /(?<![\p{L}\w$])([\p{L}_$][\p{L}\w$]*)(?:!|(?:::)?<[\w, [\]]*>)?\(/gu;

/** Callers break when a definition goes or its signature changes. A new one has none yet. */
const WEIGHTS = { removed: 3000, signature: 2000, body: 1000, added: 0 };

/** The definitions that a change touches, and the names that it calls, most significant first. */
export function changedSymbols(
  before: string,
  after: string,
): { defined: Mention[]; called: Mention[] } {
  const [old, fresh] = compareLines(before, after);
  const [was, is] = [definitionsIn(old), definitionsIn(fresh)];
  const places = placesOf(old, fresh);

  const defined: Weighed[] = [];
  for (const name of new Set([...is.keys(), ...was.keys()])) {
    const [past, present] = [was.get(name), is.get(name)];
    const changes = (past?.changes ?? 0) + (present?.changes ?? 0);
    if (changes === 0) continue;
    let weight = past && fresh.changed[present?.at ?? -1] ? WEIGHTS.signature : WEIGHTS.body;
    if (!past) weight = WEIGHTS.added;
    if (!present) weight = WEIGHTS.removed;
    const line = (present?.at ?? places[past!.at]!) + 1;
    defined.push({ name, line, weight: weight + Math.min(changes, 999) });
  }

  const called = new Map<string, Weighed>();
  const oldCalls = callsIn(old).map(({ name, line }) => ({ name, line: places[line - 1]! + 1 }));
  const stillCalled = callsIn(fresh);
  const [oldNames, names] = [oldCalls, stillCalled].map((calls) => new Set(calls.map(nameOf)));
  for (const call of [...stillCalled, ...oldCalls]) {
    // What the change itself defines is already in view.
    if (is.get(call.name)?.changes) continue;
    const novelty = Number(!oldNames!.has(call.name)) + Number(names!.has(call.name));
    if (!called.has(call.name)) called.set(call.name, { ...call, weight: novelty * 1000 });
    called.get(call.name)!.weight++;
  }
  return { defined: ranked(defined), called: ranked([...called.values()]) };
}

function nameOf({ name }: Mention): string {
  return name;
}

/** Where each name is defined, and how many changed lines are its own and not an inner one's. */
function definitionsIn({ lines, changed }: Side): Map<string, { at: number; changes: number }> {
  const definitions = new Map<string, { at: number; changes: number }>();
  for (const [at, scope] of scopesOf(lines).entries()) {
    const owner = scope.findLast(({ name }) => name !== null);
    if (!owner?.name) continue;
    const known = definitions.get(owner.name) ?? { at: owner.signature, changes: 0 };
    if (changed[at] && lines[at]!.trim() !== '' && known.changes++ === 0) {
      known.at = owner.signature;
    }
    definitions.set(owner.name, known);
  }
  return definitions;
}

/** For each old line, the index of the new line that stands where it stood. */
function placesOf(old: Side, fresh: Side): number[] {
  let at = 0;
  return old.changed.map((isRemoved) => {
    if (isRemoved) return Math.max(0, Math.min(at, fresh.lines.length - 1));
    while (fresh.changed[at]) at++;
    return at++;
  });
}

function callsIn({ lines, changed }: Side): Mention[] {
  const scopes = scopesOf(lines);
  return lines.flatMap((line, at) => {
    if (!changed[at] || COMMENT.test(line)) return [];
    const code = line.slice(0, MAX_LINE_LENGTH).replace(STRING_OR_COMMENT, ' ');
    const declared = scopes[at]!.find(({ signature }) => signature === at)?.name;
    return [...code.matchAll(CALL)]
      .map((match) => ({ name: match[1]!, line: at + 1 }))
      .filter(({ name }) => name !== declared);
  });
}

function ranked(mentions: Weighed[]): Mention[] {
  return mentions
    .filter(({ name }) => name.length > 1 && !COMMONPLACE.has(name))
    .sort((a, b) => b.weight - a.weight || a.line - b.line)
    .map(({ name, line }) => ({ name, line }));
}
