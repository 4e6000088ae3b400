import * as z from 'zod';
import type { Passage } from '../core/ports';
import { Question, type ResultOf, type Step } from '../core/step';
import type { Ticket } from '../core/ticket';
import {
  briefingOf,
  DATA_RULE,
  fence,
  lines,
  paragraphs,
  requestOf,
  type Briefing,
  type Voice,
} from './prompt';

const MAX_QUESTIONS = 4;
const MAX_HEADINGS = 30;

interface View extends Briefing {
  /** The headings under which the sources touch on the request. The lead sees none of their text. */
  contents: string[];
  answered: string[];
}

export function leadView(ticket: Ticket, step: Step, survey: Passage[]): View {
  const headings = new Map<string, Set<string>>();
  for (const { path, heading } of survey.slice(0, MAX_HEADINGS)) {
    headings.set(path, (headings.get(path) ?? new Set<string>()).add(heading.split(' › ').at(-1)!));
  }
  return {
    ...briefingOf(ticket, step),
    contents: [...headings].map(([path, titles]) => `${path}: ${[...titles].join('; ')}`),
    answered: [...new Set(ticket.evidence.map(({ question }) => question))],
  };
}

export async function plan(view: View, voice: Voice): Promise<ResultOf<'plan'>> {
  const { questions } = await voice.ask({
    system: lines(
      view.instructions,
      DATA_RULE,
      `Reply in JSON, with 1 to ${MAX_QUESTIONS} questions: {"questions":[{"question":"…","keywords":"words that the sources would use"}]}`,
    ),
    user: paragraphs(
      requestOf(view),
      fence('contents', lines(...view.contents)),
      view.answered.length > 0 &&
        lines('Already researched, so do not ask again:', ...view.answered),
    ),
    schema: z.object({ questions: z.array(Question).max(MAX_QUESTIONS) }),
    replyTokens: 400,
  });
  const asked = questions.filter(({ question }) => question.trim());
  const whole = { question: view.steers.at(-1) ?? view.objective, keywords: '' };
  return { type: 'plan', questions: asked.length > 0 ? asked : [whole] };
}
