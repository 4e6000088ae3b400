import * as z from 'zod';

/** A span of a source. Code copies the quote; a model only points at it. */
export const Evidence = z.object({
  /** Drafts cite it as `[E<id>]`. */
  id: z.number(),
  /** A path in the workspace, a URL, or null for the user's own request. */
  path: z.string().nullable(),
  /** The hash of the whole source when it was read. */
  hash: z.string(),
  heading: z.string(),
  startLine: z.number(),
  endLine: z.number(),
  page: z.number().nullable(),
  /** Whether the lines count in a text extracted from the source, such as a PDF or a web page. */
  converted: z.boolean(),
  quote: z.string(),
  /** From 0 to 1. The user's own words and files have 1. */
  trust: z.number(),
  /** The research question that it answers. */
  question: z.string(),
});
export type Evidence = z.infer<typeof Evidence>;

export function isOutside(path: string): boolean {
  return /^(https?|mcp):/.test(path);
}

export function sourceOf({
  path,
  startLine,
  endLine,
  page,
  converted,
}: Omit<Evidence, 'id'>): string {
  if (path === null) return 'the request';
  if (converted) return page === null ? path : `${path}, page ${page}`;
  return `${path}, ${startLine === endLine ? `line ${startLine}` : `lines ${startLine}–${endLine}`}`;
}
