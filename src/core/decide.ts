import { tracker } from '../text/track';
import type { Action } from './action';
import { inTurn } from './apply';
import {
  advance,
  currentSteps,
  enter,
  moveTo,
  reopen,
  stageOf,
  statusAt,
  writerStage,
} from './course';
import { withEdits } from './draft';
import { BureauError } from './errors';
import { stated } from './evidence';
import type { Event } from './event';
import { exhibitText } from './exhibit';
import { keyOf } from './facts';
import { anchorAt, type Finding, type Remark } from './finding';
import { block, CANCELLED, interrupted, PAUSED } from './gates';
import { place, rebase } from './landing';
import { locate } from './locate';
import { assign, conclude, leave, missingJobs } from './mediator';
import { draftOf, fileAt, hunksOf, pendingHunks } from './proposal';
import { mark, raise } from './raise';
import { parsePlan } from './plan';
import { settleFacts } from './stages/facts';
import { numbered } from './stages/research';
import type { Step } from './step';
import { isRunning, openFindings, type Blocked, type Ticket } from './ticket';

/** The text of each of the ticket's files as it is now, or null where there is no such file. */
export type Live = (path: string) => string | null;

/** The events that a user's action leads to. Throws a `usage` error if it makes no sense now. */
export function decide(ticket: Ticket, action: Action, live: Live): Event[] {
  const reason = ticket.blocked?.reason;
  if (reason === 'cancelled' || reason === 'damaged') refuse(ticket, `is ${reason}`);
  const toWriter = (now: Ticket): Event[] => sendToWriter(now, live);

  switch (action.type) {
    case 'steer': {
      const steered: Event = { type: 'steered', text: action.text };
      if (reason === 'no_evidence') return [steered, ...researchAgain(ticket)];
      return isAtRest(ticket) ? inTurn(ticket, steered, toWriter) : [steered];
    }
    case 'pause':
      if (!isRunning(ticket)) refuse(ticket, 'is not running');
      return [...withdraw(openSteps(ticket)), ...block(PAUSED)];
    case 'cancel':
      if (ticket.status === 'confirmed')
        refuse(ticket, 'has finished. Reject its proposal instead');
      return [...withdraw(openSteps(ticket)), ...block(CANCELLED), { type: 'cancelled' }];
    case 'resume':
      if (!reason) refuse(ticket, isRunning(ticket) ? 'is running' : 'has finished');
      if (reason === 'conflict') refuse(ticket, 'waits for you to decide a conflict');
      if (reason === 'no_evidence') return researchAgain(ticket);
      if (reason === 'must_findings')
        return inTurn(ticket, () => mark(musts(ticket), 'sent'), toWriter);
      return [...leaveToGoOn(ticket.blocked!), ...unblock(ticket)];
    case 'proceed':
      if (!ticket.blocked?.choices.some(({ id }) => id === 'proceed'))
        refuse(ticket, 'has nothing to go on without');
      return reason === 'no_evidence' || reason === 'must_findings'
        ? advance(ticket)
        : conclude(ticket);

    case 'send': {
      const findings = action.findings.map((id) => findingOf(ticket, id));
      if (action.comment === undefined)
        return inTurn(ticket, () => mark(findings, 'sent'), toWriter);
      const replies = findings.map((finding, index): Finding => ({
        ...finding,
        id: ticket.findings.length + index + 1,
        message: `${finding.message}\nThe user replies: ${action.comment}`,
        fix: null,
        state: 'sent',
      }));
      return inTurn(
        ticket,
        () => mark(findings, 'closed'),
        { type: 'raised', findings: replies, versions: {} },
        toWriter,
      );
    }
    case 'fix': {
      const finding = findingOf(ticket, action.finding);
      if (pendingHunks(ticket.proposal).some(({ findings }) => findings.includes(finding.id)))
        return [];
      if (finding.fix === null)
        return decide(ticket, { type: 'send', findings: [finding.id] }, live);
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
      if (!branch || reason === 'no_evidence')
        refuse(ticket, `has no branch ${action.step} in the research under way`);
      return [{ type: 'dropped', step: branch.id }];
    }
    case 'edit-plan': {
      if (ticket.blocked?.checkpoint !== 'plan') refuse(ticket, 'is not at its plan checkpoint');
      return [
        {
          type: 'replanned',
          step: currentSteps(ticket)[0]!.id,
          questions: parsePlan(action.text, ticket),
        },
      ];
    }
    case 'edit-brief': {
      if (ticket.blocked?.checkpoint !== 'brief') refuse(ticket, 'is not at its brief checkpoint');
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
    case 'change': {
      const { objective, constraints } = action;
      const isSameQuestion =
        objective === ticket.objective && stageOf(ticket, ticket.visits[0])?.roles.length !== 0;
      const first = ticket.visits.findIndex(
        (visit) => !isSameQuestion || stageOf(ticket, visit)!.kind !== 'research',
      );
      const changed: Event = { type: 'changed', objective, constraints };
      return first < 0
        ? [changed]
        : [
            changed,
            ...rewind(
              ticket,
              first,
              ticket.steps.filter(({ visit }) => visit >= first),
            ),
          ];
    }
  }
}

/** Records that whoever was running the ticket has gone. */
export function interrupt(ticket: Ticket, cause?: string): Event[] {
  return [...withdraw(openSteps(ticket)), ...block(interrupted(cause))];
}

function refuse({ id }: Ticket, problem: string): never {
  throw new BureauError('usage', `Ticket ${id} ${problem}.`);
}

/** Whether the team has handed its work over, so that the user may decide on it. */
export function isAtRest({ status, blocked }: Ticket): boolean {
  return status === 'confirmed' || blocked?.reason === 'must_findings';
}

export function requireRest(ticket: Ticket): void {
  if (isAtRest(ticket)) return;
  refuse(
    ticket,
    ticket.blocked
      ? `is blocked (${ticket.blocked.reason}), so its work is not ready`
      : 'is still running',
  );
}

function musts(ticket: Ticket): Finding[] {
  return openFindings(ticket).filter(({ level }) => level === 'must');
}

function findingOf(ticket: Ticket, id: number): Finding {
  return (
    openFindings(ticket).find((finding) => finding.id === id) ??
    refuse(ticket, `has no open finding ${id}`)
  );
}

function openSteps({ steps }: Ticket): Step[] {
  return steps.filter(({ state }) => state === 'open');
}

function withdraw(steps: Step[]): Event[] {
  const ids = steps.filter(({ state }) => state !== 'withdrawn').map(({ id }) => id);
  return ids.length > 0 ? [{ type: 'withdrawn', steps: ids }] : [];
}

/** Unfinished steps are withdrawn, and the mediator assigns their jobs anew. */
function unblock(ticket: Ticket): Event[] {
  const unfinished = currentSteps(ticket).filter(
    ({ state }) => state === 'open' || state === 'failed',
  );
  return [...withdraw(unfinished), ...moveTo(ticket.status, statusAt(stageOf(ticket)))];
}

function leaveToGoOn({ reason, checkpoint }: Blocked): Event[] {
  if (checkpoint) return [{ type: 'passed', checkpoint }];
  return reason === 'budget' || reason === 'research_budget' ? [{ type: 'granted' }] : [];
}

function researchAgain(ticket: Ticket): Event[] {
  return enter(ticket, ticket.visits.at(-1)!.stage, 'request');
}

function passGate(ticket: Ticket): Event[] {
  return ticket.blocked?.reason === 'must_findings' && musts(ticket).length === 0
    ? advance(ticket)
    : [];
}

/** Brings the proposal up to date with whatever was accepted or typed meanwhile. */
export function catchUp(ticket: Ticket, live: Live): Event[] {
  requireRest(ticket);
  return ticket.proposal.flatMap((file) => {
    const text = live(file.path);
    const isCurrent =
      text === (file.exists ? file.base : null) &&
      file.hunks.every(({ status }) => status === 'pending');
    return isCurrent ? [] : { type: 'proposed', file: rebase(file, text) };
  });
}

function sendToWriter(ticket: Ticket, live: Live): Event[] {
  if (writerStage(ticket) < 0) refuse(ticket, 'has no writer on its team');
  return [...catchUp(ticket, live), ...reopen(ticket)];
}

function settle(ticket: Ticket, index: number): Event[] {
  const [dispute] = ticket.disputes;
  const side = dispute?.sides[index] ?? refuse(ticket, 'has no such conflict to decide');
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
        text: `${dispute!.about}: you chose “${side.value}” (${side.role}).`,
      },
    },
  ];
}

