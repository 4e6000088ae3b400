import { applyToSteps } from './apply-steps';
import { addUsage, NO_USAGE } from './budget';
import type { Event } from './event';
import { hunksOf, type Hunk, type Proposal } from './proposal';
import { rename } from './rename';
import type { Team } from './team';
import { workOf, type Order, type Status, type Ticket } from './ticket';

export function openTicket(order: Order, at: number): Ticket {
  return {
    ...order,
    createdAt: at,
    updatedAt: at,
    team: null,
    status: 'pending',
    path: ['pending'],
    blocked: null,
    outcome: null,
    visits: [],
    steps: [],
    steers: [],
    usage: NO_USAGE,
    grants: 1,
    evidence: [],
    gaps: [],
    needs: [],
    proposal: [],
    findings: [],
    versions: {},
    reports: [],
    facts: order.knownFacts,
    rulings: [],
    disputes: [],
    exhibits: [],
  };
}

/** A ticket is the fold of its events. The ticket that is passed in stays as it was. */
export function replay(ticket: Ticket, entries: { at: number; events: Event[] }[]): Ticket {
  // Working on one copy, rather than making one for each event, keeps a long journal linear.
  const copy = { ...ticket, steps: [...ticket.steps] };
  for (const { at, events } of entries) {
    for (const event of events) Object.assign(copy, changeOf(copy, event, at));
    copy.updatedAt = at;
  }
  return copy;
}

export function apply(ticket: Ticket, event: Event, at: number): Ticket {
  return replay(ticket, [{ at, events: [event] }]);
}

type Decision = (ticket: Ticket) => Event[];

/** Makes decisions one after another, each seeing the ticket as the earlier ones leave it. */
export function inTurn(ticket: Ticket, ...decisions: (Decision | Event)[]): Event[] {
  return decisions.flatMap((decision) => {
    const events = typeof decision === 'function' ? decision(ticket) : [decision];
    ticket = replay(ticket, [{ at: ticket.updatedAt, events }]);
    return events;
  });
}

