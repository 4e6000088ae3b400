import * as z from 'zod';
import type { ResultOf, Step } from '../core/step';
import type { Ticket } from '../core/ticket';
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

type View = Briefing & NonNullable<Ticket['retrospect']>;

export function reflectorView(ticket: Ticket, step: Step): View {
  return { ...briefingOf(ticket, step), ...ticket.retrospect! };
}

export async function reflect(view: View, voice: Voice): Promise<ResultOf<'reflect'>> {
  const replies = await halving(view.notes, (notes) =>
    voice.ask({
      system: lines(
        view.instructions,
        DATA_RULE,
        'Reply in JSON, with up to 3: {"lessons":[{"role":"","lesson":"one sentence, as an instruction"}]}',
      ),
      user: paragraphs(
        view.objective,
        `Its roles: ${view.roles.join(', ')}`,
        fence('record', lines(...notes)),
      ),
      schema: z.object({
        lessons: z.array(z.object({ role: z.enum(view.roles), lesson: z.string() })).max(3),
      }),
      replyTokens: 300,
    }),
  );
  return {
    type: 'reflect',
    lessons: replies.flatMap(({ lessons }) => lessons).filter(({ lesson }) => lesson.trim()),
  };
}
