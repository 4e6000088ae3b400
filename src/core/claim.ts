import { t } from '@vscode/l10n';
import * as z from 'zod';
import { BureauError } from './errors';

// The record of what a document's sentences rest on: one file for each document, one line for each
// claim. Lines are sorted by their claim, so that branches which add different claims merge.

const FOLDER = '.bureau/evidence/';
const VERSION = 1;
const HEADER = JSON.stringify({ format: 'bureau-evidence', version: VERSION });

const Header = z.object({ format: z.literal('bureau-evidence'), version: z.number() });

export const Support = z.enum(['supported', 'partly', 'contradicted', 'unverified']);
export type Support = z.infer<typeof Support>;

export const ClaimSource = z.object({
  path: z.string(),
  line: z.number(),
  endLine: z.number(),
  /** A file that git ignores is not quoted. The quote's hash and length stand in for it. */
  quote: z.string().optional(),
  digest: z.string().optional(),
  length: z.number().optional(),
  converted: z.boolean().optional(),
  /** How often the source held the quote, and hashes of the lines around it, to tell twins apart. */
  count: z.number(),
  around: z.string(),
});
export type ClaimSource = z.infer<typeof ClaimSource>;

export const Claim = z.object({
  claim: z.string(),
  verdict: Support,
  sources: z.array(ClaimSource),
  origin: z.object({
    ticket: z.string(),
    /** The step that wrote or judged it, and that step's role. */
    step: z.string().nullable(),
    role: z.string().nullable(),
    judges: z.array(z.string()),
    reviews: z.number(),
    date: z.string(),
  }),
});
export type Claim = z.infer<typeof Claim>;

export function recordPathOf(document: string): string {
  return `${FOLDER}${document}.jsonl`;
}

export function isRecordPath(path: string): boolean {
  return path.startsWith(FOLDER);
}

export function documentOf(recordPath: string): string {
  return recordPath.slice(FOLDER.length, -'.jsonl'.length);
}

export function parseClaims(path: string, text: string): Claim[] {
  return text.split('\n').flatMap((line, index) => {
    if (!line.trim()) return [];
    const value = jsonIn(line);
    const version = line.includes('"format":') ? Header.safeParse(value).data?.version : undefined;
    if (version !== undefined && version > VERSION) {
      throw new BureauError('storage', t`${path} was written by a later release. Update Bureau.`, {
        type: 'update',
      });
    }
    if (version !== undefined) return [];
    const claim = Claim.safeParse(value).data;
    if (claim) return claim;
    const fault = t`Line ${index + 1} of ${path} is not a claim.`;
    const advice = /^(<{7}|={7}|>{7})/.test(line)
      ? t`Finish the merge, keeping the lines of both sides.`
      : t`Mend or delete that line.`;
    throw new BureauError('storage', `${fault} ${advice}`, {
      type: 'open-file',
      path,
      line: index + 1,
    });
  });
}

function jsonIn(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** Records differ on which of two sentences holds the marks of emphasis that stand between them. */
export function claimKey(words: string): string {
  return words.replace(/^[*_~ ]+|(?<![*_~ ])[*_~ ]+$/g, '');
}

/** Of two records of one claim, the later stands. */
export function claimsText(claims: Claim[]): string {
  const latest = new Map(claims.map((claim) => [claimKey(claim.claim), claim]));
  const lines = [...latest.values()]
    .sort((a, b) => (a.claim < b.claim ? -1 : 1))
    .map((claim) => JSON.stringify(Claim.parse(claim)));
  return `${[HEADER, ...lines].join('\n')}\n`;
}
