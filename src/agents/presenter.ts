import { t } from '@vscode/l10n';
import * as z from 'zod';
import { roleOf } from '../core/course';
import { BureauError } from '../core/errors';
import { Exhibit } from '../core/exhibit';
import { factLine, relevantFacts } from '../core/facts';
import type { ResultOf, Step } from '../core/step';
import type { Ticket } from '../core/ticket';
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

const SHAPES: Record<Exhibit['shape'], string> = {
  table: 'Make a table.',
  comparison: 'Make a comparison: the columns are the options, and each row is one criterion.',
  radar:
    'Make a radar chart: the columns are 3 to 8 axes, each row is one series, and each cell is a score from 0 to 5.',
};

interface View extends Briefing, Pick<Ticket, 'evidence'> {
  shape: Exhibit['shape'];
  facts: string[];
}

export function presenterView(ticket: Ticket, step: Step): View {
  const facts = relevantFacts(ticket.facts, ticket.objective, true).map(factLine);
  return {
    ...briefingOf(ticket, step),
    shape: roleOf(ticket, step.receiver).shape ?? 'table',
    evidence: ticket.evidence,
    facts,
  };
}

export async function present(view: View, voice: Voice): Promise<ResultOf<'present'>> {
  const { shape, evidence } = view;
  const { title, columns, rows } = await voice.ask({
    system: lines(
      view.instructions,
      SHAPES[shape],
      DATA_RULE,
      'Reply in JSON: {"title":"","columns":[""],"rows":[{"label":"","cells":["one for each column"],"evidence":[numbers]}]}',
    ),
    user: paragraphs(evidenceList(evidence), fence('facts', lines(...view.facts)), requestOf(view)),
    schema: Exhibit.omit({ shape: true }),
    replyTokens: 900,
  });

  const isScore = (cell: string): boolean =>
    z.coerce
      .number()
      .min(0)
      .max(5)
      .safeParse(cell || NaN).success;
  const isSound = rows.every(
    ({ cells }) => cells.length === columns.length && (shape !== 'radar' || cells.every(isScore)),
  );
  if (!isSound || rows.length === 0 || (shape === 'radar' && columns.length < 3)) {
    voice.forget();
    throw new BureauError('model', t`The rows that the model gave do not fit the table or chart.`);
  }
  const cited = rows.map((row) => ({
    ...row,
    evidence: row.evidence.filter((id) => evidence.some((item) => item.id === id)),
  }));
  return { type: 'present', exhibit: { shape, title, columns, rows: cited } };
}
