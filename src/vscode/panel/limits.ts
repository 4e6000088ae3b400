import { t } from '@vscode/l10n';
import type { Some } from './view';

/** How much the panel shows. The diff, the brief and the report hold the rest. */
export const LIMITS = {
  rows: 200,
  steers: 50,
  path: 20,
  /** For a list inside a row of another. */
  nested: 20,
  quote: 400,
  prose: 2000,
  draft: 60_000,
};

export function first<T, Row>(all: T[], toRow: (item: T) => Row, count = LIMITS.rows): Some<Row> {
  const items = all.slice(0, count).map(toRow);
  return { items, more: all.length - items.length };
}

export function last<T>(all: T[], count: number): Some<T> {
  const items = all.slice(-count);
  return { items, more: all.length - items.length };
}

export function clip(text: string, length = LIMITS.quote, mark = '…'): string {
  if (text.length <= length) return text;
  return text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '') + mark;
}

export function clipDraft(text: string): string {
  return clip(text, LIMITS.draft, `…\n\n${t`(The rest is in the proposal.)`}`);
}
