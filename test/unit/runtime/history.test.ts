import assert from 'node:assert/strict';
import fs, { appendFileSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mock } from 'node:test';
import { BureauError } from '../../../src/core/errors';
import { stateFolderOf } from '../../../src/store/folder';
import { gate, openDesk, writeFiles } from '../../support/desk';
import { prose } from '../../support/prose';
import { edits, finding } from '../../support/script';

const FILES = { 'doc.md': 'It is teh end.\n', 'cache.md': 'The cache is fast.' };
const REVISE = { objective: 'Fix', team: 'revise', files: [{ path: 'doc.md' }] };
const REPORT = { objective: 'Report on the cache', team: 'report' };

const stateOf = (desk: ReturnType<typeof openDesk>) => stateFolderOf(desk.root, desk.stateDir);
const journalOf = (desk: ReturnType<typeof openDesk>, id: string) =>
  join(stateOf(desk), 'tickets', `${id}.jsonl`);

/** A ticket that is waiting for its editor. */
async function halfway() {
  const held = gate();
  const desk = openDesk(FILES, { editor: held.wait });
  const { id } = await desk.runtime.start(REVISE);
  await held.reached;
  return { desk, id, held };
}

describe('a ticket’s history', () => {
  it('reopens from its journal alone, with large texts stored once by hash', async () => {
    const desk = openDesk({ 'doc.md': prose(8000, 5) });
    const ticket = await desk.revise();
    rmSync(join(stateOf(desk), 'replies'), { recursive: true });
    assert.deepEqual(desk.reopen().get(ticket.id), ticket);
    assert.ok(statSync(journalOf(desk, ticket.id)).size < desk.read().length / 2);
  });

  it('shows as interrupted once its owner has gone, and resumes past a torn last line', async () => {
    const { desk, id, held } = await halfway();
    desk.runtime.dispose();
    appendFileSync(journalOf(desk, id), '{"at":1,"events":[{"ty');
    held.open();
    const runtime = desk.reopen();
    assert.equal(runtime.get(id).blocked?.reason, 'interrupted');
    await runtime.act(id, { type: 'resume' });
    await runtime.settled(id);
    assert.equal(desk.reopen().get(id).status, 'confirmed');
    assert.deepEqual(desk.agents(), ['reviser', 'editor', 'editor']);
  });

  it('keeps and reports a journal that is garbled in the middle, and opens the others', async () => {
    const desk = openDesk(FILES);
    const [bad, good] = [await desk.revise(), await desk.proofread()];
    const lines = readFileSync(journalOf(desk, bad.id), 'utf8').split('\n');
    const garbled = lines.with(3, lines[3].slice(9)).join('\n');
    writeFileSync(journalOf(desk, bad.id), garbled);
    writeFileSync(journalOf(desk, 'later'), '{"format":"bureau-journal","version":99}\n');
    const runtime = desk.reopen();
    assert.equal(runtime.list().length, 3);
    assert.equal(runtime.get(good.id).status, 'confirmed');
    assert.match(runtime.get(bad.id).blocked!.message, /Line 4 is damaged/);
    assert.match(runtime.get('later').blocked!.message, /Update Bureau/);
    await assert.rejects(runtime.act(bad.id, { type: 'resume' }), /damaged/);
    assert.equal(await runtime.prune(0), 1);
    assert.equal(readFileSync(journalOf(desk, bad.id), 'utf8'), garbled);
  });

  it('is run by one of two that resume it, while the other watches', async () => {
    const { desk, id, held } = await halfway();
    await desk.act(id, { type: 'pause' });
    const both = [desk.reopen(), desk.reopen()];
    await Promise.all(both.map((runtime) => runtime.act(id, { type: 'resume' })));
    assert.equal(both.filter((runtime) => runtime.owns(id)).length, 1);
    held.open();
    const tickets = await Promise.all(both.map((runtime) => runtime.settled(id)));
    assert.deepEqual(
      tickets.map(({ status }) => status),
      ['confirmed', 'confirmed'],
    );
    assert.deepEqual(desk.agents(), ['reviser', 'editor', 'editor']);
  });

  it('takes a steer and a cancel from a runtime that does not own it', async () => {
    const { desk, id } = await halfway();
    const other = desk.reopen();
    assert.equal((await other.act(id, { type: 'steer', text: 'Hurry' })).steers[0].text, 'Hurry');
    await assert.rejects(other.accept(id), /still running/);
    assert.equal((await other.act(id, { type: 'cancel' })).outcome, 'cancelled');
  });

  it('throws away a damaged letter in its inbox, and runs on', async () => {
    const { desk, id, held } = await halfway();
    writeFiles(stateOf(desk), { [`inbox/${id}.1.torn`]: '{"version":1,"act' });
    await desk.reopen().act(id, { type: 'steer', text: 'Hurry' });
    held.open();
    assert.equal((await desk.runtime.settled(id)).status, 'confirmed');
  });

  it('waits out a scanner that has one of its files open', async () => {
    const desk = openDesk(FILES);
    const rename = mock.method(fs, 'renameSync');
    rename.mock.mockImplementationOnce(() => {
      throw Object.assign(new Error('operation not permitted'), { code: 'EPERM' });
    });
    const { status } = await desk.revise().finally(() => rename.mock.restore());
    assert.equal(status, 'confirmed');
  });

  it('stops as interrupted, with the cause, when the disk is full, and resumes later', async () => {
    const { desk, id, held } = await halfway();
    const { writeFileSync: write } = fs;
    const full = mock.method(fs, 'writeFileSync', (file, ...rest) => {
      if (typeof file === 'number') throw new Error('ENOSPC: no space left on device');
      write(file, ...rest);
    });
    held.open();
    const { blocked } = await desk.runtime.settled(id).finally(() => full.mock.restore());
    assert.deepEqual(
      [blocked?.reason, /no space left/.test(blocked!.message)],
      ['interrupted', true],
    );
    assert.equal((await desk.act(id, { type: 'resume' })).status, 'confirmed');
    assert.deepEqual(desk.agents(), ['reviser', 'editor']);
  });

  it('blocks with the cause of a failure, and retries only the step that failed', async () => {
    const desk = openDesk(FILES, {
      editor: () => Promise.reject(new BureauError('model', 'The server is down.')),
    });
    const { id, blocked } = await desk.revise();
    assert.deepEqual(
      [blocked?.message, blocked?.choices[0].label],
      ['The server is down.', 'Retry'],
    );
    delete desk.script.editor;
    assert.equal((await desk.act(id, { type: 'resume' })).status, 'confirmed');
    assert.deepEqual(desk.agents(), ['reviser', 'editor', 'editor']);
  });

  it('runs a step again past the cache, and redoes what followed it', async () => {
    const desk = openDesk(FILES);
    const { id } = await desk.revise();
    desk.script.reviser = () => edits([1, 'teh', 'an']);
    const { proposal } = await desk.act(id, { type: 'rerun', step: 's1' });
    assert.deepEqual(
      proposal[0].hunks.map(({ text }) => text),
      ['an'],
    );
    assert.deepEqual(desk.agents(), ['reviser', 'editor', 'reviser', 'editor']);
  });

  it('keeps the research when only the constraints change', async () => {
    const desk = openDesk(FILES);
    const { id, objective } = await desk.run(REPORT);
    desk.calls.length = 0;
    await desk.act(id, { type: 'change', objective, constraints: ['for children'] });
    assert.deepEqual(desk.agents(), ['composer', 'editor']);
    await desk.act(id, { type: 'change', objective: 'Is the cache fast?', constraints: [] });
    assert.equal(desk.agents()[2], 'lead');
  });

  it('prunes old tickets, but none that awaits a decision', async () => {
    const desk = openDesk(FILES);
    const waiting = await desk.revise();
    await desk.runtime.reject((await desk.revise()).id);
    assert.deepEqual([await desk.runtime.prune(1), await desk.runtime.prune(-1)], [0, 1]);
    assert.deepEqual(
      desk.runtime.list().map(({ id }) => id),
      [waiting.id],
    );
    await desk.runtime.remove(waiting.id);
    assert.throws(() => desk.runtime.get(waiting.id), /no ticket/);
  });
});

describe('a ticket’s budget', () => {
  it('is never overshot by parallel steps, and is granted again on request', async () => {
    const desk = openDesk({ 'doc.md': prose(12_000) });
    let ticket = await desk.run({ ...REVISE, team: 'proofread', budget: { tokens: 9000 } });
    while (ticket.status === 'blocked') {
      assert.equal(ticket.blocked?.reason, 'budget');
      assert.ok(ticket.usage.inputTokens + ticket.usage.outputTokens <= 9000 * ticket.grants);
      ticket = await desk.act(ticket.id, { type: 'resume' });
    }
    assert.ok(ticket.grants > 1);
    assert.equal(new Set(desk.promptsOf('editor')).size, desk.calls.length);
  });

  it('is not needed to end a model that asks for the same thing for ever', async () => {
    const desk = openDesk(FILES, {
      reviser: () => ({ ...edits([1, 'end', 'finish end']), needs: ['Is the cache fast?'] }),
      editor: () => finding('must', 1, '', 'Again.'),
    });
    const ticket = await desk.revise();
    assert.deepEqual(
      [ticket.blocked?.reason, desk.promptsOf('researcher').length],
      ['must_findings', 1],
    );
  });
});
