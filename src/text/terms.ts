const STOP_WORDS = new Set(
  `about and are but can does for from has have how into its not should that the their them then there
  these they this was were what when where which while who why will with would you your`.split(
    /\s+/,
  ),
);

const FILLERS = new Set('a an as at be by do in is it of on or to'.split(' '));

/** The telling words of a text, roughly stemmed. Chinese and Japanese give pairs of characters. */
export function termsIn(text: string): Set<string> {
  const spaced = text.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();
  const words = (
    spaced.match(/[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Hangul}]{3,}|\d+/gu) ?? []
  )
    .filter((word) => !STOP_WORDS.has(word))
    .map((word) => word.replace(/(?<=\D{3})(ments?|ing|ed|es|s|e)$/, ''));
  const pairs = [...spaced.matchAll(/(?=([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{2}))/gu)];
  return new Set([...words, ...pairs.map((pair) => pair[1]!)]);
}

function sharedBy(a: Set<string>, b: Set<string>): number {
  return [...a].filter((term) => b.has(term)).length;
}

/** From 0, for sets with no term in common, to 1 for equal ones. */
export function overlapOf(a: Set<string>, b: Set<string>): number {
  const shared = sharedBy(a, b);
  return shared / (a.size + b.size - shared || 1);
}

export function likeness(a: string, b: string): number {
  return a === b ? 1 : overlapOf(termsIn(a), termsIn(b));
}

/** The share of one text's terms that another holds. */
export function shareIn(part: string, whole: string): number {
  const terms = termsIn(part);
  return sharedBy(terms, termsIn(whole)) / (terms.size || 1);
}

/**
 * Whether two questions differ only in order, inflection and filler. One telling word, however
 * short, makes another question: "fares for a bike" is not "fares for an e-bike".
 */
export function asksTheSame(a: string, b: string): boolean {
  const keyOf = (text: string): string => {
    const short =
      text
        .toLowerCase()
        .match(/(?<![\p{L}\p{N}'’])\p{L}{1,2}[+#]*(?![\p{L}\p{N}])|\b(not|without)\b/gu) ?? [];
    return [...new Set([...termsIn(text), ...short.filter((word) => !FILLERS.has(word))])]
      .sort()
      .join(' ');
  };
  return a === b || (keyOf(a) !== '' && keyOf(a) === keyOf(b));
}
