import assert from 'node:assert/strict';
import type { Event } from '../../../src/core/event';
import { interrupted } from '../../../src/core/gates';
import { LIMITS } from '../../../src/vscode/panel/limits';
import { project } from '../../../src/vscode/panel/project';
import { after, assigned, finding, finished, proposed, QUIET, writing } from './tickets';

describe("the panel's view of a ticket", () => {
  it('holds no file, checkpoint or step result', () => {
    const ticket = after(
      writing(),
      finished('s1'),
      proposed('teh PRIVATE base', { end: 3, before: 'teh', text: 'the' }),
      { type: 'raised', findings: [finding(1)], versions: { v1: 'PRIVATE version' } },
      { type: 'entered', stage: 1, why: 'next' },
    );
    const view = project(ticket, QUIET);
    assert.doesNotMatch(JSON.stringify(view), /PRIVATE/);
    assert.equal(view.fields.edits.items[0]?.text, 'the');
  });

  it('shows a new document whole, and does not count its citations as words', () => {
    const text = 'Fares rose [E1] [E2].';
    const { document, edits } = project(after(writing(), proposed('', { text })), QUIET).fields;
    assert.deepEqual(document, { path: 'report.md', text, words: 2 });
    assert.deepEqual(edits.items, []);
  });

  it('counts transitions, and tells a rework from a follow-up', () => {
    const round = (why: 'rework' | 'request'): Event[] => [
      { type: 'moved', status: 'review' },
      { type: 'moved', status: 'in_progress' },
      { type: 'entered', stage: 0, why },
    ];
    const ticket = after(writing(), ...round('rework'), assigned('s2', 1), ...round('request'));
    const { fields, steps } = project(ticket, QUIET);
    assert.deepEqual(fields.taken, {
      'pending>in_progress': 1,
      'in_progress>review': 2,
      'review>in_progress': 2,
    });
    assert.equal(fields.reworks, 1);
    assert.equal(steps[1]?.stage, 'write (rework)');
  });

  it('multiplies the budget by its grants', () => {
    const ticket = after(writing(), { type: 'granted' });
    assert.equal(project(ticket, QUIET).fields.allowance.tokens, ticket.budget.tokens * 2);
  });

  it('names the step that took each steer', () => {
    const ticket = after(
      writing(),
      { type: 'steered', text: 'Shorter' },
      { type: 'steer_taken', steer: 0, step: 's1' },
      { type: 'steered', text: 'Warmer' },
    );
    assert.deepEqual(project(ticket, QUIET).fields.steers.items, [
      {
        text: 'Shorter',
        takenBy: { id: 's1', role: 'writer', label: '', stage: 'write', isBranch: false },
      },
      { text: 'Warmer', takenBy: null },
    ]);
  });

  it('never cuts a must to make room, and says how many findings it left out', () => {
    const findings = Array.from({ length: LIMITS.rows + 4 }, (_, index) => finding(index + 1));
    findings.push(finding(900, { level: 'must' }), finding(901, { state: 'dismissed' }));
    const ticket = after(writing(), { type: 'raised', findings, versions: {} });
    const { fields } = project(ticket, QUIET);
    assert.equal(fields.findings.items[0]?.id, 900);
    assert.equal(fields.findings.more, 5);
    assert.equal(fields.dismissed, 1);
  });

  it('keeps an open step in view however many end after it', () => {
    const later = Array.from({ length: LIMITS.rows + 10 }, (_, index) => `s${index + 2}`);
    const ticket = after(writing(), ...later.flatMap((id) => [assigned(id), finished(id)]));
    const { steps, fields } = project(ticket, QUIET);
    assert.deepEqual([steps[0]?.id, steps.at(-1)?.id], ['s1', later.at(-1)]);
    assert.equal(fields.earlierSteps, 11);
  });

  it('shows nothing as streaming or waiting once the ticket is interrupted', () => {
    const live = { ...QUIET, drafts: new Map([['s1', 'Fares']]), waits: new Map([['s1', 'Busy']]) };
    const running = project(writing(), live);
    assert.deepEqual([running.streams, running.steps[0]?.waiting], [{ s1: 'Fares' }, 'Busy']);
    const stopped = project(after(writing(), { type: 'blocked', blocked: interrupted() }), live);
    assert.deepEqual([stopped.streams, stopped.steps[0]?.waiting], [{}, null]);
  });

  it('says when it cuts a draft, and never splits an emoji', () => {
    const text = `a${'🚲'.repeat(LIMITS.draft)}`;
    const { document } = project(after(writing(), proposed('', { text })), QUIET).fields;
    assert.match(document!.text, /🚲…\n\n\(The rest is in the proposal\.\)$/u);
  });
});
