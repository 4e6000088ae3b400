import * as z from 'zod';
import { lengthOf } from '../core/constraints';
import { currentSteps, stageOf } from '../core/course';
import { factLine, itemsOf, relevantFacts } from '../core/facts';
import { finished } from '../core/stages/kind';
import type { ResultOf, Step, TaskOf } from '../core/step';
import type { Ticket } from '../core/ticket';
import { normalize } from '../text/span';
import { replyTokens, textSoFar } from './composer';
import {
  briefingOf,
  DATA_RULE,
  fence,
  guidesFor,
  lines,
  paragraphs,
  requestOf,
  type Briefing,
  type Voice,
} from './prompt';

// With these bounds, and that on facts, the prompt for the last item is no longer than an early one's.
const SUMMARY_LENGTH = 1200;
const WINDOW_LENGTH = 1200;
const USUAL_WORDS = 700;

interface View extends Briefing {
  guides: string;
  item: string;
  facts: string[];
  summary: string;
  /** The end of the item before. */
  latest: string;
  words: number;
}

export function serialView(
  ticket: Ticket,
  step: Step,
  { path, section: item = '' }: TaskOf<'compose'>,
): View {
  const items = itemsOf(ticket.facts, stageOf(ticket)!.items!);
  const previous = finished(currentSteps(ticket), 'compose').at(-1)?.result;
  const near = [item, items[items.indexOf(item) + 1]];
  const plan = ticket.facts.filter(({ subject }) => near.includes(subject));
  const standing = ticket.facts.filter(({ subject }) => !items.includes(subject));
  const length = lengthOf(ticket);
  return {
    ...briefingOf(ticket, step),
    guides: guidesFor(ticket, path),
    item,
    facts: [...relevantFacts(standing, lines(...plan.map(factLine)), true), ...plan].map(factLine),
    summary: previous?.summary?.slice(-SUMMARY_LENGTH) ?? '',
    latest: previous?.text.slice(-WINDOW_LENGTH) ?? '',
    words: length
      ? Math.ceil(
          (length.min + Math.min(length.max, length.min * 2 || length.max)) / 2 / items.length,
        )
      : USUAL_WORDS,
  };
}

/** The writer on one item of a long work, such as a chapter. */
export async function continueSerial(
  view: View,
  voice: Voice,
  onDraft: (text: string) => void,
): Promise<ResultOf<'compose'>> {
  const { text, summary } = await voice.ask(
    {
      system: lines(
        view.instructions,
        DATA_RULE,
        'Reply in JSON: {"text":"this part, in Markdown, under one ## heading","summary":"all that has happened so far, this part included, in under 150 words"}',
      ),
      user: paragraphs(
        view.guides,
        fence('facts', lines(...view.facts)),
        fence('so-far', view.summary),
        fence('latest-lines', view.latest),
        requestOf(view),
        `Write only ${view.item}, in about ${view.words} words.`,
      ),
      schema: z.object({ text: z.string().min(1), summary: z.string() }),
      replyTokens: replyTokens(view.words + 200, voice),
    },
    (reply) => onDraft(textSoFar(reply)),
  );
  return { type: 'compose', text: normalize(text).trim(), summary };
}
