import { t } from '@vscode/l10n';
import { worded } from '../../core/finding';
import { isProse } from '../../text/blocks';
import { canonicalFigure, figuresIn } from '../../text/figures';
import { citations, citedIds, linkTargets, matches, withoutCode } from '../../text/markup';
import { countWords } from '../../text/size';
import { slice } from '../../text/span';
import { within, type Check, type CheckView, type Fault } from './check';

// Whether what the team wrote rests on its evidence.

export const unknownCitations: Check = (view) => {
  const { page, base, evidence } = view;
  if (base === null || !isProse(page.path) || (evidence.length === 0 && !view.isNew)) return [];
  return within(view, citations(page.text))
    .filter(
      ({ value }) =>
        !evidence.some(({ id }) => id === Number(value)) && !base.includes(`[E${value}]`),
    )
    .map((span) => {
      const wording = worded(
        t`There is no evidence E${span.value}. Cite evidence that the brief holds, or remove the claim.`,
        `There is no evidence E${span.value}. Cite evidence that the brief holds, or remove the claim.`,
      );
      return { level: 'must', dimension: 'fact', span, ...wording };
    });
};

export const noCitations: Check = ({ page, isNew, evidence }) => {
  const isResearched = evidence.some(({ question }) => question !== '');
  if (!isNew || !isResearched || citations(page.text).length > 0 || /\[\^\d+\]/.test(page.text)) {
    return [];
  }
  const wording = worded(
    t`The draft cites no evidence. Put the marker of its source, such as [E1], after each fact.`,
    'The draft cites no evidence. Put the marker of its source, such as [E1], after each fact.',
  );
  return [{ level: 'must', dimension: 'fact', span: null, ...wording }];
};

function givenText({ request, base }: CheckView): string {
  return [
    request.objective,
    ...request.constraints,
    ...request.steers.map(({ text }) => text),
    base,
  ].join('\n');
}

export const inventedLinks: Check = (view) => {
  if (view.base === null || !isProse(view.page.path)) return [];
  const known = [givenText(view), ...view.evidence.map(({ quote }) => quote)].join('\n');
  return within(view, linkTargets(view.page.text))
    .filter(({ value }) => /^([a-z][a-z+.-]*:|\/\/)/i.test(value) && !known.includes(value))
    .map((span) => ({
      level: 'must',
      dimension: 'fact',
      span,
      ...worded(
        t`No source holds the address ${span.value}. Remove it.`,
        `No source holds the address ${span.value}. Remove it.`,
      ),
    }));
};

/** A figure can be a sum or a rounding of its sources, so this is only a hint. */
export const unsourcedFigures: Check = (view) => {
  const { page, evidence, base } = view;
  if (base === null || evidence.length === 0) return [];
  const given = figuresIn(givenText({ ...view, base: view.isNew ? '' : base }));

  return page.focus.flatMap((block): Fault[] => {
    if (block.kind !== 'prose' && block.kind !== 'table') return [];
    const text = slice(page.text, block);
    const ids = citedIds(text);
    const cited = evidence.filter(({ id, question }) => ids.includes(id) || question === '');
    const sourced = figuresIn(cited.map(({ quote, heading }) => `${heading} ${quote}`).join('\n'));
    const figures = matches(
      withoutCode(text).replace(/^\s*\d+[.)] /, (marker) => ' '.repeat(marker.length)),
      /(?<![\w.^])\d+(?:[.,]\d+)*/g,
    )
      .filter(
        ({ value }) => !sourced.has(canonicalFigure(value)) && !given.has(canonicalFigure(value)),
      )
      .map(({ start, end, value }) => ({
        start: block.start + start,
        end: block.start + end,
        value,
      }));
    return within(view, figures).map((span) => ({
      level: 'hint',
      dimension: 'fact',
      span,
      ...worded(
        t`The figure ${span.value} is not in the evidence that its paragraph cites.`,
        `The figure ${span.value} is not in the evidence that its paragraph cites.`,
      ),
      evidence: cited.filter(({ id }) => ids.includes(id)).map(({ id }) => id),
    }));
  });
};

export const placeholders: Check = (view) => {
  if (view.base === null) return [];
  const { text } = view.page;
  return within(view, matches(withoutCode(text), /\[TODO[:：]\s*([^\]]*)\]/g)).map((span) => {
    const wanted = text.slice(span.end - 1 - span.value.length, span.end - 1);
    return {
      level: 'should',
      dimension: 'fact',
      span,
      ...worded(
        t`No source gives this, so it is yours to fill in: ${wanted}`,
        `No source gives this, so it is yours to fill in: ${wanted}`,
      ),
    };
  });
};

/** A long paragraph with no citation may be analysis, or may be unsupported. */
export const uncitedParagraphs: Check = ({ page, isNew, evidence }) => {
  if (!isNew || evidence.every(({ question }) => question === '')) return [];
  return page.focus
    .filter((block) => block.kind === 'prose' && countWords(slice(page.text, block)) > 45)
    .filter((block) => !/\[(E\d|\^|TODO)/.test(slice(page.text, block)))
    .map((span) => ({
      level: 'hint',
      dimension: 'fact',
      span,
      ...worded(
        t`This paragraph cites nothing. Does it state facts?`,
        'This paragraph cites nothing. Does it state facts?',
      ),
    }));
};
