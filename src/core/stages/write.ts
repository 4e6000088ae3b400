import { t } from '@vscode/l10n';
import { importsIn } from '../../text/blocks';
import { mentionedIn } from '../../text/mentions';
import { inTurn } from '../apply';
import {
  advance,
  currentSteps,
  enter,
  queuedSteers,
  reopen,
  roleOf,
  rolesOf,
  searchStage,
  visitsSince,
} from '../course';
import { focusOf } from '../draft';
import type { Finding } from '../finding';
import { followIn } from '../locate';
import { draftOf, type ProposedFile } from '../proposal';
import { mark } from '../raise';
import { concerns } from '../reach';
import { mayEdit } from '../role';
import type { Stage } from '../team';
import type { Ticket } from '../ticket';
import { compositions, isBlank } from './compose';
import { mergeEdits } from './edits';
import { failureGaps, finished, noteGaps, partsOf, type Job, type StageKind } from './kind';

/** A writer composes a new document, or edits the blocks that it is given. */
export const write: StageKind = {
  activity: t`Writing`,
  agents: ['writer'],

  jobs(ticket, stage, steps) {
    const writers = rolesOf(ticket, stage, 'writer');
    const waiting = new Set(deferred(ticket, stage).map(({ author }) => author));
    return writers
      .filter((writer) => waiting.size === 0 || waiting.has(writer))
      .flatMap((receiver) =>
        ticket.proposal.flatMap((file) => {
          if (isBlank(ticket, file)) {
            return receiver === writers[0]
              ? compositions(ticket, stage, file, steps).map((job) => ({ ...job, receiver }))
              : [];
          }
          const mine =
            waiting.size === 0
              ? ticket.findings
              : deferred(ticket, stage).filter(({ author }) => author === receiver);
          return mayEdit(roleOf(ticket, receiver), file.path)
            ? revisions(ticket, stage, file, mine).map((job) => ({ ...job, receiver }))
            : [];
        }),
      );
  },

  checkpoint(ticket, _stage, [job]) {
    const { checkpoints = 'minimal' } = ticket.team!.stages[searchStage(ticket)]?.tree ?? {};
    return job?.task.type === 'compose' && checkpoints !== 'minimal' ? 'brief' : undefined;
  },

  tolerates: (steps) => (steps.some(({ state }) => state === 'done') ? 'if-asked' : 'never'),

  merge(ticket, stage, steps) {
    const results = finished(steps, 'revise').map(({ result }) => result);
    const needs = [...new Set(results.flatMap((revision) => revision.needs))];
    // Edits made without the facts are dropped: the writer starts again once it has them.
    if (needs.length > 0 && canAskForFacts(ticket)) {
      const questions = needs.map((question) => ({ question, keywords: '' }));
      return [{ type: 'briefed', evidence: [], gaps: [], needs: questions }];
    }
    const gaps = [
      ...needs.map((need) => t`The writer lacked: ${need}`),
      ...results.flatMap((revision) => revision.gaps),
      ...failureGaps(steps),
    ];
    return inTurn(
      ticket,
      () => mark(deferred(ticket, stage), 'closed'),
      ...ticket.proposal.map((file) => (now: Ticket) => mergeEdits(now, file.path, steps)),
      noteGaps(gaps),
    );
  },

  leave(ticket, stage) {
    if (ticket.needs.length > 0) return enter(ticket, searchStage(ticket), 'facts');
    if (deferred(ticket, stage).length > 0) {
      return enter(ticket, ticket.visits.at(-1)!.stage, 'in-turn');
    }
    if (queuedSteers(ticket).length > 0) return reopen(ticket);
    return advance(ticket);
  },
};

/** A writer may have facts looked up once for each request of the user's. */
export function canAskForFacts(ticket: Ticket): boolean {
  const hasAsked = visitsSince(ticket, 'request').some(({ why }) => why === 'facts');
  return searchStage(ticket) >= 0 && !hasAsked;
}

/** The changes that writers of this stage have yet to make again, on another's text. */
function deferred({ findings }: Ticket, { roles }: Stage): Finding[] {
  return findings.filter(({ state, author }) => state === 'sent' && roles.includes(author));
}

function revisions(
  ticket: Ticket,
  stage: Stage,
  file: ProposedFile,
  demands: Finding[],
): Omit<Job, 'receiver'>[] {
  const { path } = file;
  const draft = draftOf(file);
  const sent = demands.filter((each) => each.state === 'sent' && concerns(ticket, each, file));
  const places = followIn(ticket, sent, path, draft);
  const isInTurn = ticket.visits.at(-1)!.why === 'in-turn';
  const isRework =
    demands.some(({ state }) => state === 'sent') && (isInTurn || !hasFreshSteer(ticket));
  const isConfined = isRework && places.every((place) => place !== null);
  const imports = sent.length > 0 ? importsIn(draft, path) : [];
  const mentioned = sent.flatMap(({ message }) => mentionedIn(message, draft));
  const blocks = focusOf(file, isConfined ? [...places, ...mentioned, ...imports] : undefined);

  // A finding on the whole document cannot be answered a section at a time.
  const each = places.includes(null) ? 'file' : stage.each === 'item' ? 'section' : stage.each;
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
