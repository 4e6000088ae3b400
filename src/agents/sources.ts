import type { Found } from '../core/evidence';
import type { Passage } from '../core/ports';
import type { Question } from '../core/step';
import { isProse } from '../text/blocks';
import { secretsIn } from '../text/code/secrets';
import { sentencesOf } from '../text/sentences';
import { lineFinder, overlaps, slice, wholeLines, type Span } from '../text/span';
import { fence, lines, originOf } from './prompt';

interface Sentence extends Span {
  passage: Passage;
}

export interface Sources {
  text: string;
  count: number;
  /** Copies out the sentences that a model picked by number. Neighbours become one quote. */
  quote(picks: number[], about: Omit<Question, 'keywords'>): Found[];
}

/** Shows passages with their sentences numbered from 1. */
export function numberedSources(passages: Passage[]): Sources {
  const sentences: Sentence[] = [];
  const fenced = passages.map((passage) => {
    // What cannot be picked cannot be copied into a draft, or into the record of evidence.
    const secrets = secretsIn(passage.text);
    const spans = sentencesOf(passage.text, passage.converted ? 'text.md' : passage.path);
    const rows = spans
      .filter((span) => !secrets.some((secret) => overlaps(secret, span)))
      .map((span) => {
        const number = sentences.push({ ...span, passage });
        return `${number}. ${slice(passage.text, span).trim()}`;
      });
    return fence('source', lines(...rows), originOf(passage));
  });

  function quote(picks: number[], about: Omit<Question, 'keywords'>): Found[] {
    const runs: Sentence[] = [];
    sentences.forEach((sentence, index) => {
      if (!picks.includes(index + 1)) return;
      const last = runs.at(-1);
      const isNext = last?.passage === sentence.passage && picks.includes(index);
      if (isNext && belongTogether(last, sentence)) {
        last.end = sentence.end;
      } else runs.push({ ...sentence });
    });
    return runs.map((run) => evidenceFrom(run, about));
  }
  return { text: lines(...fenced), count: sentences.length, quote };
}

/**
 * A list of whole statements, as in notes, is quoted item by item, so that a change to one leaves
 * the claims on the others fresh. Items that follow a lead-in take their meaning from it.
 */
function belongTogether(run: Sentence, next: Sentence): boolean {
  const { path, converted, text } = run.passage;
  const [quote, gap] = [slice(text, run), text.slice(run.end, next.start)];
  const indent = /^[ \t]*/.exec(slice(text, wholeLines(text, run)))![0];
  const isNextItem = gap.endsWith('\n') && new RegExp(`^${indent}[-*+] `).test(slice(text, next));
  const standsAlone = /[.!?。！？][)"”*_]*$/.test(quote) && !/[:：][*_]*$/m.test(quote);
  if ((converted || isProse(path)) && isNextItem && standsAlone) return false;
  return secretsIn(text.slice(run.start, next.end)).length === 0;
}

function evidenceFrom(
  { passage, ...span }: Sentence,
  { question, section }: Omit<Question, 'keywords'>,
): Found {
  const { path, hash, heading, line, page, converted, text, trust } = passage;
  const lineAt = lineFinder(text);
  const [startLine, endLine] = [line + lineAt(span.start) - 1, line + lineAt(span.end) - 1];
  const quote = slice(text, span);
  return {
    path,
    hash,
    heading,
    startLine,
    endLine,
    page,
    converted,
    quote,
    trust,
    question,
    ...(section && { section }),
  };
}
