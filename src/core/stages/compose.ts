import { t } from '@vscode/l10n';
import { blocksOf } from '../../text/blocks';
import { shareIn } from '../../text/terms';
import type { Evidence } from '../evidence';
import { itemsOf } from '../facts';
import { draftOf, hunksOf, type Edit, type ProposedFile } from '../proposal';
import type { Step } from '../step';
import type { Stage } from '../team';
import type { Ticket } from '../ticket';
import { finished, type Job } from './kind';

// The write stage on a blank page.

export function isBlank(ticket: Ticket, file: ProposedFile): boolean {
  if (file.isRecord || ticket.change) return false;
  return !draftOf(file).trim() || (ticket.team!.target === 'new' && hunksOf([file]).length === 0);
}

/** The sections that have evidence, in the order of the plan. */
export function outlineIn(evidence: Evidence[]): string[] {
  return [...new Set(evidence.flatMap(({ section }) => section ?? []))];
}

/** Evidence that was recalled, or that the user added, goes to the section that it is most like. */
export function sectionOf({ section, quote }: Evidence, all: Evidence[]): string | undefined {
  const fit = (title: string): number =>
    shareIn(
      quote,
      [title, ...all.filter((item) => item.section === title).map((item) => item.quote)].join('\n'),
    );
  return section ?? outlineIn(all).sort((a, b) => fit(b) - fit(a))[0];
}

/** One job for the whole; one for each item in turn; or one for each section together, then the frame. */
export function compositions(
  ticket: Ticket,
  stage: Stage,
  { path }: ProposedFile,
  steps: Step[],
): Omit<Job, 'receiver'>[] {
  const items = stage.items === undefined ? [] : itemsOf(ticket.facts, stage.items);
  if (items.length > 0) {
    const due = items.slice(0, finished(steps, 'compose').length + 1);
    return due.map((section) => ({
      label: section,
      task: { type: 'compose', path, part: 'item', section },
    }));
  }
  const outline = stage.each === 'item' ? outlineIn(ticket.evidence) : [];
  if (outline.length < 2) return [{ label: path, task: { type: 'compose', path, part: 'whole' } }];
  if (finished(steps, 'compose').length >= outline.length) {
    return [
      { label: t`The opening and the close`, task: { type: 'compose', path, part: 'frame' } },
    ];
  }
  return outline.map((section) => ({
    label: section,
    task: { type: 'compose', path, part: 'section', section },
  }));
}

/** A new document arrives as one hunk for each section, so that each can be decided apart. */
export function composed(ticket: Ticket, file: ProposedFile, steps: Step[]): Edit[] {
  const outline = outlineIn(ticket.evidence);
  const written = finished(steps, 'compose').filter(({ task }) => task.path === file.path);
  const parts = written
    .toSorted(
      (a, b) => outline.indexOf(a.task.section ?? '') - outline.indexOf(b.task.section ?? ''),
    )
    .map(({ id, result }) => ({ step: id, text: result.text }))
    .concat(written.map(({ id, result }) => ({ step: id, text: result.closing ?? '' })))
    .filter(({ text }) => text.trim());
  if (parts.length === 0) return [];

  const common = { start: 0, end: draftOf(file).length, findings: [] };
  if (common.end > 0) {
    const text = `${parts.map((part) => part.text.trim()).join('\n\n')}\n`;
    return [
      {
        ...common,
        text,
        step: parts[0]!.step,
        reason: t`Replaces the document with the new draft`,
      },
    ];
  }
  const sections = parts.flatMap(({ step, text }) =>
    sectionTexts(text, file.path).map((section) => ({ step, section })),
  );
  return sections.map(({ step, section }, index) => ({
    ...common,
    step,
    // Each section takes the blank line above it, so that any choice of them is well spaced.
    text: `${index > 0 ? '\n' : ''}${section}\n`,
    reason:
      sections.length > 1
        ? t`Section ${index + 1} of ${sections.length} of the new draft`
        : t`The new draft`,
  }));
}

function sectionTexts(text: string, path: string): string[] {
  const blocks = blocksOf(text, path);
  const openings = blocks.filter(
    ({ kind }, index) =>
      index === 0 || (kind === 'heading' && blocks[index - 1]!.kind !== 'heading'),
  );
  return openings.map(({ start }, index) =>
    text.slice(start, openings[index + 1]?.start).trimEnd(),
  );
}
