import assert from 'node:assert/strict';
import type { Request } from '../../../src/runtime/api';
import { openDesk } from '../../support/desk';
import { createRepository, type Files } from '../../support/repository';

const PASSWORD = `password = "${'q7Zp2Lx9Vb4Nw8Rt1K'}"\n`;

/** Reviews a change, in whose first file the reviewers find the faults. */
async function review(
  before: Files,
  after: Files,
  faults: object[],
  request: Partial<Request> = {},
) {
  const repository = createRepository(before);
  repository.write(after);
  const blank = { file: 1, line: 1, end: 1, quote: '', level: 'should', rule: null, fix: null };
  const desk = openDesk(repository.root, {
    reviewer: () => ({ faults: faults.map((fault) => ({ ...blank, ...fault })), needs: [] }),
  });
  const change = { kind: 'uncommitted' } as const;
  const ticket = await desk.run({ objective: '', team: 'code-review', change, ...request });
  return { desk, ticket, verifier: desk.promptsOf('verifier').join('\n') };
}

describe('what a verifier is shown', () => {
  const [before, after] = [
    { 'notes/CHANGES.rst': 'Nothing new yet.\n' },
    { 'a.py': 'import store\n', 'nonces.py': 'LIFETIME = 60\n', 'other.py': 'UNRELATED = 1\n' },
  ];

  it('has the files that a finding names, changed or not', async () => {
    const message = 'It is in nonces.py, and notes/CHANGES.rst does not say so.';
    const { verifier } = await review(before, after, [{ quote: 'import store', message }]);
    assert.match(verifier, /1\+LIFETIME = 60/);
    assert.match(verifier, /Nothing new yet/);
    assert.match(verifier, /<other-changed-files>\nnonces.py\nother.py/);
    assert.doesNotMatch(verifier, /UNRELATED/);
  });

  it('has no other file, and no word on masks, for an ordinary finding', async () => {
    const { verifier } = await review(before, after, [{ quote: 'import store', message: 'No.' }]);
    assert.match(verifier, /import store/);
    assert.doesNotMatch(verifier, /nonces|Asterisks/);
  });

  it('has no changed file that its role may not read', async () => {
    const role = '---\nagent: verifier\nread: [a.py]\n---\nYou check a reviewer.\n';
    const { desk } = await review({ '.bureau/roles/verifier.md': role }, after, [
      { quote: 'import store', message: 'It is in nonces.py.' },
    ]);
    const { user } = desk.calls.at(-1)!;
    assert.match(user, /Finding 1/);
    assert.doesNotMatch(user, /LIFETIME|other\.py/);
  });

  it('has the callers of what a finding says is removed', async () => {
    const { verifier } = await review(
      { 'a.py': 'A = 1\n\ndef paint(text):\n    return text\n', 'log.py': 'print(paint(line))\n' },
      { 'a.py': 'A = 1\n' },
      [{ quote: 'A = 1', message: 'This removes paint, which is still used.' }],
    );
    assert.match(verifier, /print\(paint\(line\)\)/);
  });

  it('says what a mask stands for', async () => {
    const { verifier } = await review({ 'b.py': '' }, { 'a.py': `${PASSWORD}send(password)\n` }, [
      { line: 2, end: 2, quote: 'send(', message: 'It is sent in the clear.' },
    ]);
    assert.match(verifier, /Asterisks stand for/);
  });
});

describe('a reviewer', () => {
  it('is told to keep rules’ numbers out of its messages, if there are rules', async () => {
    const told = async (before: Files) =>
      (await review(before, { 'a.py': 'A = 1\n' }, [])).desk.calls[0].user.includes(
        'these numbers',
      );
    assert.deepEqual(
      [await told({ 'AGENTS.md': '- Be kind.\n' }), await told({ 'b.py': '' })],
      [true, false],
    );
  });

  for (const [what, message, level, isKept] of [
    ['repeats it', 'The password is written into a repository file.', 'should', false],
    ['holds it graver', 'The password is written into a repository file.', 'must', true],
    ['finds another fault', 'The caller expects bytes for this password.', 'should', true],
  ] as const) {
    it(`is ${isKept ? 'heard' : 'not heard'} on a reported secret when it ${what}`, async () => {
      const { ticket } = await review({ 'b.py': '' }, { 'a.py': PASSWORD }, [
        { quote: 'password =', message, level },
      ]);
      assert.ok(ticket.findings.some(({ author }) => author === 'checks'));
      assert.equal(
        ticket.findings.some(({ author }) => author !== 'checks'),
        isKept,
      );
    });
  }
});

describe('a review', () => {
  it('gets the refused call through with one grant, and says what that adds', async () => {
    const { desk, ticket } = await review({ 'b.py': '' }, { 'a.py': 'A = 1\n' }, [], {
      budget: { tokens: 100 },
    });
    const { message, choices, times } = ticket.blocked!;
    assert.ok(message.includes(`${(times! * 100).toLocaleString('en')} tokens and $`), message);
    assert.equal(choices[0].label, `Add the Budget ${times} Times`);
    const resumed = await desk.act(ticket.id, { type: 'resume' });
    assert.deepEqual([resumed.status, resumed.grants], ['confirmed', times! + 1]);
  });

  it('says that the teams of a commit come from its base', async () => {
    const request = { team: 'strict', change: { kind: 'commit', rev: 'HEAD' } } as const;
    await assert.rejects(
      review({ 'b.py': 'B = 1\n' }, {}, [], request),
      /Teams come from the base/,
    );
  });
});
