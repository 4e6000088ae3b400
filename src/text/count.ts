import { t } from '@vscode/l10n';

// Each form is a whole phrase, because a language may put the number elsewhere, or a word beside it.
const NOUNS = {
  branch: (n: string) => [t`1 branch`, t`${n} branches`],
  call: (n: string) => [t`1 call`, t`${n} calls`],
  change: (n: string) => [t`1 change`, t`${n} changes`],
  claim: (n: string) => [t`1 claim`, t`${n} claims`],
  decision: (n: string) => [t`1 decision`, t`${n} decisions`],
  file: (n: string) => [t`1 file`, t`${n} files`],
  finding: (n: string) => [t`1 finding`, t`${n} findings`],
  hunk: (n: string) => [t`1 hunk`, t`${n} hunks`],
  quote: (n: string) => [t`1 quote`, t`${n} quotes`],
  result: (n: string) => [t`1 result`, t`${n} results`],
  retry: (n: string) => [t`1 retry`, t`${n} retries`],
  review: (n: string) => [t`1 review`, t`${n} reviews`],
  rework: (n: string) => [t`1 rework`, t`${n} reworks`],
  search: (n: string) => [t`1 search`, t`${n} searches`],
  step: (n: string) => [t`1 step`, t`${n} steps`],
  ticket: (n: string) => [t`1 ticket`, t`${n} tickets`],
  token: (n: string) => [t`1 token`, t`${n} tokens`],
  word: (n: string) => [t`1 word`, t`${n} words`],
};

/** Such as "1 hunk" or "1,200 words". */
export function count(amount: number, noun: keyof typeof NOUNS): string {
  const [one, many] = NOUNS[noun](amount.toLocaleString('en'));
  return amount === 1 ? one! : many!;
}
