import { t } from '@vscode/l10n';
import type { Action } from './action';
import { inTurn } from './apply';
import { advance, currentSteps, enter, moveTo, stageOf, statusAt } from './course';
import type { Event } from './event';
import { numbered, stated } from './evidence';
import { keyOf } from './facts';
import type { Finding } from './finding';
import { block, CANCELLED, interrupted, PAUSED } from './gates';
import { conclude, leave } from './mediator';
import { parsePlan } from './plan';
import { pendingHunks } from './proposal';
import { mark } from './raise';
import { refuse } from './refusal';
import { catchUp, insert, proposeFix, send, sendBack, sendToWriter, type Live } from './requests';
import { change, rerun, withdraw } from './rewind';
import { settleFacts } from './stages/facts';
import type { Step } from './step';
import { isAtRest, isRunning, openFindings, type Blocked, type Ticket } from './ticket';

/** The events that a user's action leads to. Throws a `usage` error if it makes no sense now. */
export function decide(ticket: Ticket, action: Action, live: Live): Event[] {
  const reason = ticket.blocked?.reason;
  if (reason === 'cancelled') refuse(t`Ticket ${ticket.id} is cancelled.`);
  if (reason === 'damaged') refuse(t`Ticket ${ticket.id} is damaged.`);
  const toWriter = (now: Ticket): Event[] => sendToWriter(now, live);

  switch (action.type) {
    case 'steer': {
      const steered: Event = { type: 'steered', text: action.text };
      if (reason === 'no_evidence') return [steered, ...researchAgain(ticket)];
      return isAtRest(ticket) ? inTurn(ticket, steered, toWriter) : [steered];
    }
    case 'pause':
      if (!isRunning(ticket)) refuse(t`Ticket ${ticket.id} is not running.`);
      return [...withdraw(openSteps(ticket)), ...block(PAUSED)];
    case 'cancel':
      if (ticket.status === 'confirmed') {
        refuse(t`Ticket ${ticket.id} has finished. Reject its proposal instead.`);
      }
      return [...withdraw(openSteps(ticket)), ...block(CANCELLED), { type: 'cancelled' }];
    case 'resume':
      if (isRunning(ticket)) refuse(t`Ticket ${ticket.id} is running.`);
      if (!reason) refuse(t`Ticket ${ticket.id} has finished.`);
      if (reason === 'conflict') refuse(t`Ticket ${ticket.id} waits for you to decide a conflict.`);
      if (reason === 'no_evidence') return researchAgain(ticket);
      if (reason === 'must_findings') {
        return inTurn(ticket, () => mark(musts(ticket), 'sent'), toWriter);
      }
      return [...leaveToGoOn(ticket.blocked!), ...unblock(ticket)];
    case 'proceed':
      if (!ticket.blocked?.choices.some(({ id }) => id === 'proceed')) {
        refuse(t`Ticket ${ticket.id} has nothing to go on without.`);
      }
      return reason === 'no_evidence' || reason === 'must_findings'
        ? advance(ticket)
        : conclude(ticket);

    case 'send': {
      const findings = action.findings.map((id) => findingOf(ticket, id));
      return inTurn(ticket, (now) => send(now, findings, action.comment), toWriter);
    }
    case 'fix': {
      const finding = findingOf(ticket, action.finding);
      if (pendingHunks(ticket.proposal).some(({ findings }) => findings.includes(finding.id))) {
        return [];
      }
      if (finding.fix === null) {
        return decide(ticket, { type: 'send', findings: [finding.id] }, live);
      }
      return inTurn(
        ticket,
        (now) => catchUp(now, live),
        (now) => proposeFix(now, finding),
        passGate,
      );
    }
    case 'dismiss':
      return inTurn(ticket, () => mark([findingOf(ticket, action.finding)], 'dismissed'), passGate);
    case 'redo':
      return inTurn(ticket, (now) => sendBack(now, action.hunk, action.comment, live), toWriter);

    case 'drop': {
      const branch = currentSteps(ticket).find(
        ({ id, task }) => id === action.step && task.type === 'search',
      );
      if (!branch || reason === 'no_evidence') {
        refuse(t`Ticket ${ticket.id} has no branch ${action.step} in the research under way.`);
      }
      return [{ type: 'dropped', step: branch.id }];
    }
    case 'edit-plan': {
      if (ticket.blocked?.checkpoint !== 'plan') {
        refuse(t`Ticket ${ticket.id} is not at its plan checkpoint.`);
      }
      return [
        {
          type: 'replanned',
          step: currentSteps(ticket)[0]!.id,
          questions: parsePlan(action.text, ticket),
        },
      ];
    }
    case 'edit-brief': {
      if (ticket.blocked?.checkpoint !== 'brief') {
        refuse(t`Ticket ${ticket.id} is not at its brief checkpoint.`);
      }
      const evidence = numbered(ticket.evidence, action.add.map(stated));
      return [
        { type: 'briefed', evidence, gaps: [], needs: [] },
        { type: 'struck', evidence: action.strike },
      ];
    }

    case 'settle':
      return inTurn(ticket, (now) => settle(now, action.side), leave);
    case 'insert':
      return inTurn(
        ticket,
        (now) => catchUp(now, live),
        (now) => insert(now, action.exhibit),
      );

    case 'rerun':
      return rerun(ticket, action.step);
    case 'change':
      return change(ticket, action.objective, action.constraints);
  }
}

