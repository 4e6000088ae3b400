import * as z from 'zod';
import type { Evidence } from '../core/evidence';
import type { Finding } from '../core/finding';
import { type Edit } from '../core/proposal';
import type { Block } from '../text/blocks';
import { clip, contains, overlaps, slice, touches, type Span } from '../text/span';
import {
  fitter,
  Insertion,
  joinDeletions,
  Replacement,
  resolveInsertion,
  resolveReplacement,
  type Resolved,
} from './edits';
import { novelty, objection } from './guards';
import { type Page } from './page';
import { lines, requestOf, type Briefing } from './prompt';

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
}

/** Adds the usable edits of a reply to `edits`, and says what is wrong with each of the others. */
export function place(
  view: Bounds,
  blocks: Block[],
  reply: z.infer<typeof Edits>,
  edits: Omit<Edit, 'step'>[],
): string[] {
  const { page, findings } = view;
  const fit = fitter(page);
  const demands = lines(requestOf(view), ...findings.map(({ message }) => message));
  const sources = lines(...view.evidence.map(({ quote }) => quote));

  function take(resolved: Resolved, why: string): string | undefined {
    if (typeof resolved === 'string') return resolved;
    const edit = clip(resolved, view.scope);
    const isOwn = view.own.some((span) => contains(span, edit)) && edit.end - edit.start < 1500;
    const problem =
      (isOwn ? undefined : objection(page, edit, demands, sources)) ??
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
      if (clash && slice(page.text, clip(clash, piece)).trim()) return 'it overlaps another edit';
    }
    const block = blocks.filter((candidate) => touches(candidate, edit));
    const answered = findings.filter(
      ({ place }) => !place || block.some((candidate) => touches(candidate, place)),
    );
    edits.push(
      ...pieces.map((piece) => ({
        ...piece,
        reason: why.trim() || 'No reason given',
        findings: answered.map(({ id }) => id),
      })),
    );
    return undefined;
  }

  const replaced = joinDeletions(reply.edits).map((edit) => {
    const problem = take(resolveReplacement(page, blocks, edit), edit.why);
    return (
      problem &&
      `The edit of ¶${edit.from}${edit.quote && ` “${edit.quote}”`} was refused: ${problem}.`
    );
  });
  const inserted = reply.inserts.map((insert) => {
    const problem = take(resolveInsertion(page, blocks, insert), insert.why);
    return problem && `The insert after ¶${insert.after} was refused: ${problem}.`;
  });
  return [...replaced, ...inserted].filter((refusal) => refusal !== undefined);
}
