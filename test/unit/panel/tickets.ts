import { apply, openTicket } from '../../../src/core/apply';
import type { Event } from '../../../src/core/event';
import type { Finding } from '../../../src/core/finding';
import type { Hunk } from '../../../src/core/proposal';
import { Team } from '../../../src/core/team';
import { BLANK_ORDER, type Ticket } from '../../../src/core/ticket';
import type { Live } from '../../../src/vscode/panel/project';

const team = Team.parse({
  name: 'report',
  description: 'Writes a report.',
  target: 'new',
  stages: [
    { name: 'write', kind: 'write' },
    { name: 'review', kind: 'review' },
  ],
});

export const QUIET: Live = { drafts: new Map(), waits: new Map(), owned: true };

export function after(ticket: Ticket, ...events: Event[]): Ticket {
  return events.reduce((now, event) => apply(now, event, now.updatedAt + 1000), ticket);
}

/** A ticket whose writer has just started step `s1`. */
export function writing(): Ticket {
  const order = {
    ...BLANK_ORDER,
    id: 't1',
    objective: 'Compare the fares',
    teams: [team],
    files: [{ path: 'fares.md', text: 'PRIVATE snapshot', selection: null }],
    out: { path: 'report.md', text: null },
    guides: [{ path: 'AGENTS.md', globs: ['**'], text: 'PRIVATE guide' }],
  };
  return after(
    openTicket(order, 0),
    { type: 'staffed', team: 'report' },
    { type: 'moved', status: 'in_progress' },
    { type: 'entered', stage: 0, why: 'next' },
    assigned('s1'),
  );
}

export function assigned(id: string, visit = 0): Extract<Event, { type: 'assigned' }> {
  const task = { type: 'compose', path: 'report.md', part: 'whole' } as const;
  const step = { id, parent: null, receiver: 'writer', visit, task, label: 'report.md' };
  return { type: 'assigned', steps: [{ ...step, sender: 'mediator' }] };
}

export function finished(step: string, text = 'PRIVATE result'): Event {
  return { type: 'finished', step, result: { type: 'compose', text }, models: ['small'] };
}

export function spent(step: string, sentAt = 0, ms = 0): Event {
  const usage = { calls: 1, inputTokens: 10, outputTokens: 5, cost: 0 };
  return { type: 'spent', step, attempt: { model: 'small', usage, sentAt, ms } };
}

export function proposed(base: string, change: Partial<Hunk>): Event {
  const hunk: Hunk = {
    id: 1,
    start: 0,
    end: 0,
    text: '',
    before: '',
    reason: 'Clearer',
    step: 's1',
    findings: [],
    status: 'pending',
    landed: null,
    ...change,
  };
  const file = { path: 'report.md', base, exists: base !== '', selection: null, earlier: [] };
  return { type: 'proposed', file: { ...file, hunks: [hunk] } };
}

export function finding(id: number, change: Partial<Finding> = {}): Finding {
  return {
    id,
    level: 'should',
    dimension: 'style',
    path: 'report.md',
    anchor: null,
    message: `Finding ${id}`,
    evidence: [],
    fix: null,
    author: 'editor',
    version: 'v1',
    state: 'open',
    verification: null,
    ...change,
  };
}
