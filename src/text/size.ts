const IDEOGRAPHS = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;

/**
 * A token count for sizing prompts without a tokenizer. It errs high: English prose runs at over
 * four characters a token, while digits, symbols and other scripts can take a token each.
 */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const isLetter = (code >= 97 && code <= 122) || (code >= 65 && code <= 90);
    if (isLetter || code === 32) tokens += 0.25;
    else tokens += code < 0x800 ? 0.75 : 1.25;
  }
  return Math.ceil(tokens);
}

/** The first items, as many as fit in the room. */
export function fitting<T>(items: T[], room: number, sizeOf: (item: T) => number): T[] {
  return items.filter((item) => (room -= sizeOf(item)) >= 0);
}

/** Counts words as a word processor does: each Chinese or Japanese character is one. */
export function countWords(text: string): number {
  const spaced = text.replace(IDEOGRAPHS, ' x ');
  return spaced.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word)).length;
}
