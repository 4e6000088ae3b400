import { t } from '@vscode/l10n';
import * as z from 'zod';
import { messageOf } from '../core/errors';
import { stated, type Evidence, type Found } from '../core/evidence';
import type { Calculate } from '../core/ports';
import type { ResultOf, Step } from '../core/step';
import type { Ticket } from '../core/ticket';
import { figuresIn } from '../text/figures';
import {
  briefingOf,
  DATA_RULE,
  evidenceList,
  halving,
  lines,
  paragraphs,
  requestOf,
  type Briefing,
  type Voice,
} from './prompt';

const Calculation = z.object({ label: z.string(), from: z.array(z.int()), script: z.string() });
const Reply = z.object({ calculations: z.array(Calculation).max(4) });

/** The numbers that a script may use without a source: those of rounding, percentages and units. */
const CONSTANTS = new Set([
  '0',
  '1',
  '2',
  '7',
  '10',
  '12',
  '24',
  '52',
  '60',
  '100',
  '365',
  '1000',
  '1024',
]);

interface View extends Briefing {
  evidence: Evidence[];
}

export function analystView(ticket: Ticket, step: Step): View {
  return {
    ...briefingOf(ticket, step),
    evidence: ticket.evidence.filter(({ quote, calculation }) => !calculation && /\d/.test(quote)),
  };
}

export async function analyse(
  view: View,
  voice: Voice,
  calculate: Calculate,
): Promise<ResultOf<'calculate'>> {
  const replies = await halving(view.evidence, (evidence) =>
    voice.ask({
      system: lines(
        view.instructions,
        DATA_RULE,
        'Reply in JSON, with up to 4: {"calculations":[{"label":"what the result is, with its unit","from":[evidence numbers],"script":"a JavaScript expression, rounded sensibly"}]}',
      ),
      user: paragraphs(evidenceList(evidence), requestOf(view)),
      schema: Reply,
      replyTokens: 500,
    }),
  );
  const [evidence, gaps]: [Found[], string[]] = [[], []];
  for (const calculation of replies.flatMap((reply) => reply.calculations)) {
    await derive(view, calculation, calculate).then(
      (derived) => evidence.push(derived),
      (error) =>
        gaps.push(t`The calculation of “${calculation.label}” failed.` + ` ${messageOf(error)}`),
    );
  }
  return { type: 'calculate', evidence, gaps };
}

async function derive(
  view: View,
  { label, from, script }: z.infer<typeof Calculation>,
  calculate: Calculate,
): Promise<Found> {
  const inputs = view.evidence.filter(({ id }) => from.includes(id));
  if (inputs.length === 0) throw new Error(t`It cites no evidence.`);
  const cited = figuresIn(inputs.map(({ quote }) => quote).join('\n'));
  const stray = [...figuresIn(script.replaceAll(',', ', '))].find(
    (figure) => !cited.has(figure) && !CONSTANTS.has(figure),
  );
  if (stray) throw new Error(t`${stray} is not in the evidence that it cites.`);

  const value = Number((await calculate(script)).toPrecision(10));
  const { question, section } = inputs[0]!;
  return {
    ...stated(`${label}: ${value}, from ${script}`),
    question,
    ...(section && { section }),
    trust: Math.min(...inputs.map(({ trust }) => trust)),
    calculation: { script, from: inputs.map(({ id }) => id) },
  };
}
