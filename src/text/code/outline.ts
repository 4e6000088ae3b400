// Finds definitions by their look and their indentation, which formatted code in most languages
// shares. A miss costs a reviewer some context, never a changed line.

export interface Definition {
  /** Null for a callback that is a unit of its own, such as a test. */
  name: string | null;
  kind: 'function' | 'type' | 'value';
  /** Indexes of lines: the first comment or decorator above it, its signature, and its end. */
  first: number;
  signature: number;
  last: number;
}

type Heading = Pick<Definition, 'name' | 'kind'>;

const MAX_LINE_LENGTH = 300;
const MAX_SIGNATURE_LINES = 20;
const MAX_PREAMBLE_LINES = 12;

const MODIFIERS =
  /^(?:(?:export|default|declare|pub(?:\([\w ]+\))?|public|private|protected|internal|static|abstract|final|sealed|async|unsafe|extern(?: "C")?|typedef|const(?= fn| enum)|readonly|override) +)*/;
const STATEMENT =
  /^(if|else|elif|for|foreach|while|do|switch|match|case|catch|try|with|return|throw|new|await|yield|go|defer|synchronized|using|assert|function|func)\b/;

const HEADINGS: [Definition['kind'], RegExp][] = [
  ['function', /^(?:function[ *]+|def |fn |fun |macro_rules! )([\p{L}\w$]+)/u],
  ['function', /^func (?:\([^)]*\) )?([\p{L}\w]+)[([]/u],
  [
    'function',
    /^(?:(?:const|let|var) )?(?:[\w$]+\.)*([\w$]+) ?(?::?=|:) ?(?:async )?func(?:tion)?\b/,
  ],
  ['function', /^(?:(?:const|let|var) )?([\w$]+)(?:: [^=]+)? = (?:async )?(?:[(<].*|\w+ )=>/],
  ['function', /^const ([\w$]+) = (?:async )?\(\{?$/],
  ['function', /^([\w$]+): (?:async )?\(.*=> \{$/],
  ['type', /^(?:class|interface|trait|record|namespace|type) ([\w$]+)(?![\w$]*,)/],
  ['type', /^(?:struct|enum|union|mod) (\w+) ?(?:[{<(:]|implements|$)/],
];
const IMPLEMENTATION = /^impl\b/;
const CALLBACK = /^[\w$.]+\(\s*['"`].*(?:=>|function\b.*|func\(.*) ?\{$/;
const VALUE = /^(?:(?:const|let|var|# ?define) +([\w$]+)|([A-Za-z_]\w*)(?:: [^=]+)? = )/;
const CONSTANT = /^(?:[\w<>[\]]+ )+([A-Z][A-Z\d_]+) = /;
/** `int main(`, or `total(`: only what follows the parameters tells it from a call. */
const CALLABLE = /^(?:[\w<][\w<>[\],.?:*& ]*[ *&:])?[#~*]?([\w$]+)(?:<[^()]*>)? ?\(/;
const BODY = /^(?:\s*(?::|->|throws |const\b|noexcept|override)[^;\n]*?)?\s*\{/;

const PREAMBLE = /^\s*(\/\/|\/\*|\*[ /]|\*$|#[ [!]|@)/;
/** Comments, preprocessor lines and labels stand at any depth, so they end nothing. */
const ADRIFT = /^(#|\/\/|\w+:$)/;
const CLOSER = /^([)\]}>]|end\b)/;
const CONTINUATION = /^(\{|where\b)|^[)\]}>].*([{([:]|=>)$|^\)[^;]*$/;

export function indentOf(line: string): string {
  return /^[ \t]*/.exec(line)![0];
}

/** The definitions in order of their signatures, so that each comes after those around it. */
export function outlineOf(lines: string[]): Definition[] {
  const definitions: Definition[] = [];
  const open: { definition: Definition; depth: number }[] = [];
  let previous = 0;

  for (const [index, line] of lines.entries()) {
    const code = line.trim().slice(0, MAX_LINE_LENGTH);
    if (code === '') continue;
    const depth = indentOf(line).length;
    const isAdrift = ADRIFT.test(code);

    while (!isAdrift && open.length > 0 && depth <= open.at(-1)!.depth) {
      const isLevel = depth === open.at(-1)!.depth;
      if (isLevel && CONTINUATION.test(code)) break;
      open.pop()!.definition.last = isLevel && CLOSER.test(code) ? index : previous;
    }
    if (!isAdrift) previous = index;

    const heading = headingOf(code, depth) ?? callableAt(lines, index, code);
    if (!heading) continue;
    const first = preambleOf(lines, index);
    const definition = { ...heading, first, signature: index, last: index };
    definitions.push(definition);
    if (!isAdrift) open.push({ definition, depth });
  }
  for (const { definition } of open) definition.last = previous;
  return definitions;
}

/** For each line, the definitions that it lies in, outermost first. */
export function scopesOf(lines: string[]): Definition[][] {
  const scopes = lines.map((): Definition[] => []);
  for (const definition of outlineOf(lines)) {
    for (let at = definition.first; at <= definition.last; at++) scopes[at]!.push(definition);
  }
  return scopes;
}

/** A guess from one line alone, for choosing which files to outline. */
export function seemsToDefine(line: string, name: string): boolean {
  const code = line.trim().slice(0, MAX_LINE_LENGTH);
  if (headingOf(code, indentOf(line).length)?.name === name) return true;
  return !code.endsWith(';') && callableIn(code)?.[1] === name;
}

function headingOf(code: string, depth: number): Heading | undefined {
  const bare = code.replace(MODIFIERS, '');
  for (const [kind, pattern] of HEADINGS) {
    const name = pattern.exec(bare)?.[1];
    if (name) return { name, kind };
  }
  if (IMPLEMENTATION.test(bare)) return { name: null, kind: 'type' };
  if (CALLBACK.test(bare)) return { name: null, kind: 'function' };
  const value = (depth === 0 ? VALUE.exec(bare) : null) ?? CONSTANT.exec(bare);
  return value ? { name: value[1] ?? value[2]!, kind: 'value' } : undefined;
}

function callableIn(code: string): RegExpExecArray | null {
  return STATEMENT.test(code) ? null : CALLABLE.exec(code);
}

function callableAt(lines: string[], index: number, code: string): Heading | undefined {
  const match = callableIn(code);
  if (!match || code.endsWith(';')) return undefined;
  const below = lines.slice(index + 1, index + MAX_SIGNATURE_LINES);
  const text = [code, ...below.map((line) => line.slice(0, MAX_LINE_LENGTH))].join('\n');
  let depth = 1;
  let at = match[0].length;
  for (; at < text.length && depth > 0; at++) {
    if (text[at] === '(') depth++;
    if (text[at] === ')') depth--;
  }
  const hasBody = BODY.test(text.slice(at, at + MAX_LINE_LENGTH));
  return hasBody ? { name: match[1]!, kind: 'function' } : undefined;
}

function preambleOf(lines: string[], signature: number): number {
  const limit = Math.max(0, signature - MAX_PREAMBLE_LINES);
  let first = signature;
  while (first > limit && PREAMBLE.test(lines[first - 1]!)) first--;
  return first;
}
