import { hasWritten } from '../../core/course';
import { changedSpans, scopeOf } from '../../core/draft';
import { anchorAt, type Remark } from '../../core/finding';
import { draftOf, fileAt } from '../../core/proposal';
import type { ResultOf, TaskOf } from '../../core/step';
import type { Ticket } from '../../core/ticket';
import { lineFinder } from '../../text/span';
import { pageOf } from '../page';
import type { CheckView, Exists, Fault } from './check';
import { brokenLinks, doubledWords, undefinedFootnotes } from './copy';
import { language, length, outline } from './request';
import {
  inventedLinks,
  noCitations,
  placeholders,
  unknownCitations,
  unsourcedFigures,
} from './sources';

const CHECKS = [
  unknownCitations,
  noCitations,
  inventedLinks,
  unsourcedFigures,
  placeholders,
  length,
  outline,
  language,
  doubledWords,
  brokenLinks,
  undefinedFootnotes,
];

export function checkView(ticket: Ticket, { path, focus }: TaskOf<'check'>): CheckView {
  const file = fileAt(ticket.proposal, path);
  const { objective, constraints, steers, evidence } = ticket;
  const isWritten = hasWritten(ticket);
  return {
    page: pageOf(path, draftOf(file), focus),
    spans: isWritten ? changedSpans(file) : focus,
    base: isWritten ? file.base : null,
    scope: scopeOf(file),
    isNew: ticket.team!.target === 'new',
    evidence,
    request: { objective, constraints, steers },
  };
}

/** The checks that need no model. */
export function check(view: CheckView, exists: Exists): ResultOf<'check'> {
  const { path, text } = view.page;
  const lineAt = lineFinder(text);
  const remark = ({ level, dimension, span, message, evidence = [], fix }: Fault): Remark => ({
    level: level === 'hint' ? 'should' : level,
    dimension,
    path,
    anchor: span && anchorAt(text, span, lineAt),
    message,
    evidence,
    fix: fix ?? null,
    author: 'checks',
  });
  const faults = CHECKS.flatMap((run) => run(view, exists));
  return {
    type: 'check',
    known: faults.filter(({ level }) => level !== 'hint').map(remark),
    hints: faults.filter(({ level }) => level === 'hint').map(remark),
  };
}
