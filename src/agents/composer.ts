import { t } from '@vscode/l10n';
import * as z from 'zod';
import { lengthOf, type Length } from '../core/constraints';
import { currentSteps } from '../core/course';
import { disagreements } from '../core/critique';
import { BureauError } from '../core/errors';
import type { Evidence } from '../core/evidence';
import { outlineIn, sectionOf } from '../core/stages/compose';
import { finished } from '../core/stages/kind';
import type { ResultOf, Step, TaskOf } from '../core/step';
import type { Ticket } from '../core/ticket';
import { tidyCitations } from '../text/markup';
import { estimateTokens } from '../text/size';
import { normalize } from '../text/span';
import {
  briefingOf,
  DATA_RULE,
  evidenceList,
  fence,
  guidesFor,
  halving,
  lines,
  paragraphs,
  requestOf,
  type Briefing,
  type Voice,
} from './prompt';

const Reply = z.object({ text: z.string() });
const USUAL_WORDS = 900;
const LONG_WORDS = 1800;
const FRAME_SHARE = 0.2;
const TOKENS_PER_WORD = 3;

export const CITATION_RULE =
  'State only facts that the evidence holds, and put its marker, such as [E2], right after each. For a needed fact that it lacks, write [TODO: what is missing]. Add no other links, and no list of sources.';

interface View extends Briefing, Pick<TaskOf<'compose'>, 'part' | 'section'> {
  guides: string;
  evidence: Evidence[];
  gaps: string[];
  outline: string[];
  /** A team with no research stage writes fiction. */
  isSourced: boolean;
  /** For the frame: the sections as they were written. */
  sections: string[];
  /** The most words that this step should write. */
  words: number;
}

export function composerView(
  ticket: Ticket,
  step: Step,
  { path, part, section }: TaskOf<'compose'>,
): View {
  const outline = outlineIn(ticket.evidence);
  const isMine = (item: Evidence): boolean =>
    part === 'whole' || sectionOf(item, ticket.evidence) === section;
  const share = {
    whole: 1,
    section: (1 - FRAME_SHARE) / outline.length,
    frame: FRAME_SHARE,
    item: 1,
  }[part];
  return {
    ...briefingOf(ticket, step),
    part,
    section,
    outline,
    isSourced: ticket.team!.stages.some(({ kind }) => kind === 'research'),
    guides: guidesFor(
      ticket,
      path,
      lines(ticket.objective, ...ticket.evidence.map(({ quote }) => quote)),
    ),
    evidence: part === 'frame' ? [] : ticket.evidence.filter(isMine),
    gaps: part === 'section' ? [] : ticket.gaps,
    sections: finished(currentSteps(ticket), 'compose').map(({ result }) => result.text),
    words: share * (wordsFor(lengthOf(ticket)) ?? (part === 'whole' ? USUAL_WORDS : LONG_WORDS)),
  };
}

/** The writer on a blank page. A brief that does not fit is written up a part at a time. */
export async function compose(
  view: View,
  voice: Voice,
  onDraft: (text: string) => void,
): Promise<ResultOf<'compose'>> {
  if (view.part === 'frame') return frame(view, voice, onDraft);
  const parts = await halving(view.evidence, async (evidence) => {
    const isFirst = evidence[0] === view.evidence[0];
    const isLast = evidence.at(-1) === view.evidence.at(-1);
    const words = view.words * (isFirst && isLast ? 1 : evidence.length / view.evidence.length);
    const clashes = disagreements(evidence).map(([a, b]) => `E${a.id} and E${b.id}`);

    const { text } = await voice.ask(
      {
        system: systemOf(view, '{"text":"the document, in Markdown"}'),
        user: paragraphs(
          view.guides,
          evidenceList(evidence),
          isLast && fence('not-found', lines(...view.gaps)),
          clashes.length > 0 &&
            `These give different figures. If they mean the same thing, say that the sources disagree: ${clashes.join('; ')}.`,
          requestOf(view),
          (view.part === 'section' || !isFirst || !isLast) && partOf(view, isFirst, words),
        ),
        schema: Reply,
        replyTokens: replyTokens(words, voice),
      },
      isFirst ? (reply) => onDraft(textSoFar(reply)) : undefined,
    );
    return tidied(text);
  });

  if (parts.some(Boolean)) return { type: 'compose', text: paragraphs(...parts) };
  voice.forget();
  throw new BureauError('model', t`The writer returned an empty document.`);
}

function partOf({ section, outline }: View, isFirst: boolean, words: number): string {
  const size = `in about ${Math.ceil(words / 1.2)} words`;
  if (!isFirst) {
    return `Others write the rest. Write only what this evidence adds, with no title or introduction, ${size}.`;
  }
  if (section === undefined) {
    return `Others write the rest. Write only the title and the first sections, ${size}.`;
  }
  return `Others write the title, the summary, what is unknown, and the other sections of: ${outline.join('; ')}. Write only the section on “${section}”, under one ## heading, ${size}.`;
}

/** The opening and the close are written last, from the sections, or from how each begins. */
async function frame(
  view: View,
  voice: Voice,
  onDraft: (text: string) => void,
): Promise<ResultOf<'compose'>> {
  const fits = estimateTokens(lines(...view.sections, ...view.gaps)) < voice.window / 2;
  const sections = view.sections.map((text) =>
    fits ? text : paragraphs(...text.split('\n\n').slice(0, 2)),
  );
  const { text, closing } = await voice.ask(
    {
      system: systemOf(view, '{"text":"the opening, in Markdown","closing":"the last section"}'),
      user: paragraphs(
        fence('evidence', paragraphs(...sections)),
        fence('not-found', lines(...view.gaps)),
        requestOf(view),
        `The evidence is the body of the document, already written. Write only its opening, a # title and the answer, keeping the markers; and its closing, a ## section on what could not be established. Use about ${Math.ceil(view.words / 1.2)} words for both.`,
      ),
      schema: Reply.extend({ closing: z.string() }),
      replyTokens: replyTokens(view.words, voice),
    },
    (reply) => onDraft(textSoFar(reply)),
  );
  return { type: 'compose', text: tidied(text), closing: tidied(closing) };
}

function systemOf({ instructions, isSourced }: View, shape: string): string {
  return lines(instructions, isSourced && CITATION_RULE, DATA_RULE, `Reply in JSON: ${shape}`);
}

export function replyTokens(words: number, { window }: Voice): number {
  return Math.min(Math.ceil(400 + words * TOKENS_PER_WORD), Math.floor(window * 0.6));
}

function tidied(text: string): string {
  return tidyCitations(normalize(text)).trim();
}

function wordsFor(length: Length | undefined): number | undefined {
  if (!length) return undefined;
  return Number.isFinite(length.max) ? length.max : length.min * 1.5;
}

/** The text of a reply that is still arriving. */
export function textSoFar(reply: string): string {
  const body = /"text"\s*:\s*"((?:[^"\\]|\\[^u]|\\u[\da-f]{4})*)/i.exec(reply)?.[1] ?? '';
  const escapes: Record<string, string> = { n: '\n', t: '\t', r: '' };
  return body.replace(/\\(u.{4}|.)/gs, (_, code: string) =>
    code.length > 1 ? String.fromCharCode(parseInt(code.slice(1), 16)) : (escapes[code] ?? code),
  );
}
