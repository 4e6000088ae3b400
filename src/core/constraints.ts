import { t } from '@vscode/l10n';
import type { Ticket } from './ticket';

// The parts of a request that code can check. The editor checks the rest.

type Request = Pick<Ticket, 'objective' | 'constraints' | 'steers'>;

/** The user's words, oldest first, so that a later demand overrides an earlier one. */
function demandsOf({ objective, constraints, steers }: Request): string[] {
  return [objective, ...constraints, ...steers.flatMap(({ text, step }) => (step ? text : []))];
}

export interface Length {
  min: number;
  max: number;
  /** Such as "about 500 words": for models, and for the user. */
  phrase: string;
  title: string;
}

const NEGATION = /(?:\b(?:no|not|never)|n['’]t) (?:(?:go|be|run|to|write|use) )?/;
const UPPER = /under|below|at most|up to|within|max(?:imum)?|(?:fewer|less|shorter) than/;
const LOWER = /over|above|at least|min(?:imum)?|(?:more|longer) than|exceed\w*/;
/** A bound stands right before its figure. Elsewhere, as in "life under water", it is the topic. */
const BOUND = new RegExp(
  `(${NEGATION.source})?\\b(?:(${UPPER.source})|${LOWER.source})(?:[.:]? (?:of|about|around|length))*[.:]? $`,
  'i',
);
const LENGTH =
  /((?:[a-z]+\.? ){0,3}|\p{sc=Han}{0,3} ?)(\d[\d,]*)(?: ?(?:-|–|to|and|到|至|~) ?(\d[\d,]*))?[ -]?(?:words?\b|个?字(?![符节段]))( or (?:less|fewer|more)| max\w*|以[内上下])?( each| per | for each)?/giu;

export function lengthOf(request: Request): Length | undefined {
  const match = demandsOf(request)
    .flatMap((demand) => [...demand.matchAll(LENGTH)].map((found) => ({ found, demand })))
    .at(-1);
  if (!match) return undefined;
  const [phrase, lead = '', first, second, tail = '', perPart] = match.found;
  const before = match.demand.slice(0, match.found.index + lead.length);
  const clause = before.split(/[,.;，。；]/).at(-1)!;
  if (perPart || /\b(each|per|add|by|another|intro\w*|section)\b|每/i.test(clause.slice(-40))) {
    return undefined;
  }

  const [low, high] = [first!, second ?? first!].map((figure) =>
    Number(figure.replaceAll(',', '')),
  ) as [number, number];
  const bare = phrase.slice(lead.length).trim();
  if (second) return { min: low, max: high, phrase: bare, title: bare };
  const bound = boundOf(before, lead.replace(/[a-z]/gi, '') + tail);
  if (bound === 'upper') {
    return { min: 0, max: high, phrase: `at most ${high} words`, title: t`at most ${high} words` };
  }
  if (bound === 'lower') {
    return {
      min: low,
      max: Infinity,
      phrase: `at least ${low} words`,
      title: t`at least ${low} words`,
    };
  }
  return {
    min: Math.floor(low * 0.8),
    max: Math.ceil(high * 1.2),
    phrase: `about ${low} words`,
    title: t`about ${low} words`,
  };
}

/** `beside` is what follows the figure, and any Chinese that leads up to it. */
function boundOf(before: string, beside: string): 'upper' | 'lower' | undefined {
  const [bound, negation, upper] = BOUND.exec(before) ?? [];
  if (bound) return Boolean(upper) === Boolean(negation) ? 'lower' : 'upper';
  if (/less|fewer|max|不超过|以内|以下|最多|(?<!不)少于/i.test(beside)) return 'upper';
  return /more|不少于|以上|至少/i.test(beside) ? 'lower' : undefined;
}

/** The headings of "outline: Costs; Risks; Advice". */
export function outlineOf(request: Request): string[] {
  const list =
    demandsOf(request)
      .flatMap(
        (demand) => /^\s*(?:outline|sections|headings|大纲)\s*[:：](.+)/is.exec(demand)?.[1] ?? [],
      )
      .at(-1) ?? '';
  return list
    .split(/[;；\n]/.test(list) ? /[;；\n]/ : /[,，、]/)
    .map((heading) => heading.trim())
    .filter(Boolean);
}

interface Language {
  name: string;
  title: string;
  /** How a request in Chinese names it. */
  chinese: string;
  letters: RegExp;
}

const LANGUAGES: Language[] = [
  { name: 'Chinese', title: t`Chinese`, chinese: '中文|汉语', letters: /\p{sc=Han}/gu },
  {
    name: 'Japanese',
    title: t`Japanese`,
    chinese: '日语|日文',
    letters: /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu,
  },
  { name: 'Korean', title: t`Korean`, chinese: '韩语', letters: /\p{sc=Hangul}/gu },
  { name: 'Russian', title: t`Russian`, chinese: '俄语', letters: /\p{sc=Cyrillic}/gu },
  { name: 'English', title: t`English`, chinese: '英文|英语', letters: /\p{sc=Latin}/gu },
];

/** The language that was asked for, if its script tells it apart. */
export function languageOf(request: Request): Language | undefined {
  const named = demandsOf(request).flatMap((demand) =>
    LANGUAGES.filter(({ name, chinese }) =>
      new RegExp(
        `(^|, |writ\\w+ (it )?)in (simplified )?${name}\\b|language: ?${name}|用(${chinese})`,
        'i',
      ).test(demand),
    ),
  );
  return named.at(-1);
}
