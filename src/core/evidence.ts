import { t } from '@vscode/l10n';
import * as z from 'zod';
import { hashOf } from '../text/hash';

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
  /** The section of the outline that it was gathered for, if there is one. */
  section: z.string().optional(),
  /** For a derived figure, which has no path: its script, and the evidence that the script uses. */
  calculation: z.object({ script: z.string(), from: z.array(z.number()) }).optional(),
});
export type Evidence = z.infer<typeof Evidence>;

export function isOutside(path: string): boolean {
  return /^(https?|mcp):/.test(path);
}

/** Evidence that a researcher has picked, before the brief gives it a number. */
export const Found = Evidence.omit({ id: true });
export type Found = z.infer<typeof Found>;

/** Evidence that lies in no file: the user's own words, or a calculation. */
export function stated(quote: string): Found {
  const place = { path: null, heading: '', startLine: 1, endLine: 1, page: null, converted: false };
  return { ...place, hash: hashOf(quote), quote, trust: 1, question: '' };
}

/** Numbers new evidence on from the old, leaving out quotes that the brief holds already. */
export function numbered(known: Evidence[], found: Found[]): Evidence[] {
  const holds = (outer: Found, inner: Found): boolean =>
    outer.path === inner.path && outer.quote.includes(inner.quote);
  const fresh = found.filter((item, index) => {
    const isCovered = (other: Found, at: number): boolean =>
      other.section === item.section && holds(other, item) && (at < index || !holds(item, other));
    return !known.some((other) => holds(other, item)) && !found.some(isCovered);
  });
  return fresh.map((item, index) => ({ ...item, id: (known.at(-1)?.id ?? 0) + index + 1 }));
}

/** Names the evidence's place in a document or a prompt, where the interface's language has no say. */
export function citationOf({
  path,
  startLine,
  endLine,
  page,
  converted,
  calculation,
}: Found): string {
  if (calculation) return `a calculation from ${inputsOf(calculation)}`;
  if (path === null) return 'the request';
  if (converted) return page === null ? path : `${path}, page ${page}`;
  return `${path}, ${startLine === endLine ? `line ${startLine}` : `lines ${startLine}–${endLine}`}`;
}

/** Names the evidence's place on screen. */
export function sourceOf({
  path,
  startLine,
  endLine,
  page,
  converted,
  calculation,
}: Found): string {
  if (calculation) return t`a calculation from ${inputsOf(calculation)}`;
  if (path === null) return t`the request`;
  if (converted) return page === null ? path : t`${path}, page ${page}`;
  return startLine === endLine
    ? t`${path}, line ${startLine}`
    : t`${path}, lines ${startLine}–${endLine}`;
}

function inputsOf({ from }: { from: number[] }): string {
  return from.map((id) => `E${id}`).join(', ');
}

/** A stretch of a source that a search found. */
export const Passage = Evidence.pick({
  hash: true,
  heading: true,
  page: true,
  converted: true,
  trust: true,
}).extend({
  path: z.string(),
  line: z.number(),
  text: z.string(),
  score: z.number(),
});
export type Passage = z.infer<typeof Passage>;
