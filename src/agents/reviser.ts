import { t } from '@vscode/l10n';
import * as z from 'zod';
import { roleOf } from '../core/course';
import { changedSpans, scopeOf } from '../core/draft';
import { BureauError } from '../core/errors';
import type { Evidence } from '../core/evidence';
import { wordsOf, type Finding } from '../core/finding';
import { followIn } from '../core/locate';
import { draftOf, fileAt, hunksOf, type Hunk } from '../core/proposal';
import { canAskForFacts } from '../core/stages/write';
import type { ResultOf, Step, TaskOf } from '../core/step';
import type { Ticket } from '../core/ticket';
import { isProse, type Block } from '../text/blocks';
import { citedIds } from '../text/markup';
import { estimateTokens, fitting } from '../text/size';
import { disjoint, slice, splice, touches } from '../text/span';
import { CITATION_RULE } from './composer';
import { focusText, numbered, pageOf, tokensIn } from './page';
import { Edits, place, type Bounds } from './placing';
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
  type Prompt,
  type Voice,
} from './prompt';

const EditsOrNeeds = Edits.extend({ needs: z.array(z.string()) });
type Reply = z.infer<typeof Edits> & { needs?: string[] };

/** How often the writer may correct edits that were refused. */
const CORRECTIONS = 2;
/** Many models can write no more at once. A reply that is cut off has its blocks split. */
const MAX_REPLY_TOKENS = 8000;
const MAX_NEEDS = 4;

interface View extends Bounds {
  guides: string;
  /** Changes that the user has turned down, and should not be offered again unasked. */
  rejected: Hunk[];
  canAsk: boolean;
  needsContext: boolean;
}

type Revision = Omit<ResultOf<'revise'>, 'type'>;

export function reviserView(ticket: Ticket, step: Step, task: TaskOf<'revise'>): View {
  const file = fileAt(ticket.proposal, task.path);
  const page = pageOf(task.path, draftOf(file), task.focus);
  const findings = ticket.findings.filter(({ id }) => task.findings.includes(id));
  const places = followIn(ticket, findings, task.path, page.text);
  return {
    ...briefingOf(ticket, step),
    page,
    scope: scopeOf(file),
    own: changedSpans(file),
    guides: guidesFor(ticket, task.path, focusText(page)),
    evidence: ticket.evidence,
    findings: findings.map((finding, index) => ({ ...finding, place: places[index]! })),
    grounds: roleOf(ticket, step.receiver).newFacts ? undefined : file.base,
    cites: ticket.evidence.length > 0 && isProse(task.path),
    rejected: hunksOf([file])
      .filter(
        ({ status, before }) => status === 'rejected' && before && focusText(page).includes(before),
      )
      .filter(({ before }) => !findings.some((finding) => asksFor(finding, before)))
      .slice(-10),
    canAsk: canAskForFacts(ticket),
    needsContext: findings.length > 0 || file.selection !== null,
  };
}

/** A user who sends a finding again wants its words changed after all. */
function asksFor({ author, anchor }: Finding, words: string): boolean {
  return (
    author !== 'user' && !!anchor && (anchor.quote.includes(words) || words.includes(anchor.quote))
  );
}

/** The writer on a text that exists. */
export async function revise(
  view: View,
  voice: Voice,
  onDraft: (text: string) => void,
): Promise<ResultOf<'revise'>> {
  const parts = await halving(view.page.focus, (blocks) => reviseBlocks(view, voice, blocks));
  const edits = disjoint(parts.flatMap((part) => part.edits));
  const [needs, gaps] = [parts.flatMap((part) => part.needs), parts.flatMap((part) => part.gaps)];

  const { focus, text } = view.page;
  const end = Math.max(focus.at(-1)!.end, edits.at(-1)?.end ?? 0);
  onDraft(
    splice(text.slice(0, end), edits).slice(Math.min(focus[0]!.start, edits[0]?.start ?? end)),
  );
  return { type: 'revise', edits, needs: needs.slice(0, MAX_NEEDS), gaps };
}

