import { t } from '@vscode/l10n';
import * as z from 'zod';
import { roleOf, stageOf } from '../core/course';
import { faultOfSplit } from '../core/critique';
import { BureauError } from '../core/errors';
import type { Passage } from '../core/ports';
import { mayRead } from '../core/role';
import type { Question, ResultOf, Step } from '../core/step';
import type { Ticket } from '../core/ticket';
import { blocksOf, headingText } from '../text/blocks';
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

const FLAT_QUESTIONS = 4;
const TREE_QUESTIONS = 8;
const MAX_HEADINGS = 30;
const PERSPECTIVES = ['Background', 'How it works', 'Figures and comparisons', 'Limits and risks'];

const Plain = z.object({ question: z.string(), keywords: z.string() });
const Sectioned = z.object({ section: z.string(), ...Plain.shape });

interface View extends Briefing {
  /** The headings under which the sources touch on the request. The lead sees none of their text. */
  contents: string[];
  answered: string[];
  /** Whether the plan is for a tree, and so outlines the document too. */
  isDeep: boolean;
  most: number;
}

export function leadView(ticket: Ticket, step: Step, survey: Passage[]): View {
  const headings = new Map<string, Set<string>>();
  for (const { path, heading } of survey.slice(0, MAX_HEADINGS)) {
    headings.set(path, (headings.get(path) ?? new Set<string>()).add(heading.split(' › ').at(-1)!));
  }
  const named = ticket.team!.target === 'files' ? ticket.files : [];
  const role = roleOf(ticket, step.receiver);
  for (const { path, text } of named.filter((file) => mayRead(role, file.path))) {
    const titles = blocksOf(text, path)
      .filter(({ kind }) => kind === 'heading')
      .slice(0, MAX_HEADINGS);
    headings.set(path, new Set(titles.map((title) => headingText(text, title))));
  }
  const { tree } = stageOf(ticket)!;
  return {
    ...briefingOf(ticket, step),
    contents: [...headings].map(
      ([path, titles]) => `${path}: ${[...titles].filter(Boolean).join('; ')}`,
    ),
    answered: [...new Set(ticket.evidence.map(({ question }) => question))],
    isDeep: tree !== undefined,
    most: tree ? Math.min(TREE_QUESTIONS, Math.ceil((tree.total * 2) / 3)) : FLAT_QUESTIONS,
  };
}

export async function plan(view: View, voice: Voice): Promise<ResultOf<'plan'>> {
  const whole = view.steers.at(-1) ?? view.objective;
  if (!view.isDeep) {
    const questions = await split(view, voice);
    return {
      type: 'plan',
      questions: questions.length > 0 ? questions : [{ question: whole, keywords: '' }],
    };
  }

  const questions = await split(view, voice).catch((error) => {
    if (error instanceof BureauError && error.kind === 'model') return [];
    throw error;
  });
  const warning = faultOfSplit(questions);
  if (questions.length > 0) return { type: 'plan', questions, ...(warning && { warning }) };
  return {
    type: 'plan',
    questions: PERSPECTIVES.slice(0, view.most).map((section) => ({
      section,
      question: `${section} of the subject`,
      keywords: whole,
    })),
    warning: t`The lead gave no usable plan, so the question was split by rule.`,
  };
}

async function split(view: View, voice: Voice): Promise<Question[]> {
  const section = view.isDeep ? '"section":"the heading that it serves",' : '';
  const { questions } = await voice.ask({
    system: lines(
      view.instructions,
      DATA_RULE,
      `Reply in JSON, with up to ${view.most} questions: {"questions":[{${section}"question":"…","keywords":"words that the sources would use"}]}`,
    ),
    user: paragraphs(
      requestOf(view),
      fence('contents', lines(...view.contents)),
      view.answered.length > 0 &&
        lines('Already researched, so do not ask again:', ...view.answered),
    ),
    schema: z.object({ questions: z.array(view.isDeep ? Sectioned : Plain).max(view.most) }),
    replyTokens: 120 * view.most,
  });
  return questions.filter(({ question }) => question.trim());
}
