import { t } from '@vscode/l10n';
import { languageOf, lengthOf, outlineOf } from '../../core/constraints';
import { worded } from '../../core/finding';
import { headingText } from '../../text/blocks';
import { count } from '../../text/count';
import { citations, footnoteDefinitions, without, withoutCode } from '../../text/markup';
import { countWords } from '../../text/size';
import { slice } from '../../text/span';
import type { Check } from './check';

// Whether the draft is what the user asked for, as far as code can tell.

export const length: Check = ({ page, scope, base, isNew, request }) => {
  const wanted = lengthOf(request);
  if (base === null || !wanted) return [];
  const words = countWords(
    without(without(slice(page.text, scope), citations), footnoteDefinitions),
  );
  if (words >= wanted.min && words <= wanted.max) return [];
  const size = count(words, 'word');
  const fault = `The text has ${words} words, and the request is for ${wanted.phrase}.`;
  const wording =
    words > wanted.max
      ? worded(
          t`The text has ${size}, and the request is for ${wanted.title}. Cut what matters least.`,
          `${fault} Cut what matters least.`,
        )
      : worded(
          t`The text has ${size}, and the request is for ${wanted.title}. Say more of what the evidence holds.`,
          `${fault} Say more of what the evidence holds.`,
        );
  // In a revision, the figure may be meant for only a part of the text.
  return [{ level: isNew ? 'must' : 'hint', dimension: 'compliance', span: null, ...wording }];
};

export const outline: Check = ({ page, base, request }) => {
  if (base === null) return [];
  const headings = page.blocks
    .filter(({ kind }) => kind === 'heading')
    .map((block) => headingText(page.text, block).toLowerCase());
  let from = 0;
  return outlineOf(request).flatMap((title) => {
    const at = headings.findIndex(
      (heading, index) => index >= from && heading.includes(title.toLowerCase()),
    );
    from = Math.max(from, at + 1);
    const wording = worded(
      t`The outline's section “${title}” is missing or out of order.`,
      `The outline's section “${title}” is missing or out of order.`,
    );
    return at < 0 ? { level: 'must', dimension: 'structure', span: null, ...wording } : [];
  });
};

export const language: Check = ({ page, isNew, request }) => {
  const wanted = languageOf(request);
  if (!isNew || !wanted) return [];
  const text = withoutCode(page.text);
  const share = (text.match(wanted.letters)?.length ?? 0) / (text.match(/\p{L}/gu)?.length ?? 1);
  if (share >= 0.2) return [];
  const wording = worded(
    t`The request is for ${wanted.title}, and the draft is in another language.`,
    `The request is for ${wanted.name}, and the draft is in another language.`,
  );
  return [{ level: 'must', dimension: 'compliance', span: null, ...wording }];
};
