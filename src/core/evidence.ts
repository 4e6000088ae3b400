import * as z from 'zod';

/** A span of a source. Code copies the quote; a model only points at it. */
export const Evidence = z.object({
  /** Drafts cite it as `[E<id>]`. */
  id: z.number(),
  /** Null for the user's own request. */
  path: z.string().nullable(),
  /** The hash of the whole source when it was read. */
  hash: z.string(),
  heading: z.string(),
  startLine: z.number(),
  endLine: z.number(),
  quote: z.string(),
  /** From 0 to 1. The user's own words and files have 1. */
  trust: z.number(),
  /** The research question that it answers. */
  question: z.string(),
});
export type Evidence = z.infer<typeof Evidence>;

export function sourceOf({ path, startLine, endLine }: Omit<Evidence, 'id'>): string {
  if (path === null) return 'the request';
  return `${path}, ${startLine === endLine ? `line ${startLine}` : `lines ${startLine}–${endLine}`}`;
}
