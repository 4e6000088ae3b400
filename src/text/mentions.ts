// A finding names other blocks than its own by their opening words.
import { maskSecrets } from './code/secrets';
import { slice, type Span } from './span';

const OPENING = /^.{1,40}(?=\s|$)|^.{1,20}/u;
const MENTION = /“([^“”\n]+)…”(?:(?: to | through | ?[–-] ?| ?[至到] ?)“([^“”\n]+)…”)?/g;

export function mentionOf(text: string, block: Span): string {
  // Part of a secret would no longer be recognised as one.
  const words = maskSecrets(slice(text, block)).trim().split(/[“”]/).find(Boolean) ?? '';
  return `“${OPENING.exec(words)?.[0].replace(/[.。]$/, '') ?? ''}…”`;
}

/** Where the blocks that a message mentions begin, or the stretch from one to another. */
export function mentionedIn(message: string, text: string): Span[] {
  return [...message.matchAll(MENTION)].flatMap(([, first, last = first]) => {
    const start = text.indexOf(first!);
    const end = text.indexOf(last!, start);
    return start < 0 || end < 0 ? [] : { start, end: end + last!.length };
  });
}