function changeOf(ticket: Ticket, event: Event, at: number): Partial<Ticket> {
  switch (event.type) {
    case 'opened':
      return openTicket(event.order, at);
    case 'changed':
      return { objective: event.objective, constraints: event.constraints };
    case 'staffed': {
      const team = ticket.teams.find(({ name }) => name === event.team)!;
      const evidence = ticket.recalled.map((item, index) => ({ ...item, id: index + 1 }));
      return {
        team,
        evidence,
        citations: team.citations ?? ticket.citations,
        proposal: targetsOf(ticket, team),
      };
    }

    case 'moved':
      return { ...moveTo(ticket, event.status), blocked: null };
    case 'blocked':
      return { ...moveTo(ticket, 'blocked'), blocked: event.blocked };
    case 'granted':
      return { grants: ticket.grants + (event.times ?? 1) };
    case 'cancelled':
      return { outcome: 'cancelled' };
    case 'entered': {
      const visit = {
        stage: event.stage,
        why: event.why,
        at,
        checkpoint: workOf(ticket),
        passed: [],
      };
      return { visits: [...ticket.visits, visit], outcome: null };
    }
    case 'rewound': {
      const visits = ticket.visits.slice(0, event.visit + 1);
      return { ...visits.at(-1)!.checkpoint, visits, outcome: null };
    }

    case 'spent':
      applyToSteps(ticket.steps, event, at);
      return { usage: addUsage(ticket.usage, event.attempt.usage) };
    case 'assigned':
    case 'exchanged':
    case 'finished':
    case 'failed':
    case 'withdrawn':
    case 'dropped':
    case 'searched':
    case 'claimed':
    case 'replanned':
      applyToSteps(ticket.steps, event, at);
      return {};

    case 'passed': {
      const visit = ticket.visits.at(-1)!;
      return {
        visits: ticket.visits.with(-1, { ...visit, passed: [...visit.passed, event.checkpoint] }),
      };
    }
    case 'struck':
      return { evidence: ticket.evidence.filter(({ id }) => !event.evidence.includes(id)) };

    case 'steer_noted':
      return {
        steers: ticket.steers.with(event.steer, {
          ...ticket.steers[event.steer]!,
          note: event.note,
        }),
      };
    case 'steered':
      return { steers: [...ticket.steers, { text: event.text, at, step: null }] };
    case 'steer_taken': {
      const taken = { ...ticket.steers[event.steer]!, step: event.step };
      return { steers: ticket.steers.with(event.steer, taken) };
    }

    case 'briefed':
      return {
        evidence: [...ticket.evidence, ...event.evidence],
        gaps: [...new Set([...ticket.gaps, ...event.gaps])],
        needs: event.needs,
      };
    case 'proposed': {
      const index = ticket.proposal.findIndex(({ path }) => path === event.file.path);
      const { proposal } = ticket;
      return propose(index < 0 ? [...proposal, event.file] : proposal.with(index, event.file));
    }
    case 'raised':
      return {
        findings: [...ticket.findings, ...event.findings],
        versions: { ...ticket.versions, ...event.versions },
      };
    case 'marked':
      return {
        findings: ticket.findings.map((finding) =>
          event.findings.includes(finding.id) ? { ...finding, state: event.state } : finding,
        ),
      };
    case 'verified':
      return {
        findings: ticket.findings.map((finding) => {
          const found = event.verdicts.find((verdict) => verdict.finding === finding.id);
          if (!found) return finding;
          const state = found.verdict === 'refuted' ? 'refuted' : finding.state;
          return {
            ...finding,
            state,
            verification: { verdict: found.verdict, reason: found.reason },
          };
        }),
      };
    case 'noted':
      return { facts: event.facts };
    case 'ruled':
      return {
        rulings: [...ticket.rulings, ...event.rulings],
        disputes: [...ticket.disputes, ...event.disputes],
      };
    case 'settled':
      return { rulings: [...ticket.rulings, event.ruling], disputes: ticket.disputes.slice(1) };
    case 'presented':
      return {
        exhibits: [
          ...ticket.exhibits.filter(({ title }) => title !== event.exhibit.title),
          event.exhibit,
        ],
      };
    case 'reported':
      return { reports: [...ticket.reports, event.report] };

    case 'decided': {
      const decisions = new Map(event.hunks.map((decision) => [decision.id, decision]));
      const decide = (hunk: Hunk): Hunk =>
        decisions.has(hunk.id) ? { ...hunk, ...decisions.get(hunk.id) } : hunk;
      return propose(
        ticket.proposal.map((file) => ({
          ...file,
          hunks: file.hunks.map(decide),
          earlier: file.earlier.map(decide),
        })),
      );
    }
    case 'renamed':
      return rename(ticket, event.from, event.to);
  }
}

function moveTo({ status, path }: Ticket, to: Status): Partial<Ticket> {
  return { status: to, path: status === to ? path : [...path, to] };
}

function targetsOf({ files, out }: Ticket, team: Team): Proposal {
  const blank = { hunks: [], earlier: [] };
  if (team.target === 'new') {
    return [
      {
        ...blank,
        path: out.path,
        base: out.text ?? '',
        exists: out.text !== null,
        selection: null,
      },
    ];
  }
  return files
    .filter(({ converted }) => !converted)
    .map(({ path, text, selection, change }) => ({
      ...blank,
      path,
      base: text,
      exists: !change?.deleted,
      selection,
    }));
}

function propose(proposal: Proposal): Partial<Ticket> {
  const statuses = new Set(hunksOf(proposal).map(({ status }) => status));
  if (statuses.size === 0 || statuses.has('pending')) return { proposal, outcome: null };
  if (statuses.size > 1) return { proposal, outcome: 'partly_accepted' };
  return { proposal, outcome: statuses.has('accepted') ? 'accepted' : 'rejected' };
}
