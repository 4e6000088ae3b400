import { t } from '@vscode/l10n';
import * as z from 'zod';
import type { Evidence } from '../core/evidence';
import { wordsOf, type Finding } from '../core/finding';
import type { Edit } from '../core/proposal';
import type { Block } from '../text/blocks';
import { tidyCitations } from '../text/markup';
import { clip, contains, lineFinder, overlaps, slice, touches, type Span } from '../text/span';
import {
  combined,
  fitter,
  Insertion,
  Replacement,
  resolveInsertion,
  resolveReplacement,
  type Resolved,
} from './edits';
import { novelty, objection, type Objection } from './guards';
import type { Page } from './page';
import { lines, requestOf, type Briefing } from './prompt';

/** A request with one of these words may turn one kind of block into another. */
const RESHAPES =
  /\b(lists?|bullets?|headings?|paragraphs?|prose|quotes?|structure\w*|format\w*)\b|列表|标题|段落|引用|结构|格式/i;

export const Edits = z.object({ edits: z.array(Replacement), inserts: z.array(Insertion) });

/** What a writer's edits are held to. */
export interface Bounds extends Briefing {
  page: Page;
  /** The user's selection, or all of the draft. */
  scope: Span;
  /** The text that the team wrote itself, which no guard protects. */
  own: Span[];
  evidence: Evidence[];
  findings: (Finding & { place: Span | null })[];
  /** For a role that may add no facts: the only text whose names and figures it may use. */
  grounds: string | undefined;
  /** Whether the text can cite evidence. In code, `[E1]` is code. */
  cites: boolean;
}

/** Adds the usable edits of a reply to `edits`, and says what is wrong with each of the others. */
export function place(
  view: Bounds,
  blocks: Block[],
  reply: z.infer<typeof Edits>,
  edits: Omit<Edit, 'step'>[],
): Objection[] {
  const { page, findings } = view;
  const fit = fitter(page);
  const demands = lines(requestOf(view), ...findings.map(wordsOf));
  const sources = lines(...view.evidence.map(({ quote }) => quote));
  const faulted = findings.flatMap(({ place }) => place ?? []);

  function take(resolved: Resolved, why: string): Objection | undefined {
    if (typeof resolved === 'string') {
      return { correction: resolved, reason: t`It does not point at one exact place in the text.` };
    }
    const edit = clip(resolved, view.scope);
    const isOwn = view.own.some((span) => contains(span, edit)) && edit.end - edit.start < 1500;
    const problem =
      (isOwn ? undefined : objection(page, edit, demands, sources, faulted)) ??
      novelty(edit.text, view.grounds);
    if (problem) return problem;

    const isRepeat = (piece: Span & { text: string }): boolean =>
      edits.some(
        (other) =>
          other.start === piece.start && other.end === piece.end && other.text === piece.text,
      );
    const pieces = fit(edit).filter((piece) => !isRepeat(piece));
    // Neighbouring deletions may share a blank line.
    for (const piece of pieces) {
      const clash = edits.find((other) => overlaps(other, piece));
      if (clash && slice(page.text, clip(clash, piece)).trim()) {
        return { correction: 'it overlaps another edit', reason: t`It overlaps another edit.` };
      }
    }
    const block = blocks.filter((candidate) => touches(candidate, edit));
    const answered = findings.filter(
      ({ place }) => !place || block.some((candidate) => touches(candidate, place)),
    );
    edits.push(
      ...pieces.map((piece) => ({
        ...piece,
        reason: why.trim() || t`No reason given`,
        findings: answered.map(({ id }) => id),
      })),
    );
    return undefined;
  }

  const tidy = <T extends { text: string }>(edit: T): T =>
    view.cites ? { ...edit, text: tidyCitations(edit.text) } : edit;
  const [replacements, inserts] = combined(reply.edits.map(tidy), reply.inserts.map(tidy));
  const refusal = (name: string, number: number, { correction, reason }: Objection): Objection => {
    const line = lineFinder(page.text)((blocks[number - 1] ?? blocks[0]!).start);
    return {
      correction: `${name} was refused: ${correction}.`,
      reason: t`An edit near line ${line} of ${page.path} was refused.` + ` ${reason}`,
    };
  };
  const insert = (insertion: Insertion): Objection | undefined => {
    const problem = take(resolveInsertion(page, blocks, insertion), insertion.why);
    return problem && refusal(`The insert after ¶${insertion.after}`, insertion.after, problem);
  };
  const replace = (edit: Replacement): Objection | undefined => {
    const problem = take(resolveReplacement(page, blocks, edit, !RESHAPES.test(demands)), edit.why);
    const name = `The edit of ¶${edit.from}${edit.quote && ` “${edit.quote}”`}`;
    return problem && refusal(name, edit.from, problem);
  };
  // Of several pieces at one point, the first taken comes first in the text.
  return [
    ...inserts.filter(({ after }) => after === 0).map(insert),
    ...replacements.map(replace),
    ...inserts.filter(({ after }) => after !== 0).map(insert),
  ].filter((refused) => refused !== undefined);
}
