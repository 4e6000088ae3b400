import * as z from 'zod';
import { lineFinder, slice, type Span } from '../text/span';

export const Level = z.enum(['must', 'should', 'optional']);
export type Level = z.infer<typeof Level>;

export const ProseDimension = z.enum(['structure', 'fact', 'style', 'compliance']);
export const CodeDimension = z.enum(['correctness', 'security', 'tests', 'design']);
export const Dimension = z.enum([...ProseDimension.options, ...CodeDimension.options]);
export type Dimension = z.infer<typeof Dimension>;

/** A finding as an editor or a check raises it. */
export const Remark = z.object({
  level: Level,
  dimension: Dimension,
  path: z.string(),
  /** A span of the text that was reviewed, or null for the document as a whole. */
  anchor: z
    .object({ start: z.number(), end: z.number(), line: z.number(), quote: z.string() })
    .nullable(),
  message: z.string(),
  /** Where code translated the message: its English, which is what code compares and models read. */
  untranslated: z.string().optional(),
  evidence: z.array(z.number()),
  /** Text to put in the anchor's place. */
  fix: z.string().nullable(),
  /** The role that raised it, `checks` for code, or `user`. */
  author: z.string(),
});
export type Remark = z.infer<typeof Remark>;

export type Wording = Pick<Remark, 'message' | 'untranslated'>;

/** Dismissals are remembered by `untranslated`, so rewording it brings dismissed findings back. */
export function worded(message: string, untranslated: string): Wording {
  return message === untranslated ? { message } : { message, untranslated };
}

/** A finding's message, the same whatever the language of the interface. */
export function wordsOf({ message, untranslated }: Wording): string {
  return untranslated ?? message;
}

export function anchorAt(
  text: string,
  { start, end }: Span,
  lineAt = lineFinder(text),
): Remark['anchor'] {
  return { start, end, line: lineAt(start), quote: slice(text, { start, end }) };
}

export const Verification = z.object({
  verdict: z.enum(['confirmed', 'refuted', 'unverified']),
  reason: z.string(),
});
export type Verification = z.infer<typeof Verification>;

export const Finding = Remark.extend({
  id: z.number(),
  /** The key in `ticket.versions` of the text that the anchor refers to. */
  version: z.string(),
  /** `sent` is with the writer; `closed` was fixed, or its place was reviewed again. */
  state: z.enum(['open', 'sent', 'closed', 'dismissed', 'refuted']),
  /** Null where no verifier was to look at it. */
  verification: Verification.nullable(),
});
export type Finding = z.infer<typeof Finding>;

export const Coverage = z.object({
  path: z.string(),
  state: z.enum(['reviewed', 'partial', 'skipped']),
  reason: z.string().nullable(),
});
export type Coverage = z.infer<typeof Coverage>;

export const ReviewReport = z.object({
  /** Ids of the findings that stood when the review ended. */
  findings: z.array(z.number()),
  checklist: z.partialRecord(Dimension, z.enum(['passed', 'remarks', 'failed', 'unchecked'])),
  coverage: z.array(Coverage),
  verdict: z.enum(['approved', 'needs_revision', 'blocked']),
  /** The models that judged. Empty when only the checks in code ran. */
  models: z.array(z.string()),
});
export type ReviewReport = z.infer<typeof ReviewReport>;

/** The user's own words in a finding: a reply to it, or why they sent a hunk back. */
export function commentIn(finding: Remark): string | undefined {
  const lead = finding.author === 'user' ? /\), saying: (.*)/s : /\nThe user replies: (.*)/s;
  return lead.exec(wordsOf(finding))?.[1];
}
