// SQLite splits at spaces and punctuation, folds case and accents, and stems English. What it cannot
// do is done here first: identifiers get their parts, and unspaced scripts their pairs of characters.

const UNSPACED = /[\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7a3]+/g;
/** Seeks the hump first, which is rare, and only then looks back for the start of its word. */
const HUMPED = /(?:[a-z][A-Z]|[A-Z]{2}[a-z]{2})(?<=(\w*))(\w*)/g;
const SEAMS = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g;
/** Many programs write all but ASCII this way in JSON. */
const ESCAPED = /\\u(?!00[0-7])([\da-fA-F]{4})/g;
const MAX_QUERY_TERMS = 64;

const STOP_WORDS = new Set(
  `a about also am an and any are as at be been being but by can could did do does for from had has
  have he her his how i if in into is it its many me much my no not of on or our s she should so such
  than that the their them then there these they this those to was we were what when where which who
  whom whose why will with would you your 什么 哪些 哪个 多少 如何 怎么 是什 为什`.split(/\s+/),
);

/** The text as it is indexed. */
export function searchable(text: string): string {
  // A run's last character stands alone too, so that each character starts some term.
  return spelledOut(text).replace(UNSPACED, (run) => ` ${pairsOf(run)} ${run.at(-1)} `);
}

/** The query's distinct terms, each as an FTS5 expression. */
export function termsOf(query: string): string[] {
  const spaced = spelledOut(query).replace(UNSPACED, (run) => ` ${pairsOf(run) || `${run}*`} `);
  return keywordsOf(spaced).map((word) => word.replace(/[^*]+/, '"$&"'));
}

/** The distinct words of a query, without those that any text holds, unless it has no others. */
export function keywordsOf(query: string): string[] {
  const words = [...new Set(query.toLowerCase().match(/[\p{L}\p{N}\p{M}]+\*?/gu))];
  const telling = words.filter((word) => !STOP_WORDS.has(word));
  return (telling.length > 0 ? telling : words).slice(0, MAX_QUERY_TERMS);
}

function spelledOut(text: string): string {
  const plain = text
    .replace(ESCAPED, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .normalize('NFKC');
  const identifiers = Array.from(plain.matchAll(HUMPED), ([, head, tail]) => head! + tail!);
  return `${plain} ${identifiers.join(' ').replace(SEAMS, ' ')}`;
}

function pairsOf(run: string): string {
  return Array.from({ length: run.length - 1 }, (_, at) => run.slice(at, at + 2)).join(' ');
}