function insert(ticket: Ticket, index: number): Event[] {
  const exhibit = ticket.exhibits[index] ?? refuse(ticket, 'has no such table or chart');
  const documents = ticket.proposal.filter(({ isRecord }) => !isRecord);
  const file =
    documents.find((document) => hunksOf([document]).length > 0) ??
    documents[0] ??
    refuse(ticket, 'has no document');
  const end = draftOf(file).trimEnd().length;
  const edit = {
    start: end,
    end,
    text: `\n\n${exhibitText(exhibit)}`,
    reason: `Inserts “${exhibit.title}”`,
    step: null,
    findings: [],
  };
  return [
    { type: 'proposed', file: withEdits(ticket.proposal, { ...file, selection: null }, [edit]) },
  ];
}

function proposeFix(ticket: Ticket, finding: Finding): Event[] {
  const file = fileAt(ticket.proposal, finding.path);
  const [span] = locate(ticket, [finding], draftOf(file));
  if (!span)
    throw new BureauError(
      'conflict',
      `The text that this finding is about has changed in ${file.path}.`,
    );
  const edit = {
    ...span,
    text: finding.fix!,
    reason: finding.message,
    step: null,
    findings: [finding.id],
  };
  return [
    { type: 'proposed', file: withEdits(ticket.proposal, file, [edit]) },
    ...mark([finding], 'closed'),
  ];
}

