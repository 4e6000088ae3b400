import { fold } from './quote';
import { sentencesOf } from './sentences';
import { slice, type Span } from './span';

/** Citations in each form: a draft's markers, footnote references and inline links. */
const REFERENCES =
  / ?\[(?:E\d+|\^[^\]\s]{1,100})\](?!:)| \(\[[^\]\n]{0,300}\]\([^\s)]{0,2000}\)\)/g;

/** A sentence or table row, with the words by which it is known again wherever it moves. */
export interface Statement extends Span {
  words: string;
}

export function withoutReferences(text: string): string {
  return text.replace(REFERENCES, '');
}

/** Neither its citations, nor its wrapping, nor a list marker is part of a statement's words. */
export function statementsOf(text: string, path: string): Statement[] {
  const blanked = text.replace(REFERENCES, (reference) => ' '.repeat(reference.length));
  return sentencesOf(blanked, path).map((span) => {
    const words = fold(withoutReferences(slice(text, span)))
      .normalize()
      .replace(/^\s*([-*+>]|\d+[.)]) /, '')
      .trim();
    return { start: span.start, end: span.end, words };
  });
}
