import * as z from 'zod';
import type { Evidence } from '../core/evidence';
import type { Passage, Search } from '../core/ports';
import type { ResultOf, Step, TaskOf } from '../core/step';
import type { Ticket } from '../core/ticket';
import { sentencesOf } from '../text/sentences';
import { estimateTokens } from '../text/size';
import { lineFinder, slice, type Span } from '../text/span';
import {
  briefingOf,
  DATA_RULE,
  fence,
  halving,
  lines,
  paragraphs,
  type Briefing,
  type Voice,
} from './prompt';

/** How much of the ranking one researcher reads. */
const READING_TOKENS = 3000;
/** How many places in the ranking each further passage of one section drops. */
const REPEAT_PENALTY = 6;

const Reply = z.object({ picks: z.array(z.int()), gaps: z.array(z.string()) });

interface View extends Briefing {
  question: string;
  keywords: string;
  /** A document that is being revised is no source for itself. */
  excluded: string[];
}

interface Sentence extends Span {
  passage: Passage;
}

export function researcherView(
  ticket: Ticket,
  step: Step,
  { question, keywords }: TaskOf<'search'>,
): View {
  return {
    ...briefingOf(ticket, step),
    question,
    keywords,
    excluded: ticket.proposal.map(({ path }) => path),
  };
}

export async function research(
  view: View,
  voice: Voice,
  search: Search,
): Promise<ResultOf<'search'>> {
  const { passages, skipped } = await search(`${view.question} ${view.keywords}`);
  let room = READING_TOKENS;
  const reading = broadFirst(passages.filter(({ path }) => !view.excluded.includes(path)))
    .filter(({ text }) => (room -= estimateTokens(text)) >= 0)
    .sort((a, b) => a.path.localeCompare(b.path, 'en') || a.line - b.line);

  const parts = reading.length > 0 ? await halving(reading, (part) => pick(view, voice, part)) : [];
  const evidence = parts.flatMap((part) => part.evidence);
  if (evidence.length === 0)
    return { type: 'search', evidence, gaps: [`No source answers: ${view.question}`, ...skipped] };
  // What one part of the reading lacks, another may hold.
  return { type: 'search', evidence, gaps: parts.length === 1 ? parts[0]!.gaps : [] };
}

/** One long section, such as a listing, must not crowd out the others that the search found. */
function broadFirst(passages: Passage[]): Passage[] {
  const seen = new Map<string, number>();
  const ranked = passages.map((passage, rank) => {
    const section = `${passage.path}\n${passage.heading}`;
    const repeats = seen.get(section) ?? 0;
    seen.set(section, repeats + 1);
    return { passage, rank: rank + repeats * REPEAT_PENALTY };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ passage }) => passage);
}

async function pick(
  view: View,
  voice: Voice,
  passages: Passage[],
): Promise<Omit<ResultOf<'search'>, 'type'>> {
  const sentences: Sentence[] = [];
  const sources = passages.map((passage) => {
    const numberedLines = sentencesOf(
      passage.text,
      passage.converted ? 'text.md' : passage.path,
    ).map((span) => {
      const number = sentences.push({ ...span, passage });
      return `${number}. ${slice(passage.text, span).trim()}`;
    });
    return fence(
      'source',
      lines(...numberedLines),
      [passage.path, passage.heading].filter(Boolean).join(' › '),
    );
  });

  const { picks, gaps } = await voice.ask({
    system: lines(
      view.instructions,
      DATA_RULE,
      'Reply in JSON: {"picks":[sentence numbers],"gaps":["what the sources do not say"]}',
    ),
    user: paragraphs(
      `For the request: ${view.objective}`,
      lines(...sources),
      `Question: ${view.question}`,
    ),
    schema: Reply,
    replyTokens: 200 + 3 * sentences.length,
  });

  const picked = new Set(picks);
  const runs: Sentence[] = [];
  sentences.forEach((sentence, index) => {
    if (!picked.has(index + 1)) return;
    const last = runs.at(-1);
    if (last?.passage === sentence.passage && picked.has(index)) last.end = sentence.end;
    else runs.push({ ...sentence });
  });
  return {
    evidence: runs.map((run) => evidenceFrom(run, view.question)),
    gaps: gaps.filter((gap) => gap.trim()).slice(0, 3),
  };
}

function evidenceFrom({ passage, ...span }: Sentence, question: string): Omit<Evidence, 'id'> {
  const { path, hash, heading, line, page, converted, text, trust } = passage;
  const lineAt = lineFinder(text);
  const [startLine, endLine] = [line + lineAt(span.start) - 1, line + lineAt(span.end) - 1];
  const quote = slice(text, span);
  return { path, hash, heading, startLine, endLine, page, converted, quote, trust, question };
}
