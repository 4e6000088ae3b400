import { t } from '@vscode/l10n';
import { figuresIn } from '../text/figures';
import { overlapOf, termsIn } from '../text/terms';
import type { Found } from './evidence';
import type { Question, Step, TaskOf } from './step';

// What code can tell about the state of the research, with no model.

const SAME_SUBJECT = 0.5;
const ALIKE_QUESTIONS = 0.6;

/** Pairs of quotes, from different sources, that say much the same with different figures. */
export function disagreements<T extends Found>(evidence: T[]): [T, T][] {
  const claims = evidence
    .map((item) => ({
      item,
      figures: [...figuresIn(item.quote)],
      terms: termsIn(item.quote.replace(/\d/g, '')),
    }))
    .filter(
      ({ item, figures, terms }) => item.path !== null && figures.length > 0 && terms.size >= 3,
    );
  return claims.flatMap((a, index) =>
    claims
      .slice(index + 1)
      .filter((b) => a.item.path !== b.item.path && overlapOf(a.terms, b.terms) >= SAME_SUBJECT)
      .filter(
        (b) =>
          a.figures.some((figure) => !b.figures.includes(figure)) &&
          b.figures.some((figure) => !a.figures.includes(figure)),
      )
      .map((b): [T, T] => [a.item, b.item]),
  );
}

/** Says what is poor about a split into branches, if anything is. */
export function faultOfSplit(questions: Question[]): string | undefined {
  if (questions.length < 3) {
    return t`The plan has only ${questions.length} of the 3 or more branches that deep research calls for.`;
  }
  const terms = questions.map(({ question }) => termsIn(question));
  const alike = terms.filter((own, index) =>
    terms.slice(0, index).some((other) => overlapOf(own, other) >= ALIKE_QUESTIONS),
  );
  return alike.length > 0
    ? t`${alike.length} of the plan's ${questions.length} branches nearly repeat another.`
    : undefined;
}

/** The weak spots that are worth one more branch, the gravest first. Each names the branch it is in. */
export function weakSpots(branches: Step[]): { branch: Step; question: string; label: string }[] {
  const found = branches.flatMap((branch) =>
    branch.result?.type === 'search'
      ? branch.result.evidence.map((item) => ({ ...item, branch }))
      : [],
  );
  const sourcesOf = ({ id }: Step): number =>
    new Set(
      found
        .filter(({ branch }) => branch.id === id || branch.parent === id)
        .map(({ path }) => path),
    ).size;

  const questionOf = ({ task }: Step): string => (task as TaskOf<'search'>).question;

  const failed = branches
    .filter(({ failure }) => failure)
    .map((branch) => ({
      branch,
      question: `Once more: ${questionOf(branch)}`,
      label: t`Once more: ${branch.label}`,
    }));
  const disputed = disagreements(found).map(([a, b]) => ({
    branch: a.branch,
    question: `Which is right: “${a.quote}” or “${b.quote}”?`,
    label: t`Which is right: “${a.quote}” or “${b.quote}”?`,
  }));
  const thin = branches
    .filter(
      (branch) =>
        branch.result?.type === 'search' &&
        branch.result.confidence !== 'high' &&
        sourcesOf(branch) <= 1,
    )
    .filter(({ task }) => task.type === 'search' && task.origin === 'plan')
    .map((branch) => ({
      branch,
      question: `From other sources: ${questionOf(branch)}`,
      label: t`From other sources: ${branch.label}`,
    }));
  return [...failed, ...disputed, ...thin];
}
