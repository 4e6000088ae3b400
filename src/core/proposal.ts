import { t } from '@vscode/l10n';
import * as z from 'zod';
import { splice } from '../text/span';
import { BureauError } from './errors';

export const Span = z.object({ start: z.number(), end: z.number() });

/** One change to a draft, as a writer or the user makes it. */
export const Edit = Span.extend({
  text: z.string(),
  reason: z.string(),
  /** The step that wrote it, or null for the user and for a finding's own fix. */
  step: z.string().nullable(),
  findings: z.array(z.number()),
});
export type Edit = z.infer<typeof Edit>;

/** An edit against a file's base text. Its text cites evidence as `[E<id>]`. */
export const Hunk = Edit.extend({
  id: z.number(),
  before: z.string(),
  status: z.enum(['pending', 'accepted', 'rejected']),
  /** What accepting it wrote and where. The file's hashes before and after reveal undo and redo. */
  landed: z
    .object({ text: z.string(), at: z.number(), from: z.string(), to: z.string() })
    .nullable(),
});
export type Hunk = z.infer<typeof Hunk>;

export const ProposedFile = z.object({
  path: z.string(),
  /** The version of the file that the hunks are against. */
  base: z.string(),
  exists: z.boolean(),
  /** The only part of the base that may change. */
  selection: Span.nullable(),
  /** In order, and without overlap. */
  hunks: z.array(Hunk),
  /** Hunks against earlier bases: those decided, and pending ones that are in conflict. */
  earlier: z.array(Hunk),
  /** Marks one of Bureau's own files, which code writes and no team works on. */
  isRecord: z.boolean().optional(),
});
export type ProposedFile = z.infer<typeof ProposedFile>;

export const Proposal = z.array(ProposedFile);
export type Proposal = z.infer<typeof Proposal>;

/** The hunks that make up the draft. */
export function standing(file: ProposedFile): Hunk[] {
  return file.hunks.filter((hunk) => hunk.status !== 'rejected');
}

/** The text that the team works on: the base with every standing hunk applied. */
export function draftOf(file: ProposedFile): string {
  return splice(file.base, standing(file));
}

/** The files that the team works on, which Bureau's own records are not. */
export function documentsIn(proposal: Proposal): ProposedFile[] {
  return proposal.filter(({ isRecord }) => !isRecord);
}

export function hunksOf(proposal: Proposal): (Hunk & { path: string })[] {
  return proposal.flatMap(({ path, earlier, hunks }) =>
    [...earlier, ...hunks].map((hunk) => ({ ...hunk, path })),
  );
}

export function pendingHunks(proposal: Proposal): (Hunk & { path: string })[] {
  return hunksOf(proposal).filter((hunk) => hunk.status === 'pending');
}

export function fileAt(proposal: Proposal, path: string): ProposedFile {
  const file = proposal.find((candidate) => candidate.path === path);
  if (!file) throw new BureauError('usage', t`This ticket does not work on ${path}.`);
  return file;
}
