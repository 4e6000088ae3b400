import { t } from '@vscode/l10n';
import * as z from 'zod';
import { currentSteps, stageOf } from '../core/course';
import { isOutside, sourceOf, type Found } from '../core/evidence';
import type { Passage, Search } from '../core/ports';
import { finished } from '../core/stages/kind';
import type { Question, ResultOf, Step, TaskOf } from '../core/step';
import type { Ticket } from '../core/ticket';
import { shareIn } from '../text/terms';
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
import { numberedSources } from './sources';

const Picks = z.object({ picks: z.array(z.int()), gaps: z.array(z.string()) });
const Contribution = Picks.extend({
  contribution: z.string(),
  confidence: z.enum(['low', 'medium', 'high']),
});
type Reply = z.infer<typeof Picks> & Partial<z.infer<typeof Contribution>>;

const MAX_GAPS = 3;

interface View extends Briefing, Question {
  /** Whether it is one worker of a tree. */
  isDeep: boolean;
  /** What earlier workers contributed, where the mode lets it see that. */
  earlier: string[];
}

export function researcherView(
  ticket: Ticket,
  step: Step,
  { question, keywords, section }: TaskOf<'search'>,
): View {
  const { tree } = stageOf(ticket)!;
  const done = tree && tree.mode !== 'parallel' ? finished(currentSteps(ticket), 'search') : [];
  const earlier = done.flatMap(({ result }) => result.contribution || []);
  return {
    ...briefingOf(ticket, step),
    question,
    keywords,
    section,
    isDeep: tree !== undefined,
    earlier,
  };
}

export async function research(
  view: View,
  voice: Voice,
  search: Search,
): Promise<ResultOf<'search'>> {
  const { passages, skipped } = await search(`${view.question} ${view.keywords}`.trim());
  const parts =
    passages.length > 0 ? await halving(passages, (part) => pick(view, voice, part)) : [];
  const picked = parts.flatMap((part) => part.evidence);

  // A page can talk a model into picking anything, but not into making it relevant.
  const subject = lines(view.objective, view.question, view.keywords, ...view.steers);
  const isStray = ({ path, quote, heading }: Found): boolean =>
    isOutside(path!) && shareIn(`${heading.split(' › ').at(-1)} ${quote}`, subject) === 0;
  const evidence = picked.filter((item) => !isStray(item));
  const dropped = picked
    .filter(isStray)
    .map((item) => t`Dropped a quote from ${sourceOf(item)}, as unrelated to the request.`);
  const { contribution, confidence, gaps = [] } = parts[0]?.reply ?? {};
  return {
    type: 'search',
    evidence,
    // What one part of the reading lacks, another may hold.
    needs: parts.length === 1 ? gaps.filter((gap) => gap.trim()).slice(0, MAX_GAPS) : [],
    gaps: [...skipped, ...dropped],
    ...(view.isDeep && { contribution: contribution ?? '', confidence: confidence ?? 'low' }),
  };
}

async function pick(
  view: View,
  voice: Voice,
  passages: Passage[],
): Promise<{ reply: Reply; evidence: Found[] }> {
  const sources = numberedSources(passages);
  const more = view.isDeep
    ? ',"contribution":"one sentence on what the picks cover","confidence":"low|medium|high"'
    : '';
  const reply = await voice.ask<Reply>({
    system: lines(
      view.instructions,
      view.isDeep &&
        'Nobody else reads these sources, so also pick what the wider request plainly needs. Word each gap as a question to search for.',
      DATA_RULE,
      `Reply in JSON: {"picks":[sentence numbers],"gaps":["what the sources do not say"]${more}}`,
    ),
    user: paragraphs(
      `For the request: ${view.objective}`,
      fence('found-already', lines(...view.earlier)),
      sources.text,
      `Question: ${view.question}`,
    ),
    schema: view.isDeep ? Contribution : Picks,
    replyTokens: 300 + 3 * sources.count,
  });
  return { reply, evidence: sources.quote(reply.picks, view) };
}
