import * as z from 'zod';
import { factLine, relevantFacts, Wish, type Fact } from '../core/facts';
import type { ResultOf, Step } from '../core/step';
import type { Ticket } from '../core/ticket';
import { oneLine } from '../text/span';
import {
  briefingOf,
  DATA_RULE,
  evidenceList,
  fence,
  lines,
  paragraphs,
  requestOf,
  type Briefing,
  type Voice,
} from './prompt';

interface View extends Briefing, Pick<Ticket, 'evidence'> {
  facts: Fact[];
}

export function keeperView(ticket: Ticket, step: Step): View {
  return {
    ...briefingOf(ticket, step),
    evidence: ticket.evidence,
    facts: relevantFacts(ticket.facts, ticket.objective, true),
  };
}

export async function keep(view: View, voice: Voice): Promise<ResultOf<'facts'>> {
  const { facts } = await voice.ask({
    system: lines(
      view.instructions,
      'Give each fact as a subject, a field of one or two words, and a short value. Use the subjects and fields of the known facts where they fit, and repeat none.',
      DATA_RULE,
      'Reply in JSON: {"facts":[{"subject":"","field":"","value":""}]}',
    ),
    user: paragraphs(
      evidenceList(view.evidence),
      fence('facts', lines(...view.facts.map(factLine))),
      requestOf(view),
    ),
    schema: z.object({ facts: z.array(Wish) }),
    replyTokens: Math.min(3000, Math.floor(voice.window / 2)),
  });

  const tidy = facts.map(({ subject, field, value }) => ({
    subject: oneLine(subject),
    field: oneLine(field),
    value: oneLine(value),
  }));
  return { type: 'facts', facts: tidy.filter((fact) => Object.values(fact).every(Boolean)) };
}
