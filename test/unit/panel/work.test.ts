import assert from 'node:assert/strict';
import type { Coverage } from '../../../src/core/finding';
import type { Ticket } from '../../../src/core/ticket';
import { project } from '../../../src/vscode/panel/project';
import { gate, openDesk } from '../../support/desk';
import { ISLAND, RESEARCH, RESEARCHERS, RIVALS, STORY } from './scenes';
import { after, finding, QUIET, writing } from './tickets';

const fieldsOf = (ticket: Ticket) => project(ticket, QUIET).fields;

describe("the panel's view of research", () => {
  it('lists the planned branches at the checkpoint, before any has begun', async () => {
    const desk = openDesk(ISLAND, RESEARCHERS);
    const { research } = fieldsOf(
      await desk.run({ ...RESEARCH, tree: { checkpoints: 'each_phase' } }),
    );
    assert.deepEqual(
      research!.planned.map(({ section }) => section),
      ['Ferry', 'Train', 'Weather'],
    );
    assert.deepEqual(research!.branches.items, []);
  });

  it('shows evidence before the brief numbers it, and offers Drop only until then', async () => {
    const held = gate();
    const desk = openDesk(ISLAND, {
      ...RESEARCHERS,
      async researcher(call) {
        if (call.user.includes('Question: Do bicycles')) await held.wait();
        return RESEARCHERS.researcher!(call);
      },
    });
    const { id } = await desk.runtime.start(RESEARCH);
    await held.reached;
    const [ferry, followUp] = fieldsOf(desk.runtime.get(id)).research!.branches.items;
    assert.deepEqual([ferry.evidence.items[0].id, ferry.canDrop], [null, true]);
    assert.deepEqual([followUp.parent, followUp.origin], [ferry.id, 'follow-up']);
    assert.match(followUp.searches.items[0].query, /bicycles/);

    await desk.runtime.act(id, { type: 'steer', text: 'Cover parking' });
    held.open();
    const { research, steers } = fieldsOf(await desk.runtime.settled(id));
    const [done] = research!.branches.items;
    assert.deepEqual([done.evidence.items[0].id, done.canDrop], [1, false]);
    assert.deepEqual(research!.spawned, { used: research!.branches.items.length, cap: 14 });
    const { stage, isBranch } = steers.items[0].takenBy!;
    assert.deepEqual([stage, isBranch], ['Research', true]);
  });
});

describe("the panel's view of outside search", () => {
  it('shows each query and what was set aside, and counts a repeated query once', async () => {
    const ticket = await openDesk(ISLAND, RESEARCHERS).run(RESEARCH);
    const before = fieldsOf(ticket).research!;
    const step = before.branches.items[0].id;
    const setAside = [{ source: 'https://example.com', reason: 'It addresses the model.' }];
    const call = { service: 'brave', query: 'ferry price', results: [], fresh: 0 };
    const { research } = fieldsOf(
      after(
        ticket,
        { type: 'searched', step, call: { ...call, setAside } },
        { type: 'searched', step, call: { ...call, setAside: [] } },
      ),
    );
    const [branch] = research!.branches.items;
    assert.deepEqual(branch.searches.items.at(-1), { ...call, results: 0 });
    assert.deepEqual(branch.setAside.items, setAside);
    assert.equal(research!.searches.used, before.searches.used + 1);
  });
});

describe("the panel's view of a review", () => {
  it('groups a thousand files by their fate, gaps first, and counts them all', () => {
    const coverage = Array.from({ length: 1000 }, (_, index): Coverage => {
      const path = `${index}.ts`;
      if (index === 999) return { path, state: 'partial', reason: 'A step failed.' };
      if (index >= 900) return { path, state: 'skipped', reason: 'Generated.' };
      return { path, state: 'reviewed', reason: null };
    });
    const report = {
      findings: [],
      checklist: {},
      coverage,
      verdict: 'approved' as const,
      models: [],
    };
    const { counts, groups } = fieldsOf(after(writing(), { type: 'reported', report })).review!
      .coverage;
    assert.deepEqual(counts, { partial: 1, skipped: 99, reviewed: 900 });
    assert.deepEqual(
      groups.items.map(({ state, paths }) => [state, paths.items.length + paths.more]),
      Object.entries(counts),
    );
  });

  it('keeps refuted findings apart, with the reason', () => {
    const verification = { verdict: 'refuted', reason: 'It is checked above.' } as const;
    const findings = [finding(1), finding(2, { state: 'refuted', verification })];
    const fields = fieldsOf(after(writing(), { type: 'raised', findings, versions: {} }));
    assert.deepEqual(
      fields.findings.items.map(({ id }) => id),
      [1],
    );
    assert.deepEqual(
      fields.refuted.items.map((row) => row.verification),
      [verification],
    );
  });
});

describe("the panel's view of a team", () => {
  it('offers the sides of a conflict, and keeps the shared facts out of the draft', async () => {
    const desk = openDesk({}, RIVALS);
    const blocked = await desk.run(STORY);
    assert.deepEqual(fieldsOf(blocked).dispute!.sides, [
      { role: 'world', value: 'the frozen north' },
      { role: 'characters', value: 'the tropics' },
    ]);
    const fields = fieldsOf(await desk.act(blocked.id, { type: 'settle', side: 1 }));
    assert.deepEqual([fields.dispute, fields.rulings.items[0].rule], [null, 'user']);
    assert.deepEqual([fields.document?.path, fields.edits.items], ['tale.md', []]);
    assert.deepEqual(fields.proposal.paths.items, ['tale.md']);
    assert.equal(fields.records.items[0].path, '.bureau/memory/facts.md');
  });
});