async function reviseBlocks(view: View, voice: Voice, blocks: Block[]): Promise<Revision> {
  const evidence = evidenceFor(view, blocks, voice.window);
  const prompt = promptFor(view, blocks, evidence, voice.window);
  const edits: Revision['edits'] = [];
  let reply = await voice.ask(prompt);
  const needs = (reply.needs ?? []).filter((need) => need.trim());
  let refusals = place(view, blocks, reply, edits);

  for (let round = 1; round <= CORRECTIONS && refusals.length > 0 && needs.length === 0; round++) {
    const feedback = lines(
      `Correction ${round}. Your other edits were taken, but these were refused. Send only these again, corrected, or leave them out.`,
      ...refusals.map(({ correction }) => correction),
    );
    reply = await voice.ask({ ...prompt, user: paragraphs(prompt.user, feedback) });
    const isAbandoned = reply.edits.length + reply.inserts.length === 0;
    if (isAbandoned) break;
    refusals = place(view, blocks, reply, edits);
    if (round === CORRECTIONS && refusals.length > 0 && edits.length === 0) {
      voice.forget();
      throw new BureauError(
        'model',
        t`None of the writer's edits of ${view.page.path} could be used.` +
          ` ${refusals[0]!.reason}`,
      );
    }
  }

  const unseen = view.evidence.length - evidence.length;
  const gaps = refusals.map(({ reason }) => reason);
  if (unseen > 0) {
    gaps.push(
      t`The brief is too long for the model, so the writer of ${view.page.path} saw only part of it.`,
    );
  }
  return { edits, needs, gaps };
}

function promptFor(
  view: View,
  blocks: Block[],
  evidence: Evidence[],
  window: number,
): Prompt<Reply> {
  const findings = view.findings.flatMap(({ place, anchor, fix, ...finding }) => {
    const index = place ? blocks.findIndex((block) => touches(block, place)) : -1;
    if (place && index < 0) return [];
    const words = anchor?.quote && anchor.quote.length < 200 ? ` “${anchor.quote}”` : '';
    const elsewhere =
      finding.path === view.page.path
        ? 'Whole document'
        : `Another writer has ${finding.path}. Make only this file's part of`;
    return `${place ? `¶${index + 1}${words}` : elsewhere}: ${wordsOf(finding)}${fix ? ` Suggested: “${fix}”` : ''}`;
  });
  return {
    system: lines(
      view.instructions,
      view.cites && CITATION_RULE,
      DATA_RULE,
      `Reply in JSON: {"edits":[{"from":1,"to":1,"quote":"","text":"","why":""}],"inserts":[{"after":1,"text":"","why":""}]${view.canAsk ? ',"needs":[]' : ''}}`,
      'from, to and after are ¶ numbers. text replaces quote: a few exact words that occur once there. An empty quote replaces the whole blocks. why is a few words.',
      view.canAsk &&
        'If the request needs facts from other files, make no edits: put up to 4 specific questions in needs.',
    ),
    user: paragraphs(
      view.guides,
      evidenceList(evidence),
      numbered(view.page, blocks, view.needsContext, window),
      fence(
        'rejected-by-the-user',
        lines(
          ...view.rejected.map(
            ({ before, text }) => `“${before.slice(0, 80)}” → “${text.slice(0, 80)}”`,
          ),
        ),
      ),
      requestOf(view),
      findings.length > 0 &&
        lines('Resolve these findings:', fence('findings', lines(...findings))),
    ),
    schema: view.canAsk ? EditsOrNeeds : Edits,
    // Room to rewrite every block, and to add some.
    replyTokens: Math.min(
      MAX_REPLY_TOKENS,
      Math.ceil(tokensIn(view.page, blocks) * 1.4) + Math.min(1200, Math.floor(window / 10)),
    ),
  };
}

/** All the evidence, unless it would crowd out the text: then what these blocks rest on comes first. */
function evidenceFor(
  { evidence, page, findings }: View,
  blocks: Block[],
  window: number,
): Evidence[] {
  const cited = blocks.flatMap((block) => citedIds(slice(page.text, block)));
  const wanted = new Set([...cited, ...findings.flatMap((finding) => finding.evidence)]);

  const ranked = evidence
    .toReversed()
    .sort((a, b) => Number(wanted.has(b.id)) - Number(wanted.has(a.id)));
  const kept = new Set(fitting(ranked, window * 0.35, ({ quote }) => estimateTokens(quote) + 15));
  return evidence.filter((item) => kept.has(item));
}
