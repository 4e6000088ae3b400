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
  /** As the user put it. */
  phrase: string;
}

const AT_MOST =
  /under|at most|no more than|not more than|no longer than|fewer than|less than|up to|within|max|or (less|fewer)|不超过|以内|以下|最多|(?<!不)少于/i;
const AT_LEAST = /at least|no (fewer|less) than|more than|over|min|or more|不少于|以上|至少/i;
const LENGTH =
  /((?:[a-z]+\.? ){0,3}|\p{sc=Han}{0,3} ?)(\d[\d,]*)(?: ?(?:-|–|to|and|到|至|~) ?(\d[\d,]*))?[ -]?(?:words?\b|个?字(?![符节段]))( or (?:less|fewer|more)| max\w*|以[内上下])?( each| per | for each)?/giu;

export function lengthOf(request: Request): Length | undefined {
  const match = demandsOf(request)
    .flatMap((demand) => [...demand.matchAll(LENGTH)].map((found) => ({ found, demand })))
    .at(-1);
  if (!match) return undefined;
  const [phrase, lead = '', first, second, tail = '', perPart] = match.found;
  const clause = match.demand
    .slice(0, match.found.index + lead.length)
    .split(/[,.;，。；]/)
    .at(-1)!;
  if (perPart || /\b(each|per|add|by|another|intro\w*|section)\b|每/i.test(clause.slice(-40))) {
    return undefined;
  }

  const [low, high] = [first!, second ?? first!].map((figure) =>
    Number(figure.replaceAll(',', '')),
  ) as [number, number];
  const bare = phrase.slice(lead.length).trim();
  if (second) return { min: low, max: high, phrase: bare };
  if (AT_MOST.test(lead + tail) && !/no (fewer|less)/i.test(lead)) {
    return { min: 0, max: high, phrase: `at most ${high} words` };
  }
  if (AT_LEAST.test(lead.replace(/\b\w+(over|min)\w*/gi, '') + tail)) {
    return { min: low, max: Infinity, phrase: `at least ${low} words` };
  }
  return { min: Math.floor(low * 0.8), max: Math.ceil(high * 1.2), phrase: `about ${low} words` };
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

const SCRIPTS: [string, string, RegExp][] = [
  ['Chinese', '中文|汉语', /\p{sc=Han}/gu],
  ['Japanese', '日语|日文', /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu],
  ['Korean', '韩语', /\p{sc=Hangul}/gu],
  ['Russian', '俄语', /\p{sc=Cyrillic}/gu],
  ['English', '英文|英语', /\p{sc=Latin}/gu],
];

/** The language that was asked for, if its script tells it apart. */
export function languageOf(request: Request): { name: string; letters: RegExp } | undefined {
  const named = demandsOf(request).flatMap((demand) =>
    SCRIPTS.filter(([name, chinese]) =>
      new RegExp(
        `(^|, |writ\\w+ (it )?)in (simplified )?${name}\\b|language: ?${name}|用(${chinese})`,
        'i',
      ).test(demand),
    ),
  );
  const [name, , letters] = named.at(-1) ?? [];
  return name && letters ? { name, letters } : undefined;
}
