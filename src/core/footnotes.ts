import { posix } from 'node:path';
import { isMarkdown, isProse } from '../text/blocks';
import { citations, escapeMarkdown, footnoteDefinitions, footnoteReferences } from '../text/markup';
import { slice, splice, type Splice } from '../text/span';
import { withoutReferences } from '../text/statements';
import { citationOf, isOutside, type Evidence } from './evidence';
import type { Ticket } from './ticket';

/** A Markdown link to the evidence's place, from a document at the given path. */
export function linkTo(evidence: Evidence, from: string, name = citationOf(evidence)): string {
  const { path, heading } = evidence;
  const label = escapeMarkdown(name);
  if (path === null || path.startsWith('mcp:')) return label;
  if (isOutside(path)) {
    const title = heading.split(' › ')[0] || path;
    return `[${escapeMarkdown(title)}](${percentEncoded(path, /[\s()<>\\]/g)})`;
  }
  // A document with no folder yet links from the workspace's root.
  const folder = posix.dirname(`/${from}`);
  const target = from.startsWith('untitled:') ? `/${path}` : posix.relative(folder, `/${path}`);
  return `[${label}](${hrefOf(target)}${fragmentOf(evidence)})`;
}

/** A path as the target of a Markdown link. */
export function hrefOf(path: string): string {
  return percentEncoded(path, /[\s%#?:()<>[\]\\]/g);
}

/** VS Code follows a link to a line of a Markdown file, but not one to a range. */
function fragmentOf({ converted, page, startLine }: Evidence): string {
  if (converted) return page === null ? '' : `#page=${page}`;
  return `#L${startLine}`;
}

function percentEncoded(text: string, unsafe: RegExp): string {
  const parentheses: Record<string, string> = { '(': '%28', ')': '%29' };
  return text.replace(unsafe, (found) => parentheses[found] ?? encodeURIComponent(found));
}

/** What a footnote says. The user's own words, and notes that are in no file, get none. */
function noteOn(source: Evidence, from: string, all: Evidence[]): string | undefined {
  const { path, calculation } = source;
  if (!calculation) {
    return path === null || path.startsWith('untitled:') ? undefined : linkTo(source, from);
  }
  const inputs = all
    .filter(({ id }) => calculation.from.includes(id))
    .map((input) => linkTo(input, from));
  return `Calculated as ${escapeMarkdown(arithmeticOf(calculation.script))} from ${inputs.join(' and ')}`;
}

/** A script as a reader would write it, if it is plain arithmetic, perhaps rounded at the end. */
function arithmeticOf(script: string): string {
  const [, sum = script] = /^Math\.round\(((?:[^()]|\([^()]*\))*)\)$/.exec(script) ?? [];
  if (/[^\d\s.()+*/-]|[*/]{2}/.test(sum)) return script;
  const written = sum.replaceAll('*', '×').replaceAll('/', '÷');
  return sum === script ? written : `${written}, rounded to a whole number,`;
}

export type Citing = Pick<Ticket, 'evidence' | 'citations' | 'team'>;

/** A fact-check corrects someone's document, so it cites as that does, which may be not at all. */
function styleFor(document: string, { citations: style, team }: Citing): Citing['citations'] {
  const isCorrecting =
    team?.target === 'files' && team.stages.some(({ kind }) => kind === 'factcheck');
  if (!isCorrecting || team.citations || style === 'none') return style;
  if (footnoteDefinitions(document).length > 0) return 'footnotes';
  return withoutReferences(document) === document ? 'none' : 'inline';
}

export interface Footnotes {
  /** Turns the citations in a hunk's text into footnote references. */
  render(text: string): string;
  /** The definitions that the references rendered so far need, by label. */
  added: Map<string, { evidence: number; definition: string }>;
}

/** Numbers footnotes on from those that the document has, and reuses any that it has already. */
export function footnotesFor(path: string, document: string, citing: Citing): Footnotes {
  const [{ evidence }, style] = [citing, styleFor(document, citing)];
  const added: Footnotes['added'] = new Map();
  const defined = document.includes('[^') ? footnoteDefinitions(document) : [];
  const labels = new Map(
    defined.map((note) => [slice(document, note).replace(/^\S+\s*/, ''), note.value]),
  );
  let highest = Math.max(0, ...(document.match(/(?<=\[\^)\d{1,6}(?=\])/g) ?? []).map(Number));

  function reference(source: Evidence): string {
    const link = isMarkdown(path) && noteOn(source, path, evidence);
    if (!link || style === 'none') return '';
    if (style === 'inline') return ` (${link})`;
    if (!labels.has(link)) {
      const label = String(++highest);
      labels.set(link, label);
      added.set(label, { evidence: source.id, definition: `[^${label}]: ${link}` });
    }
    return `[^${labels.get(link)}]`;
  }

  function render(text: string): string {
    // In code, and in a text revised without evidence, nothing is a citation.
    if (!isProse(path) || (evidence.length === 0 && document !== '')) return text;
    const references = citations(text).flatMap((citation) => {
      const source = evidence.find(({ id }) => id === Number(citation.value));
      if (source) return { ...citation, text: reference(source) };
      // The author's own text may hold something like "[E501]".
      return document.includes(`[E${citation.value}]`)
        ? []
        : { ...citation, text: ' [unverified]' };
    });
    return splice(text, references).replace(/(\[\^\d+\])\1+/g, '$1');
  }
  return { render, added };
}

/** The text that adds definitions to the end of a document. */
export function footnoteBlock(document: string, definitions: string[]): string {
  const endsInNote = /^\[\^.*\n?$/.test(
    document.slice(document.lastIndexOf('\n', document.length - 2) + 1),
  );
  const isTerminated = document.endsWith('\n');
  const gap = (isTerminated ? '' : '\n') + (endsInNote || document.endsWith('\n\n') ? '' : '\n');
  return gap + definitions.join('\n') + (isTerminated ? '\n' : '');
}

/** Removes the definitions whose last reference went between `before` and `kept`. */
export function orphanedFootnotes(before: string, kept: string): Splice[] {
  const labelsIn = (text: string): Set<string> =>
    new Set(footnoteReferences(text).map(({ value }) => value));
  const [used, stillUsed] = [labelsIn(before), labelsIn(kept)];
  return footnoteDefinitions(before)
    .filter(({ value }) => used.has(value) && !stillUsed.has(value))
    .map(({ start, end }) => ({ start, end: Math.min(end + 1, before.length), text: '' }));
}
