import { hasWritten } from '../../core/course';
import { changedSpans, scopeOf } from '../../core/draft';
import { anchorAt, type Remark } from '../../core/finding';
import { draftOf, fileAt } from '../../core/proposal';
import { sidesOf } from '../../core/stages/inspections';
import type { ResultOf, TaskOf } from '../../core/step';
import type { Ticket } from '../../core/ticket';
import { maskSecrets } from '../../text/code/secrets';
import { lineFinder, type Span } from '../../text/span';
import { pageOf } from '../page';
import type { CheckView, Exists, Fault } from './check';
import { bannedTerms, brokenLinks, doubledWords, repetition, undefinedFootnotes } from './copy';
import { language, length, outline } from './request';
import { secrets } from './secrets';
import {
  inventedLinks,
  noCitations,
  placeholders,
  uncitedParagraphs,
  unknownCitations,
  unsourcedFigures,
} from './sources';

const CHECKS = [
  unknownCitations,
  noCitations,
  inventedLinks,
  unsourcedFigures,
  uncitedParagraphs,
  repetition,
  placeholders,
  length,
  outline,
  language,
  bannedTerms,
  doubledWords,
  brokenLinks,
  undefinedFootnotes,
];

export function checkViews(ticket: Ticket, { files }: TaskOf<'check'>): CheckView[] {
  return files.map(({ path, focus }) => checkView(ticket, path, focus));
}

function checkView(ticket: Ticket, path: string, focus: Span[]): CheckView {
  const file = fileAt(ticket.proposal, path);
  const { objective, constraints, steers, evidence } = ticket;
  const isWritten = hasWritten(ticket);
  return {
    page: ticket.change
      ? { path, text: draftOf(file), blocks: [], focus: [] }
      : pageOf(path, draftOf(file), focus),
    before: ticket.change && sidesOf(ticket, file).before,
    spans: isWritten ? changedSpans(file) : focus,
    base: isWritten ? file.base : null,
    scope: scopeOf(file),
    isNew: ticket.team!.target === 'new',
    evidence,
    banned: ticket.banned,
    request: { objective, constraints, steers },
  };
}

/** The checks that need no model. */
export function check(views: CheckView[], exists: Exists): ResultOf<'check'> {
  const results = views.map((view) => checkFile(view, exists));
  return {
    type: 'check',
    known: results.flatMap(({ known }) => known),
    hints: results.flatMap(({ hints }) => hints),
  };
}

function checkFile(view: CheckView, exists: Exists): Omit<ResultOf<'check'>, 'type'> {
  const { path, text } = view.page;
  const lineAt = lineFinder(text);
  const remark = ({ level, dimension, span, evidence = [], fix, ...wording }: Fault): Remark => ({
    level: level === 'hint' ? 'should' : level,
    dimension,
    path,
    anchor: span && anchorAt(view.before === null ? text : maskSecrets(text), span, lineAt),
    ...wording,
    evidence,
    fix: fix ?? null,
    author: 'checks',
  });
  const faults = (view.before === null ? CHECKS : [secrets]).flatMap((run) => run(view, exists));
  return {
    known: faults.filter(({ level }) => level !== 'hint').map(remark),
    hints: faults.filter(({ level }) => level === 'hint').map(remark),
  };
}
