import assert from 'node:assert/strict';
import { locateStanding } from '../../../src/core/locate';
import { pendingHunks } from '../../../src/core/proposal';
import { openFindings, type Ticket } from '../../../src/core/ticket';
import { openDesk } from '../../support/desk';
import { createRepository, type Files } from '../../support/repository';
import { edits, type Call, type Script } from '../../support/script';

const USE = `import time

LIMIT = 3

def unused():
    return LIMIT

def redeem(store, nonce):
    if not store.seen(nonce):
        store.add(nonce, ttl / 60)
`;
const FILES = { 'a_use.py': USE, 'store.py': 'class Store:\n    pass\n' };

const fault = { file: 1, level: 'must', rule: null, fix: null };
const RACE = { ...fault, line: 9, end: 10, quote: 'store.seen', message: 'Two threads race.' };
const UNIT = {
  ...fault,
  line: 10,
  end: 10,
  quote: 'ttl / 60',
  message: 'Wrong unit.',
  fix: 'store.add(nonce, ttl)',
};
const EMPTY = { ...fault, file: 2, line: 2, end: 2, quote: 'pass', message: 'It is empty.' };

async function reviewed(faults: object[], before?: Files, after: Files = FILES) {
  const repository = createRepository(before);
  repository.write(after);
  const script: Script = { reviewer: () => ({ faults, needs: [] }) };
  const desk = openDesk(repository.root, script);
  const { id } = await desk.run({
    objective: '',
    team: 'code-review',
    change: { kind: 'uncommitted' },
  });
  script.reviewer = () => ({ faults: [], needs: [] });
  return { ...desk, id };
}

const standing = (ticket: Ticket) => openFindings(ticket).map(({ message }) => message);
const replacing = (quote: string, text: string) => (call: Call) => {
  const block = call.blocks.find((each) => each.text.includes(quote));
  return block ? edits([block.number, quote, text]) : edits();
};

describe('fixing a finding', () => {
  it('leaves every finding standing until its own fix is accepted', async () => {
    const desk = await reviewed([RACE, UNIT, EMPTY]);
    const all = [RACE, UNIT, EMPTY].map(({ message }) => message);
    desk.script.reviser = replacing('pass', 'nonces = {}');
    const ticket = await desk.act(desk.id, { type: 'fix', finding: 3 });
    assert.deepEqual([standing(ticket), ticket.reports.at(-1)!.verdict], [all, 'needs_revision']);
    assert.deepEqual(standing(await desk.runtime.reject(desk.id, [2])), all);
    const accepted = await desk.runtime.accept(desk.id);
    assert.deepEqual(standing(accepted), [RACE.message, EMPTY.message]);
    const isPlaced = (text: string) => !!locateStanding(accepted, [accepted.findings[0]], text)[0];
    const text = desk.read('a_use.py');
    assert.deepEqual([isPlaced(text), isPlaced(text.replace('add(', 'claim('))], [true, false]);
  });

  it('can add an import, and sees the rest of the file', async () => {
    const desk = await reviewed([RACE]);
    desk.script.reviser = replacing('import time', 'import threading\nimport time');
    await desk.act(desk.id, { type: 'fix', finding: 1 });
    await desk.runtime.accept(desk.id);
    assert.equal(desk.read('a_use.py'), `import threading\n${USE}`);
    assert.match(desk.promptsOf('reviser')[0], /\(context\) LIMIT = 3/);
  });

  it("reaches another changed file that the reply names, and shows the writer's reason", async () => {
    const desk = await reviewed([RACE, UNIT]);
    desk.script.reviser = (call) =>
      call.user.includes('class Store')
        ? replacing('pass', 'claim = None')(call)
        : replacing('store.add(', 'store.claim(')(call);
    const comment = 'Add a claim method in store.py.';
    const { proposal } = await desk.act(desk.id, { type: 'send', findings: [1], comment });
    assert.deepEqual(
      pendingHunks(proposal).map(({ path, reason }) => [path, reason]),
      [
        ['a_use.py', 'Wrong unit. · As asked'],
        ['store.py', 'As asked'],
      ],
    );
  });

  it('stands while one hunk of its fix is rejected', async () => {
    const desk = await reviewed([RACE]);
    desk.script.reviser = () => edits([1, 'time', 'threading'], [2, 'store.add(', 'store.claim(']);
    await desk.act(desk.id, { type: 'fix', finding: 1 });
    await desk.runtime.reject(desk.id, [2]);
    assert.deepEqual(standing(await desk.runtime.accept(desk.id)), [RACE.message]);
  });

  it('reaches the callers of what a reply names, and is judged on the code as fixed', async () => {
    const desk = await reviewed([RACE], undefined, { ...FILES, 'main.py': 'redeem(1, 2)\n' });
    desk.script.reviser = replacing('redeem(store, nonce)', 'redeem(store)');
    const broken = { ...fault, line: 1, end: 1, quote: 'redeem(1', message: '`redeem` takes one.' };
    desk.script.reviewer = ({ user }) => ({
      faults: user.includes('+redeem(1, 3') ? [{ ...broken, file: 2 }] : [],
      needs: [],
    });
    const own = desk.script.reviser;
    desk.script.reviser = (call) =>
      call.user.includes('redeem(1, 2)') ? edits([1, '2', '3']) : own(call);
    await desk.act(desk.id, { type: 'send', findings: [1], comment: 'Let redeem take one.' });
    const prompt = desk.promptsOf('verifier').find((text) => text.includes('takes one.'))!;
    assert.match(prompt, /def redeem\(store\):/);
  });

  it('says so when the writer changes nothing, and does not ask it again', async () => {
    const desk = await reviewed([RACE]);
    const ticket = await desk.act(desk.id, { type: 'fix', finding: 1 });
    assert.deepEqual([ticket.status, standing(ticket)], ['confirmed', [RACE.message]]);
    assert.match(ticket.gaps.join(), /no change for this: Two threads race/);
  });

  it('is refused for a file that the change deletes', async () => {
    const desk = await reviewed([{ ...RACE, line: 1, end: 1 }], FILES, { 'store.py': null });
    await assert.rejects(desk.act(desk.id, { type: 'fix', finding: 1 }), /store\.py.*deleted/);
  });
});