/** Records that whoever was running the ticket has gone. */
export function interrupt(ticket: Ticket, cause?: string): Event[] {
  return [...withdraw(openSteps(ticket)), ...block(interrupted(cause))];
}

function musts(ticket: Ticket): Finding[] {
  return openFindings(ticket).filter(({ level }) => level === 'must');
}

function findingOf(ticket: Ticket, id: number): Finding {
  return (
    openFindings(ticket).find((finding) => finding.id === id) ??
    refuse(t`Ticket ${ticket.id} has no open finding ${id}.`)
  );
}

function openSteps({ steps }: Ticket): Step[] {
  return steps.filter(({ state }) => state === 'open');
}

/** Unfinished steps are withdrawn, and the mediator assigns their jobs anew. */
function unblock(ticket: Ticket): Event[] {
  const unfinished = currentSteps(ticket).filter(
    ({ state }) => state === 'open' || state === 'failed',
  );
  return [...withdraw(unfinished), ...moveTo(ticket.status, statusAt(ticket, stageOf(ticket)))];
}

function leaveToGoOn({ reason, checkpoint, times }: Blocked): Event[] {
  if (checkpoint) return [{ type: 'passed', checkpoint }];
  return reason === 'budget' || reason === 'research_budget'
    ? [{ type: 'granted', ...(times && { times }) }]
    : [];
}

function researchAgain(ticket: Ticket): Event[] {
  return enter(ticket, ticket.visits.at(-1)!.stage, 'request');
}

function passGate(ticket: Ticket): Event[] {
  return ticket.blocked?.reason === 'must_findings' && musts(ticket).length === 0
    ? advance(ticket)
    : [];
}

function settle(ticket: Ticket, index: number): Event[] {
  const [dispute] = ticket.disputes;
  const side =
    dispute?.sides[index] ?? refuse(t`Ticket ${ticket.id} has no such conflict to decide.`);
  const losers = ticket.findings.filter(({ id }) =>
    dispute!.sides.some((other) => other !== side && other.finding === id),
  );
  const chosen = side.fact && { ...side.fact, origin: 'user' };
  const facts = chosen
    ? settleFacts(
        ticket,
        ticket.facts.map((fact) => (keyOf(fact) === keyOf(chosen) ? chosen : fact)),
      )
    : [];
  return [
    ...facts,
    ...mark(losers, 'closed'),
    {
      type: 'settled',
      ruling: {
        rule: 'user',
        text: t`${dispute!.about}: you chose “${side.value}” (${side.role}).`,
      },
    },
  ];
}
