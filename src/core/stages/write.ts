import { disjoint } from '../../text/span';
import { inTurn } from '../apply';
import {
  advance,
  currentSteps,
  enter,
  queuedSteers,
  reopen,
  rolesOf,
  searchStage,
  visitsSince,
} from '../course';
import { focusOf, withEdits } from '../draft';
import type { Event } from '../event';
import { follow } from '../locate';
import { draftOf, fileAt, type ProposedFile } from '../proposal';
import type { Step } from '../step';
import type { Stage } from '../team';
import type { Ticket } from '../ticket';
import { composed, compositions, isBlank } from './compose';
import { failureGaps, finished, partsOf, type Job, type StageKind } from './kind';

/** A writer composes a new document, or edits the blocks that it is given. */
export const write: StageKind = {
  jobs(ticket, stage, steps) {
    return rolesOf(ticket, stage, 'writer').flatMap((receiver) =>
      ticket.proposal.flatMap((file) =>
        (isBlank(ticket, file)
          ? compositions(ticket, stage, file, steps)
          : revisions(ticket, stage, file)
        ).map((job) => ({ ...job, receiver })),
      ),
    );
  },

  checkpoint(ticket, _stage, [job]) {
    const { checkpoints = 'minimal' } = ticket.team!.stages[searchStage(ticket)]?.tree ?? {};
    return job?.task.type === 'compose' && checkpoints !== 'minimal' ? 'brief' : undefined;
  },

  tolerates: (steps) => (steps.some(({ state }) => state === 'done') ? 'if-asked' : 'never'),

  merge(ticket, _stage, steps) {
    const results = finished(steps, 'revise').map(({ result }) => result);
    const needs = [...new Set(results.flatMap((revision) => revision.needs))];
    // Edits made without the facts are dropped: the writer starts again once it has them.
    if (needs.length > 0 && canAskForFacts(ticket)) {
      const questions = needs.map((question) => ({ question, keywords: '' }));
      return [{ type: 'briefed', evidence: [], gaps: [], needs: questions }];
    }
    const gaps = [
      ...needs.map((need) => `The writer lacked: ${need}`),
      ...results.flatMap((revision) => revision.gaps),
      ...failureGaps(steps),
    ];
    return inTurn(
      ticket,
      ...ticket.proposal.map((file) => (now: Ticket) => propose(now, file.path, steps)),
      { type: 'briefed', evidence: [], gaps, needs: [] },
    );
  },

  leave(ticket) {
    if (ticket.needs.length > 0) return enter(ticket, searchStage(ticket), 'facts');
    if (queuedSteers(ticket).length > 0) return reopen(ticket);
    return advance(ticket);
  },
};

/** A writer may have facts looked up once for each request of the user's. */
export function canAskForFacts(ticket: Ticket): boolean {
  const hasAsked = visitsSince(ticket, 'request').some(({ why }) => why === 'facts');
  return searchStage(ticket) >= 0 && !hasAsked;
}

function revisions(ticket: Ticket, stage: Stage, file: ProposedFile): Omit<Job, 'receiver'>[] {
  const { path } = file;
  const draft = draftOf(file);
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

/**
 * Whether this round of writing answers a steer. One that arrives once the visit has begun waits
 * for the next, so that the visit's jobs stay the same.
 */
function hasFreshSteer(ticket: Ticket): boolean {
  if (currentSteps(ticket).length === 0 && queuedSteers(ticket).length > 0) return true;
  const firstVisit = ticket.visits.length - visitsSince(ticket, 'request', 'rework').length;
  return ticket.steps.some(
    ({ id, visit }) => visit >= firstVisit && ticket.steers.some(({ step }) => step === id),
  );
}

function propose(ticket: Ticket, path: string, steps: Step[]): Event[] {
  const file = fileAt(ticket.proposal, path);
  const revised = finished(steps, 'revise')
    .filter(({ task }) => task.path === path)
    .flatMap(({ id, result }) => result.edits.map((edit) => ({ ...edit, step: id })));
  const edits = [...(file.isRecord ? [] : composed(ticket, file, steps)), ...disjoint(revised)];
  return edits.length > 0
    ? [{ type: 'proposed', file: withEdits(ticket.proposal, file, edits) }]
    : [];
}
