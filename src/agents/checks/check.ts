import type { Evidence } from '../../core/evidence';
import type { Dimension, Level, Wording } from '../../core/finding';
import type { Ticket } from '../../core/ticket';
import { overlaps, type Span } from '../../text/span';
import type { Page } from '../page';

export interface CheckView {
  page: Page;
  /** What is to be checked: the team's changes, or the author's text when it made none. */
  spans: Span[];
  /** The file before the team's changes. Null when the author's own text is being read. */
  base: string | null;
  /** In a code review, the file before the change under review. */
  before: string | null;
  /** The part of the draft that the request is about. */
  scope: Span;
  isNew: boolean;
  evidence: Evidence[];
  banned: Ticket['banned'];
  request: Pick<Ticket, 'objective' | 'constraints' | 'steers'>;
}

export interface Fault extends Wording {
  /** A `hint` can be wrong, so it only points the editor at the place. */
  level: Level | 'hint';
  dimension: Dimension;
  span: Span | null;
  evidence?: number[];
  fix?: string;
}

/** Says whether the workspace has a file or folder at a path. */
export type Exists = (path: string) => boolean;

export type Check = (view: CheckView, exists: Exists) => Fault[];

/** The items that lie in the text being checked. */
export function within<T extends Span>({ spans }: CheckView, items: T[]): T[] {
  return items.filter((item) => spans.some((span) => overlaps(item, span)));
}
