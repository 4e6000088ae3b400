import * as z from 'zod';
import { lengthOf, type Length } from '../core/constraints';
import { BureauError } from '../core/errors';
import type { Evidence } from '../core/evidence';
import type { ResultOf, Step, TaskOf } from '../core/step';
import type { Ticket } from '../core/ticket';
import { tidyCitations } from '../text/markup';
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
const TOKENS_PER_WORD = 2.5;

export const CITATION_RULE =
  'State only facts that the evidence holds, and put its marker, such as [E2], right after each. For a needed fact that it lacks, write [TODO: what is missing]. Add no other links, and no list of sources.';

interface View extends Briefing {
  guides: string;
  evidence: Evidence[];
  gaps: string[];
  length: Length | undefined;
}

export function composerView(ticket: Ticket, step: Step, { path }: TaskOf<'compose'>): View {
  const { evidence, gaps } = ticket;
  return {
    ...briefingOf(ticket, step),
    guides: guidesFor(ticket, path),
    evidence,
    gaps,
    length: lengthOf(ticket),
  };
}

/** The writer on a blank page. A brief that does not fit is written up a part at a time. */
export async function compose(
  view: View,
  voice: Voice,
  onDraft: (text: string) => void,
): Promise<ResultOf<'compose'>> {
  const parts = await halving(view.evidence, async (evidence) => {
    const isFirst = evidence[0] === view.evidence[0];
    const isLast = evidence.at(-1) === view.evidence.at(-1);
    const share = isFirst && isLast ? 1 : evidence.length / view.evidence.length;
    const words = Math.ceil(share * wordsFor(view.length));
    const part = `Others write the rest of the document. Write only the ${isFirst ? 'title and first sections' : 'next sections, with no title or introduction'}, from this evidence, in ${Math.ceil(words / 1.2)} words.`;

    const { text } = await voice.ask(
      {
        system: lines(
          view.instructions,
          CITATION_RULE,
          DATA_RULE,
          'Reply in JSON: {"text":"the document, in Markdown"}',
        ),
        user: paragraphs(
          view.guides,
          evidenceList(evidence),
          isLast && fence('not-found', lines(...view.gaps)),
          requestOf(view),
          share < 1 && part,
        ),
        schema: Reply,
        replyTokens: Math.min(
          Math.ceil(300 + words * TOKENS_PER_WORD),
          Math.floor(voice.window * 0.6),
        ),
      },
      isFirst ? (reply) => onDraft(textSoFar(reply)) : undefined,
    );
    return tidyCitations(normalize(text)).trim();
  });

  const text = paragraphs(...parts);
  if (text) return { type: 'compose', text: `${text}\n` };
  voice.forget();
  throw new BureauError('model', 'The writer returned an empty document.');
}

function wordsFor(length: Length | undefined): number {
  if (!length) return USUAL_WORDS;
  return Number.isFinite(length.max) ? length.max : length.min * 1.5;
}

/** The text of a reply that is still arriving. */
function textSoFar(reply: string): string {
  const body = /"text"\s*:\s*"((?:[^"\\]|\\[^u]|\\u[\da-f]{4})*)/i.exec(reply)?.[1] ?? '';
  const escapes: Record<string, string> = { n: '\n', t: '\t', r: '' };
  return body.replace(/\\(u.{4}|.)/gs, (_, code: string) =>
    code.length > 1 ? String.fromCharCode(parseInt(code.slice(1), 16)) : (escapes[code] ?? code),
  );
}