describe('revising a selection of code', () => {
  it('shows writer and editor the code that lies far from it, and quotes a placeholder whole', async () => {
    const text = `"""Raises."""\n\nA = 1\n\nB = 2\n\nraise KeyError\n`;
    const desk = openDesk(
      { 'a.py': text },
      { reviser: () => edits([1, 'Raises.', '[TODO: what `f` raises]']) },
    );
    const files = [{ path: 'a.py', selection: { start: 0, end: 13 } }];
    const ticket = await desk.run({ objective: 'Match the code', team: 'revise', files });
    assert.deepEqual(
      desk.calls.map(({ user }) => user.includes('raise KeyError')),
      [true, true],
    );
    assert.match(standing(ticket).join(), /what `f` raises/);
  });
});

describe('sending a hunk back', () => {
  it('tells the editor what the user asked for, so that it does not undo it', async () => {
    const desk = openDesk({ 'doc.md': 'We recieve mail.\n' });
    const { id } = await desk.revise();
    desk.script.reviser = () => edits([1, 'recieve', 'get']);
    await desk.act(id, { type: 'redo', hunk: 1, comment: 'Say get' });
    assert.match(desk.promptsOf('editor').at(-1)!, /with priority:\n<comments>\n.*saying: Say get/);
  });
});

describe('deleting all of a document', () => {
  const script = { reviser: () => edits([1, '', ''], [2, '', '']) };
  const files = { 'doc.md': 'We recieve mail.\n\nWe wait.\n' };

  it('is refused where the request is to mend it', async () => {
    const { proposal, blocked } = await openDesk(files, script).revise();
    assert.deepEqual(pendingHunks(proposal), []);
    assert.match(blocked!.message, /drops most of the text/);
  });

  it('is said to be unreviewed where it was asked for', async () => {
    const { reports } = await openDesk(files, script).revise('doc.md', 'Delete it all');
    assert.equal(reports.at(-1)!.coverage[0].reason, 'The change leaves no text to read.');
  });
});
