import { t } from '@vscode/l10n';
import * as z from 'zod';
import { hashOf } from '../text/hash';
import { estimateTokens, fitting } from '../text/size';
import { BureauError } from './errors';

// The shared facts, kept as a Markdown table that the user may edit.

export const FACTS_PATH = '.bureau/memory/facts.md';
const VERSION = 1;
const HEAD = ['| Subject | Field | Value | Origin | Version |', '| --- | --- | --- | --- | --- |'];
const RULE = /^[\s|:]*-[\s|:-]*$/;
const OPENING = `# Facts\n\n<!-- bureau-facts ${VERSION}. Edit freely: no agent overwrites a row that you have changed. -->\n\n`;
/** What one prompt may spend on facts, however many there are. */
const FACT_TOKENS = 700;

export const Wish = z.object({ subject: z.string(), field: z.string(), value: z.string() });
export type Wish = z.infer<typeof Wish>;

/** `origin` is the role that asked for it, or `user`. */
export const Fact = Wish.extend({ origin: z.string(), version: z.number() });
export type Fact = z.infer<typeof Fact>;

export function plainly(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_]+/g, ' ')
    .replace(/^ ?(the )?|[ .。]+$/g, '');
}

export function keyOf({ subject, field }: Wish): string {
  return `${plainly(subject)}\n${plainly(field)}`;
}

/** Follows the version, and no longer matches once the user edits the value. */
function seal(value: string): string {
  return hashOf(value).slice(0, 4);
}

function cellsOf(row: string): string[] {
  return row
    .trim()
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim().replaceAll('\\|', '|'));
}

/** The indexes of the lines that are rows of a table. Prose may hold a `|` too. */
function rowsIn(lines: string[]): number[] {
  let isInTable = false;
  return lines.flatMap((line, index) => {
    isInTable =
      line.includes('|') && (isInTable || /^\s*\|/.test(line) || RULE.test(lines[index + 1] ?? ''));
    return isInTable ? index : [];
  });
}

function factIn(line: string, index: number): Fact | undefined {
  const [subject = '', field = '', value = '', origin = '', stamp = ''] = cellsOf(line);
  const isHead = /^subject$/i.test(subject) && /^field$/i.test(field);
  if (isHead || RULE.test(line) || !(subject + field + value)) return undefined;
  if (!subject || !field || !value) {
    throw new BureauError(
      'usage',
      `${FACTS_PATH}:${index + 1}: ` + t`A fact needs a subject, a field and a value.`,
      { type: 'open-file', path: FACTS_PATH, line: index + 1 },
    );
  }
  const [version, sealed] = stamp.split('.');
  return {
    subject,
    field,
    value,
    origin: sealed === seal(value) && origin ? origin : 'user',
    version: Number(version) || 1,
  };
}

export function parseFacts(text: string): Fact[] {
  if (Number(/<!-- bureau-facts (\d+)/.exec(text)?.[1]) > VERSION) {
    throw new BureauError(
      'storage',
      t`${FACTS_PATH} was written by a later release. Update Bureau.`,
      { type: 'update' },
    );
  }
  const lines = text.split('\n');
  return rowsIn(lines).flatMap((index) => factIn(lines[index]!, index) ?? []);
}

function rowOf({ subject, field, value, origin, version }: Fact): string {
  const cells = [subject, field, value, origin, `${version}.${seal(value)}`];
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}

/** Changes only the rows of facts that changed, and adds new ones below the last row. */
export function factsText(text: string, facts: Fact[]): string {
  const opening = text.trim() ? `${text.trimEnd()}\n\n` : OPENING;
  const hasTable = rowsIn(text.split('\n')).length > 0;
  const lines = (hasTable ? text : `${opening}${HEAD.join('\n')}\n`).split('\n');
  const rows = rowsIn(lines);
  const unwritten = new Map(facts.map((fact) => [keyOf(fact), fact]));
  for (const index of rows) {
    const old = factIn(lines[index]!, index);
    const fact = old && unwritten.get(keyOf(old));
    if (!fact) continue;
    unwritten.delete(keyOf(fact));
    if (fact.value !== old.value) lines[index] = rowOf(fact);
  }
  return lines.toSpliced(rows.at(-1)! + 1, 0, ...[...unwritten.values()].map(rowOf)).join('\n');
}

/** The facts whose subject a text mentions; then, if there is room and they are wanted, the others. */
export function relevantFacts(facts: Fact[], text: string, withOthers: boolean): Fact[] {
  const words = ` ${plainly(text).replace(/[^\p{L}\p{N}]+/gu, ' ')} `;
  const isMentioned = ({ subject }: Fact): boolean => {
    const name = plainly(subject).replace(/[^\p{L}\p{N}]+/gu, ' ');
    return /\p{sc=Han}/u.test(name) ? words.includes(name) : words.includes(` ${name} `);
  };

  const ranked = [
    ...facts.filter(isMentioned),
    ...facts.filter((fact) => withOthers && !isMentioned(fact)),
  ];
  return fitting(ranked, FACT_TOKENS, (fact) => estimateTokens(factLine(fact)));
}

export function factLine({ subject, field, value }: Wish): string {
  return `${subject} · ${field}: ${value}`;
}

/** The subjects that start with a word, such as "Chapter", in the order of their numbers. */
export function itemsOf(facts: Fact[], word: string): string[] {
  const subjects = facts
    .map(({ subject }) => subject)
    .filter((subject) => plainly(subject).startsWith(plainly(word)));
  return [...new Set(subjects)].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
}
