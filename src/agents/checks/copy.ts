import { posix } from 'node:path';
import { isMarkdown } from '../../text/blocks';
import {
  footnoteDefinitions,
  footnoteReferences,
  linkTargets,
  matches,
  withoutCode,
} from '../../text/markup';
import { contains } from '../../text/span';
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
      message: `“${span.value}” is written twice.`,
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
      message: `The link to ${span.value} leads to no file.`,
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
      message: `The footnote [^${span.value}] has no definition.`,
    }));
};
