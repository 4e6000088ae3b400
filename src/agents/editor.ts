import { t } from '@vscode/l10n';
import * as z from 'zod';
import { hasWritten } from '../core/course';
import { changedSpans } from '../core/draft';
import type { Evidence } from '../core/evidence';
import { anchorAt, Level, ProseDimension, wordsOf, type Remark } from '../core/finding';
import { draftOf, fileAt, type Hunk } from '../core/proposal';
import type { ResultOf, Step, TaskOf } from '../core/step';
import type { Ticket } from '../core/ticket';
import type { Block } from '../text/blocks';
import { citedIds } from '../text/markup';
import { mentionOf } from '../text/mentions';
import { findQuote, withinQuote } from '../text/quote';
import { slice, splice, touches, type Span } from '../text/span';
import { fitter, unmasked } from './edits';
import { objection } from './guards';
import { focusText, numbered, pageOf, tokensIn, type Page } from './page';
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

const Note = z.object({
  block: z.int(),
  quote: z.string(),
  message: z.string(),
  dimension: ProseDimension,
  level: Level,
  fix: z.string().nullable(),
});
const Reply = z.object({ findings: z.array(Note) });

interface View extends Briefing, Pick<TaskOf<'review'>, 'known' | 'hints'> {
  role: string;
  page: Page;
  guides: string;
  evidence: Evidence[];
  /** What the editor judges: the author's text, a new document, or the team's changes to a text. */
  subject: 'text' | 'document' | 'changes';
  changes: (Span & { hunk: Hunk })[];
}

export function editorView(
  ticket: Ticket,
  step: Step,
  { path, focus, known, hints }: TaskOf<'review'>,
): View {
  const file = fileAt(ticket.proposal, path);
  const page = pageOf(path, draftOf(file), focus);
  const isNew =
    ticket.team!.target === 'new' && file.earlier.every(({ status }) => status !== 'accepted');
  return {
    ...briefingOf(ticket, step),
    role: step.receiver,
    page,
    guides: guidesFor(ticket, path, focusText(page)),
    evidence: ticket.evidence,
    subject: !hasWritten(ticket) ? 'text' : isNew ? 'document' : 'changes',
    changes: changedSpans(file),
    known,
    hints,
  };
}

export async function edit(view: View, voice: Voice): Promise<ResultOf<'review'>> {
  const parts = await halving(view.page.focus, async (blocks) => {
    const { findings } = await voice.ask({
      system: lines(
        view.instructions,
        DATA_RULE,
        'Reply in JSON: {"findings":[{"block":1,"quote":"","message":"","dimension":"structure|fact|style|compliance","level":"must|should|optional","fix":null}]}',
        'block is a ¶ number, or 0 for the whole. quote is a few exact words that occur once there. fix replaces quote, if that alone mends it.',
      ),
      user: userPrompt(view, blocks, voice.window),
      schema: Reply,
      replyTokens: 500 + Math.ceil(tokensIn(view.page, blocks) * 0.6),
    });
    return findings
      .filter(({ message }) => message.trim())
      .map((note) => remarkFrom(view, blocks, note));
  });

  const isSplit = view.subject === 'document' && parts.length > 1;
  const gap = t`${view.page.path} was too long for the editor to read at once, so whether it covers the whole request was not judged.`;
  return { type: 'review', remarks: parts.flat(), gaps: isSplit ? [gap] : [] };
}

function userPrompt(view: View, blocks: Block[], window: number): string {
  const { page, subject } = view;
  const numberOf = (span: Span): number => blocks.findIndex((block) => touches(block, span)) + 1;
  const listed = (remarks: Remark[]): string[] =>
    remarks.flatMap(({ anchor, ...remark }) => {
      if (!anchor) return wordsOf(remark);
      return numberOf(anchor) ? `¶${numberOf(anchor)}: ${wordsOf(remark)}` : [];
    });
  const changes = view.changes.flatMap(({ hunk, ...span }) => {
    const deleted = hunk.text ? 0 : numberOf({ start: span.start - 2, end: span.end + 2 });
    const number = numberOf(span) || deleted;
    const now =
      hunk.text.length > 80 ? `${hunk.text.slice(0, 35)} … ${hunk.text.slice(-35)}` : hunk.text;
    return number ? `¶${number}: ${JSON.stringify(hunk.before)} → ${JSON.stringify(now)}` : [];
  });
  const isWhole = blocks.length === page.blocks.length;

  return paragraphs(
    view.guides,
    evidenceList(subject === 'changes' ? view.evidence : citedIn(view, blocks)),
    numbered(page, blocks, subject !== 'text', window),
    subject === 'changes' && fence('changes', lines(...changes)),
    requestOf(view),
    subject === 'changes' &&
      'Judge only the changes: do they meet the request, keep the meaning and add no fault?',
    subject !== 'changes' &&
      !isWhole &&
      'This is part of the document. Do not report what the rest may hold.',
    listed(view.known).length > 0 &&
      lines('Already reported, so leave out:', ...listed(view.known)),
    listed(view.hints).length > 0 &&
      lines('Check these, and report those that are real:', ...listed(view.hints)),
  );
}

/** The user's own request backs any block, cited or not. */
function citedIn({ evidence, page }: View, spans: Span[]): Evidence[] {
  const ids = new Set(spans.flatMap((span) => citedIds(slice(page.text, span))));
  for (const { id, calculation } of evidence) {
    if (ids.has(id)) calculation?.from.forEach((input) => ids.add(input));
  }
  return evidence.filter(({ id, question }) => ids.has(id) || question === '');
}

function remarkFrom(view: View, blocks: Block[], note: z.infer<typeof Note>): Remark {
  const { page } = view;
  const { level, dimension, quote } = note;
  // The numbers are this step's own, and mean nothing to the user or the writer.
  const message = note.message.replace(/¶ ?(\d+)/g, (mark, number: string) => {
    const meant = blocks[Number(number) - 1];
    return meant ? mentionOf(page.text, meant) : mark;
  });
  const remark = { level, dimension, message, path: page.path, author: view.role, fix: null };
  const named = blocks[note.block - 1];
  const inNamed = named ? findQuote(page.text, named, quote) : [];
  // A quote that occurs once in all the blocks is a surer guide than a miscounted number.
  const found =
    inNamed.length > 0 ? inNamed : blocks.flatMap((block) => findQuote(page.text, block, quote));
  const span = found.length === 1 ? found[0] : named;
  if (!span) return { ...remark, anchor: null, evidence: [] };

  const block = blocks.find((candidate) => touches(candidate, span))!;
  const mentioned = [...message.matchAll(/\bE(\d+)\b/g)].map((match) => Number(match[1]));
  const nearest = citedIds(page.text.slice(span.start, block.end)).slice(0, 1);
  const ids = mentioned.length > 0 ? mentioned : dimension === 'fact' ? nearest : [];
  const evidence = view.evidence.filter(({ id }) => ids.includes(id)).map(({ id }) => id);
  if (found.length !== 1 || note.fix === null) {
    return { ...remark, anchor: anchorAt(page.text, span), evidence };
  }

  const change = withinQuote(
    page.text,
    block,
    span,
    quote,
    unmasked(note.fix, slice(page.text, block)),
  );
  const pieces = objection(page, change, '', '') ? [] : fitter(page)(change);
  const fix = splice(page.text.slice(0, change.end), pieces).slice(change.start);
  return {
    ...remark,
    anchor: anchorAt(page.text, change),
    evidence,
    fix: pieces.length > 0 ? fix : null,
  };
}
