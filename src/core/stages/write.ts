import { blocksOf } from '../../text/blocks';
import { byPosition } from '../../text/span';
import { inTurn } from '../apply';
import { advance, earlierStage, enter, queuedSteers, rolesOf, visitsSince } from '../course';
import { focusOf, withEdits } from '../draft';
import type { Event } from '../event';
import { follow } from '../locate';
import { draftOf, fileAt, hunksOf, type Edit, type ProposedFile } from '../proposal';
import type { Step } from '../step';
import type { Stage } from '../team';
import type { Ticket } from '../ticket';
import { failureGaps, finished, partsOf, type Job, type StageKind } from './kind';

/** A writer composes a new document, or edits the blocks that it is given. */
export const write: StageKind = {
  jobs(ticket, stage) {
    return rolesOf(ticket, stage, 'writer').flatMap((receiver) =>
      ticket.proposal.flatMap((file) =>
        jobsFor(ticket, stage, file).map((job) => ({ ...job, receiver })),
      ),
    );
  },

  tolerates: (steps) => (steps.some(({ state }) => state === 'done') ? 'if-asked' : 'never'),

  merge(ticket, _stage, steps) {
    const revisions = finished(steps, 'revise').map(({ result }) => result);
    const needs = [...new Set(revisions.flatMap((revision) => revision.needs))];
    // Edits made without the facts are dropped: the writer starts again once it has them.
    if (needs.length > 0 && canAskForFacts(ticket)) {
      const questions = needs.map((question) => ({ question, keywords: '' }));
      return [{ type: 'briefed', evidence: [], gaps: [], needs: questions }];
    }
    const gaps = [
      ...needs.map((need) => `The writer lacked: ${need}`),
      ...revisions.flatMap((revision) => revision.gaps),
      ...failureGaps(steps),
    ];
    return inTurn(
      ticket,
      ...ticket.proposal.map((file) => (now: Ticket) => propose(now, file.path, steps)),
      { type: 'briefed', evidence: [], gaps, needs: [] },
    );
  },

  leave(ticket) {
    if (ticket.needs.length > 0) return enter(ticket, earlierStage(ticket, 'research'), 'facts');
    if (queuedSteers(ticket).length > 0)
      return enter(ticket, ticket.visits.at(-1)!.stage, 'request');
    return advance(ticket);
  },
};

/** A writer may have facts looked up once for each request of the user's. */
export function canAskForFacts(ticket: Ticket): boolean {
  const stage = ticket.team!.stages[earlierStage(ticket, 'research')];
  const hasAsked = visitsSince(ticket, 'request').some(({ why }) => why === 'facts');
  return stage !== undefined && rolesOf(ticket, stage, 'researcher').length > 0 && !hasAsked;
}

/** The steers that no earlier round of writing has seen. */
export function freshSteers(ticket: Ticket): string[] {
  const firstVisit = ticket.visits.length - visitsSince(ticket, 'request', 'rework').length;
  const isFresh = (id: string | null): boolean =>
    id === null || ticket.steps.some((step) => step.id === id && step.visit >= firstVisit);
  return ticket.steers.filter(({ step }) => isFresh(step)).map(({ text }) => text);
}

function jobsFor(ticket: Ticket, stage: Stage, file: ProposedFile): Omit<Job, 'receiver'>[] {
  const { path } = file;
  const draft = draftOf(file);
  if (ticket.team!.target === 'new' && (hunksOf([file]).length === 0 || !draft.trim())) {
    return [{ label: path, task: { type: 'compose', path } }];
  }

  const sent = ticket.findings.filter(
    (finding) => finding.state === 'sent' && finding.path === path,
  );
  const places = follow(ticket, sent, draft);
  const isRework = ticket.findings.some(({ state }) => state === 'sent') && !hasFreshSteer(ticket);
  const isConfined = isRework && places.every((place) => place !== null);
  const blocks = focusOf(file, isConfined ? places : undefined);

  // A finding on the whole document cannot be answered a section at a time.
  const each = places.includes(null) ? 'file' : stage.each;
  return partsOf(file, blocks, { ...stage, each }).map(({ label, focus }) => {
    const named = new Set(focus.map(({ start }) => start));
    const findings = sent.filter((_, index) => {
      const place = places[index];
      return !place || focusOf(file, [place]).some(({ start }) => named.has(start));
    });
    return { label, task: { type: 'revise', path, focus, findings: findings.map(({ id }) => id) } };
  });
}

/** A steer that arrives during a visit waits for the next, so that the visit's jobs stay the same. */
function hasFreshSteer(ticket: Ticket): boolean {
  const hasBegun = ticket.steps.some(
    ({ visit, state }) => visit === ticket.visits.length - 1 && state !== 'withdrawn',
  );
  return freshSteers(ticket).length > (hasBegun ? queuedSteers(ticket).length : 0);
}

function propose(ticket: Ticket, path: string, steps: Step[]): Event[] {
  const file = fileAt(ticket.proposal, path);
  const composed = finished(steps, 'compose').flatMap(({ id, result }) =>
    sections(file, result.text, id),
  );
  const revised = finished(steps, 'revise')
    .filter(({ task }) => task.path === path)
    .flatMap(({ id, result }) => result.edits.map((edit) => ({ ...edit, step: id })));
  // Steps on neighbouring sections can both claim the blank line between them.
  const edits = composed.concat(
    revised
      .sort(byPosition)
      .map((edit, index) => ({
        ...edit,
        start: Math.max(edit.start, revised[index - 1]?.end ?? 0),
      }))
      .map((edit) => ({ ...edit, end: Math.max(edit.start, edit.end) })),
  );
  return edits.length > 0
    ? [{ type: 'proposed', file: withEdits(ticket.proposal, file, edits) }]
    : [];
}

/** A new document arrives as one hunk for each section, so that each can be decided apart. */
function sections(file: ProposedFile, text: string, step: string): Edit[] {
  const common = { start: 0, end: draftOf(file).length, step, findings: [] };
  if (common.end > 0)
    return [{ ...common, text, reason: 'Replaces the document with the new draft' }];

  const blocks = blocksOf(text, file.path);
  const opensSection = blocks.filter(
    ({ kind }, index) => kind === 'heading' && index > 0 && blocks[index - 1]!.kind !== 'heading',
  );
  // Each section takes the blank line above it, so that any choice of them is well spaced.
  const cuts = [
    0,
    ...opensSection.map(({ start }) => (text[start - 2] === '\n' ? start - 1 : start)),
  ];
  return cuts.map((cut, index) => ({
    ...common,
    text: text.slice(cut, cuts[index + 1]),
    reason:
      cuts.length > 1 ? `Section ${index + 1} of ${cuts.length} of the new draft` : 'The new draft',
  }));
}
