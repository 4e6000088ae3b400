import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { worded } from '../../core/finding';
import { isMarkdown } from '../../text/blocks';
import {
  citations,
  footnoteDefinitions,
  footnoteReferences,
  linkTargets,
  matches,
  without,
  withoutCode,
} from '../../text/markup';
import { splitsWord } from '../../text/quote';
import { sentencesIn } from '../../text/sentences';
import { contains, slice } from '../../text/span';
import { overlapOf, termsIn } from '../../text/terms';
import { within, type Check } from './check';

// Slips in any text, the author's included.

/** Words that English seldom doubles on purpose, unlike "had had" and "that that". */
const DOUBLED =
  /\b(the|a|an|of|to|and|or|for|with|are|was|be|it|this|from|by|at|as|we|will|can|not)\s+\1\b(?![-'’])/gi;

export const doubledWords: Check = (view) => {
  const prose = view.page.focus.filter(({ kind }) => kind === 'prose' || kind === 'heading');
  return within(view, matches(withoutCode(view.page.text), DOUBLED))
    .filter((span) => prose.some((block) => contains(block, span)))
    .filter(({ start, end }) => !/^\S+\s+[A-Z]/.test(view.page.text.slice(start, end)))
    .map((span) => ({
      level: 'should',
      dimension: 'style',
      span,
      ...worded(t`“${span.value}” is written twice.`, `“${span.value}” is written twice.`),
      fix: span.value,
    }));
};

export const brokenLinks: Check = (view, exists) => {
  const { path, text } = view.page;
  if (!isMarkdown(path)) return [];
  const resolves = (target: string): boolean => {
    const file = target
      .replace(/[#?].*/, '')
      .replace(/(%[\da-f]{2})+/gi, (bytes) =>
        Buffer.from(bytes.replaceAll('%', ''), 'hex').toString(),
      );
    const resolved = posix.join(posix.dirname(path), file);
    // What lies outside the workspace cannot be told. Site generators link to pages without `.md`.
    const stem = resolved.replace(/\.html$|\/$/, '');
    return (
      !file || resolved.startsWith('..') || [resolved, `${stem}.md`, `${stem}.mdx`].some(exists)
    );
  };
  const isAuthors = (target: string): boolean => view.base === null || view.base.includes(target);
  return within(view, linkTargets(text))
    .filter(({ value }) => !/^([a-z][a-z+.-]*:|[#@{$])/i.test(value) && !value.startsWith('//'))
    .filter(({ value }) => {
      // A path from a site's root, or from a document with no folder, depends on where it is served.
      const isUnknowable = value.startsWith('/') || path.startsWith('untitled:');
      return isUnknowable
        ? !isAuthors(value) && !view.evidence.some(({ quote }) => quote.includes(value))
        : !resolves(value);
    })
    .map((span) => ({
      level: isAuthors(span.value) ? 'should' : 'must',
      dimension: 'structure',
      span,
      ...worded(
        t`The link to ${span.value} leads to no file.`,
        `The link to ${span.value} leads to no file.`,
      ),
    }));
};

export const undefinedFootnotes: Check = (view) => {
  if (!isMarkdown(view.page.path)) return [];
  const defined = new Set(footnoteDefinitions(view.page.text).map(({ value }) => value));
  return within(view, footnoteReferences(view.page.text))
    .filter(({ value }) => !defined.has(value))
    .map((span) => ({
      level: view.base === null ? 'should' : 'must',
      dimension: 'structure',
      span,
      ...worded(
        t`The footnote [^${span.value}] has no definition.`,
        `The footnote [^${span.value}] has no definition.`,
      ),
    }));
};

/** Writers of different sections do not see each other's work. A summary may repeat on purpose. */
export const repetition: Check = ({ page, isNew }) => {
  if (!isNew) return [];
  const bodyStart = page.blocks.filter(({ kind }) => kind === 'heading')[1]?.start ?? 0;
  const sentences = page.focus
    .filter(({ kind, start }) => kind === 'prose' && start >= bodyStart)
    .flatMap((block) => sentencesIn(page.text, block))
    .map((span) => ({ span, terms: termsIn(without(slice(page.text, span), citations)) }))
    .filter(({ terms }) => terms.size >= 6);
  return sentences
    .filter(({ terms }, index) =>
      sentences.slice(0, index).some((earlier) => overlapOf(earlier.terms, terms) >= 0.8),
    )
    .slice(0, 10)
    .map(({ span }) => ({
      level: 'hint',
      dimension: 'structure',
      span,
      ...worded(t`This sentence repeats an earlier one.`, 'This sentence repeats an earlier one.'),
    }));
};

export const bannedTerms: Check = (view) => {
  if (view.banned.length === 0) return [];
  const [text, targets] = [withoutCode(view.page.text), linkTargets(view.page.text)];
  return view.banned.flatMap(({ term, instead }) => {
    // A list may ban one spelling of a name in favour of another, as with "Github" and "GitHub".
    const found = matches(text, patternOf(term)).filter(
      ({ start, end, value }) =>
        value !== instead && !splitsWord(text, start) && !splitsWord(text, end),
    );
    return within(view, found)
      .filter((span) => !targets.some((target) => contains(target, span)))
      .map((span) => ({
        level: 'must',
        dimension: 'compliance',
        span,
        ...worded(t`“${span.value}” is a banned term.`, `“${span.value}” is a banned term.`),
        fix: instead === null ? undefined : inCaseOf(span.value, term, instead),
      }));
  });
};

/** Matches a term in any letter case, however it is wrapped. */
function patternOf(term: string): RegExp {
  const escaped = term.replace(
    /[^\p{L}\p{N}\s]/gu,
    (mark) => `\\u{${mark.codePointAt(0)!.toString(16)}}`,
  );
  return new RegExp(escaped.replace(/\s+/g, '\\s+'), 'giu');
}

/** A capital that the list's term lacks belongs to the sentence, unless the case is the fault. */
function inCaseOf(found: string, term: string, instead: string): string {
  const opens = /^\p{Lu}/u.test(found) && /^\p{Ll}/u.test(term);
  const isFixed = /\p{Lu}/u.test(instead) || instead === term.toLowerCase();
  return opens && !isFixed ? instead.charAt(0).toUpperCase() + instead.slice(1) : instead;
}
