import { t } from '@vscode/l10n';
import { clip, splice, touches, type Span } from '../text/span';
import { roleOf } from './course';
import type { Event } from './event';
import { draftOf, fileAt } from './proposal';
import { mayEdit } from './role';
import { pathsOf, type Failure, type Result, type Step } from './step';
import type { Ticket } from './ticket';

/** What a step hands back: a request to merge, which the mediator may refuse. */
export type Submission = { step: string; role: string } & (
  { result: Result; models: string[] } | { failure: Failure }
);

export type Admission = { events: Event[] } | { refused: string };

export function admit(ticket: Ticket, submission: Submission): Admission {
  const step = ticket.steps.find(({ id }) => id === submission.step);
  if (step?.state !== 'open') return { refused: t`The step is not open.` };
  if (step.receiver !== submission.role) {
    return { refused: t`The step was given to the ${step.receiver}.` };
  }
  if (step.visit !== ticket.visits.length - 1) {
    return { refused: t`The step read an earlier draft.` };
  }
  if ('failure' in submission) {
    return { events: [{ type: 'failed', step: step.id, failure: submission.failure }] };
  }

  const { result, models } = submission;
  const excess = overreach(ticket, step, result);
  return excess
    ? { refused: excess }
    : { events: [{ type: 'finished', step: step.id, result, models }] };
}

function overreach(ticket: Ticket, { task, receiver }: Step, result: Result): string | undefined {
  if (result.type !== task.type) {
    return `A ${task.type} step cannot return the result of a ${result.type} step.`;
  }
  if (result.type === 'route' && !ticket.teams.some(({ name }) => name === result.team)) {
    return t`There is no team named ${result.team}.`;
  }
  if (
    result.type === 'reflect' &&
    !result.lessons.every(({ role }) => ticket.retrospect?.roles.includes(role))
  ) {
    return t`A lesson is for a role that took no part.`;
  }
  if (
    (task.type === 'revise' || task.type === 'compose') &&
    !mayEdit(roleOf(ticket, receiver), task.path)
  ) {
    return t`The ${receiver} may not edit ${task.path}.`;
  }
  if (result.type === 'revise' && task.type === 'revise') {
    const draft = draftOf(fileAt(ticket.proposal, task.path));
    const isAllowed = (edit: Span, index: number): boolean =>
      edit.start >= (result.edits[index - 1]?.end ?? 0) && staysWithin(draft, edit, task.focus);
    if (!result.edits.every(isAllowed)) {
      return t`The edits overlap, or reach outside the blocks that the writer was given.`;
    }
  }
  const stray = t`The result is about a file or a finding that the step was not given.`;
  if ('remarks' in result && result.remarks.some(({ path }) => !pathsOf(task).includes(path))) {
    return stray;
  }
  if (result.type === 'verify' && task.type === 'verify') {
    return result.verdicts.every(({ finding }) => task.findings.includes(finding))
      ? undefined
      : stray;
  }
  return undefined;
}

/** Only the white space between and around the given spans may change with them. */
function staysWithin(text: string, edit: Span, spans: Span[]): boolean {
  const inside = spans
    .filter((span) => touches(span, edit))
    .map((span) => ({ ...clip(span, edit), text: '' }));
  const outside = splice(text.slice(0, edit.end), inside).slice(edit.start);
  const isPlaced =
    inside.length > 0 ||
    spans.some(
      (span) => !text.slice(Math.min(span.end, edit.end), Math.max(span.start, edit.start)).trim(),
    );
  return edit.start <= edit.end && edit.end <= text.length && isPlaced && !outside.trim();
}
