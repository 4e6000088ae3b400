import { splice, type Span } from './span';

export interface Match extends Span {
  /** The pattern's first group that matched, or else the whole match. */
  value: string;
}

const CODE =
  /^[ \t>]*(`{3,}(?!`)|~{3,}(?!~))[\s\S]*?(?:^[ \t>]*\1|(?![\s\S]))|(?<!`)(`+)(?!`)[^`\n]+\2/gm;
const LINK_TARGET =
  /\]\(\s*<?((?:[^\s()<>]|\([^\s()]*\))+)|^ {0,3}\[[^\]^][^\]\n]{0,200}\]:[ \t]*<?([^\s>]+)|\b(?:href|src)=["']([^"'\n]+)|(https?:\/\/[^\s<>()[\]"'`，。；）]*[^\s<>()[\]"'`，。；）.,;:!?*_])/gm;

/** Blanks out code, keeping every offset, so that nothing inside it is taken for markup. */
export function withoutCode(text: string): string {
  return text.replace(CODE, (code) => code.replace(/[^\n]/g, '\0'));
}

export function matches(text: string, pattern: RegExp): Match[] {
  return [...text.matchAll(pattern)].map((match) => ({
    start: match.index,
    end: match.index + match[0].length,
    value: match.slice(1).find((group) => group !== undefined) ?? match[0],
  }));
}

/** The targets of links and images, with the span of the target alone. */
export function linkTargets(text: string): Match[] {
  return matches(withoutCode(text), LINK_TARGET).map((match) => ({
    ...match,
    start: match.end - match.value.length,
  }));
}

/** Citations of evidence, as drafts hold them. The span takes in the space before the marker. */
export function citations(text: string): Match[] {
  return matches(withoutCode(text), / ?\[E(\d+)\](?!\()/g);
}

/** The ids of the evidence that a text cites, in order. */
export function citedIds(text: string): number[] {
  return citations(text).map(({ value }) => Number(value));
}

/** Writes citations as `word[E1][E2]`, however a model improvised them: `[E1, E2]`, `[^E1]`. */
export function tidyCitations(text: string): string {
  const groups = matches(
    withoutCode(text),
    /(?:(?<=[^\s|*>-]) )?[[【]\^?E\d+(?:\s*[,;，、]\s*E?\d+)*[\]】]/g,
  );
  const markers = (group: string): string => group.replace(/\D*(\d+)\D*/g, '[E$1]');
  return splice(
    text,
    groups.map((group) => ({ ...group, text: markers(group.value) })),
  );
}

export function without(text: string, find: (text: string) => Span[]): string {
  return splice(
    text,
    find(text).map((span) => ({ ...span, text: '' })),
  );
}

export function footnoteReferences(text: string): Match[] {
  return matches(withoutCode(text), /(?!^\[\^[^\]\s]{1,100}\]:)\[\^([^\]\s]{1,100})\]/gm);
}

/** Each span runs to the end of the definition, indented continuation lines included. */
export function footnoteDefinitions(text: string): Match[] {
  return matches(withoutCode(text), /^\[\^([^\]\s]{1,100})\]:.*(?:\n+(?: {2,}|\t).*)*/gm);
}

/** Makes any text safe to put in Markdown as one line of plain text. */
export function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|&~$]/g, '\\$&');
}