/** Rejects a hunk, and leaves a finding in its place that tells the writer what to do instead. */
function sendBack(ticket: Ticket, id: number, comment: string | undefined, live: Live): Event[] {
  const hunk =
    pendingHunks(ticket.proposal).find((candidate) => candidate.id === id) ??
    refuse(ticket, `has no pending hunk ${id}`);
  const text = live(hunk.path);
  const { current } = place(fileAt(ticket.proposal, hunk.path), text).find(
    (placed) => placed.hunk.id === id,
  )!;
  const edit = `“${hunk.before}” to “${hunk.text}” (${hunk.reason})`;
  const message = comment
    ? `The user rejected the change of ${edit}, saying: ${comment}`
    : `The text has changed since this edit was made. Make it again if it still applies: ${edit}`;

  return inTurn(
    ticket,
    { type: 'decided', hunks: [{ id, status: 'rejected', landed: null }] },
    (now) => catchUp(now, live),
    (now) => {
      const draft = draftOf(fileAt(now.proposal, hunk.path));
      const anchor = anchorAt(draft, tracker(text ?? '', draft)(current));
      const remark: Remark = {
        level: 'must',
        dimension: 'compliance',
        path: hunk.path,
        anchor,
        message,
        evidence: [],
        fix: null,
        author: 'user',
      };
      return raise(now, [remark]);
    },
    (now) => mark(now.findings.slice(ticket.findings.length), 'sent'),
  );
}

function rerun(ticket: Ticket, id: string): Event[] {
  const step = ticket.steps.find(
    (candidate) => candidate.id === id && candidate.state !== 'withdrawn',
  );
  if (!step) refuse(ticket, `has no step ${id} to run again`);
  if (step.visit < 0)
    refuse(ticket, 'keeps the team that it was given. Start a new ticket to pick another');
  const descendants = new Set([id]);
  for (const other of ticket.steps)
    if (other.parent && descendants.has(other.parent)) descendants.add(other.id);
  const undone = ticket.steps.filter(
    (other) =>
      other.visit > step.visit ||
      descendants.has(other.id) ||
      (other.visit === step.visit && (other.state === 'open' || other.state === 'failed')),
  );
  return inTurn(
    ticket,
    () => rewind(ticket, step.visit, undone),
    (now) => {
      const jobs = missingJobs(now);
      return jobs.length > 0 ? assign(now, jobs, 'user') : [];
    },
  );
}

function rewind(ticket: Ticket, index: number, undone: Step[]): Event[] {
  const visit = ticket.visits[index]!;
  const accepted = ({ proposal }: Pick<Ticket, 'proposal'>): number =>
    hunksOf(proposal).filter(({ status }) => status === 'accepted').length;
  if (accepted(ticket) !== accepted(visit.checkpoint)) {
    refuse(ticket, 'has hunks that were accepted since then. Ask a follow-up instead');
  }
  return [
    ...withdraw(undone),
    { type: 'rewound', visit: index },
    ...moveTo(ticket.status, statusAt(stageOf(ticket, visit))),
  ];
}
