import assert from 'node:assert/strict';
import { BureauError } from '../../../src/core/errors';
import { locate } from '../../../src/core/locate';
import { openFindings } from '../../../src/core/ticket';
import { openDesk } from '../../support/desk';
import { prose } from '../../support/prose';
import { edits, finding } from '../../support/script';

const TEXT = 'We recieve mail.\n\nWe wait untill noon.\n';

describe('proofreading', () => {
  it('runs the editor alone, and is confirmed with its findings', async () => {
    const desk = openDesk({ 'doc.md': TEXT });
    const ticket = await desk.proofread();
    assert.deepEqual(
      [desk.agents(), ticket.status, ticket.reports[0].verdict],
      [['editor'], 'confirmed', 'needs_revision'],
    );
    assert.deepEqual(
      ticket.findings.map(({ anchor }) => anchor?.line),
      [1, 3],
    );
  });

  it('finds its findings again in edited text, unless their words changed', async () => {
    const ticket = await openDesk({ 'doc.md': TEXT }).proofread();
    assert.deepEqual(locate(ticket, ticket.findings, `Hi.\n\n${TEXT.replace('untill', 'to')}`), [
      { start: 8, end: 20 },
      null,
    ]);
  });

  it('turns a fix into a proposal with no model call, and reopens the finding if it is rejected', async () => {
    const desk = openDesk({ 'doc.md': TEXT });
    const { id } = await desk.proofread();
    desk.write({ 'doc.md': `Hi.\n\n${TEXT}` });
    await desk.act(id, { type: 'fix', finding: 2 });
    await desk.runtime.accept(id);
    await desk.act(id, { type: 'fix', finding: 1 });
    assert.deepEqual(
      openFindings(await desk.runtime.reject(id)).map((open) => open.id),
      [1],
    );
    assert.deepEqual(
      [desk.read(), desk.calls.length],
      [`Hi.\n\n${TEXT.replace('untill', 'until')}`, 1],
    );
  });

  it('offers a fix again after two undos', async () => {
    const desk = openDesk({ 'doc.md': TEXT });
    const { id } = await desk.proofread();
    const history = [];
    for (const finding of [1, 2]) {
      history.unshift(desk.read());
      await desk.act(id, { type: 'fix', finding });
      await desk.runtime.accept(id);
    }
    const fixed = desk.read();
    for (const text of history) await desk.runtime.noticeUndo('doc.md', text);
    desk.write({ 'doc.md': TEXT });
    await desk.runtime.accept(id);
    assert.equal(desk.read(), fixed);
  });

  it('sends a reply to the writer, and leaves the other findings to the user', async () => {
    const desk = openDesk({ 'doc.md': TEXT });
    const ticket = await desk.act((await desk.proofread()).id, {
      type: 'send',
      findings: [2],
      comment: 'Yes please',
    });
    assert.match(desk.promptsOf('reviser')[0], /The user replies: Yes please/);
    assert.deepEqual(
      [ticket.status, ticket.proposal[0].hunks.length, openFindings(ticket).map(({ id }) => id)],
      ['confirmed', 1, [1, 3]],
    );
    const accepted = await desk.runtime.accept(ticket.id);
    assert.deepEqual(
      openFindings(accepted).map(({ id }) => id),
      [1],
    );
  });

  it('keeps a finding that the writer left unfixed beside one that it fixed', async () => {
    const banned = '<!-- A hint: utilise => use -->\n\nin order to => to\n- Github\n';
    const desk = openDesk({
      '.bureau/memory/banned.md': banned,
      'doc.md': 'In order to utilise teh mail.\n',
    });
    const { id, findings } = await desk.proofread();
    assert.deepEqual(
      findings.map(({ fix }) => fix),
      ['To', 'the mail'],
    );
    const { reports } = await desk.act(id, { type: 'send', findings: [1, 2] });
    assert.deepEqual(
      [reports.at(-1)!.verdict, reports.at(-1)!.checklist.fact],
      ['needs_revision', 'unchecked'],
    );
    assert.deepEqual(
      openFindings(await desk.runtime.accept(id)).map(({ id }) => id),
      [1],
    );
  });

  it('lets the writer mend front matter that a finding is about', async () => {
    const desk = openDesk({ 'doc.md': '---\nsummary: Read teh notes\n---\n\nText.\n' });
    const { id, gaps } = await desk.act((await desk.proofread()).id, { type: 'fix', finding: 1 });
    await desk.runtime.accept(id);
    assert.deepEqual([gaps, /Read the notes/.test(desk.read())], [[], true]);
  });

  it('names other blocks by their words, and lets the writer change them', async () => {
    const text = 'One is here.\n\nKeep this.\n\nThree is here.\n\nFour.\n\nFive is here.\n';
    const desk = openDesk(
      { 'doc.md': text },
      { editor: () => finding('must', 1, 'One', 'Delete ¶3 to ¶5.') },
    );
    const { id, findings } = await desk.proofread();
    assert.equal(findings[0].message, 'Delete “Three is here…” to “Five is here…”.');
    desk.script.editor = undefined;
    desk.script.reviser = () => edits([2, '', ''], [3, '', ''], [4, '', '']);
    await desk.act(id, { type: 'fix', finding: 1 });
    await desk.runtime.accept(id);
    assert.equal(desk.read(), 'One is here.\n\nKeep this.\n');
  });

  it('remembers a dismissal when the lines shift', async () => {
    const desk = openDesk({ 'doc.md': TEXT });
    await desk.act((await desk.proofread()).id, { type: 'dismiss', finding: 2 });
    desk.write({ 'doc.md': `# Title\n\n${TEXT}` });
    assert.deepEqual(
      (await desk.proofread()).findings.map(({ anchor }) => anchor?.quote),
      ['recieve mail'],
    );
  });

  it('drops a fix that would damage code, and never guesses where a wrong quote belongs', async () => {
    const script = {
      editor: () => ({
        findings: [
          ...finding('must', 2, 'ls', 'A', 'dir').findings,
          ...finding('must', 1, 'absent', 'B', 'x').findings,
        ],
      }),
    };
    const { findings } = await openDesk(
      { 'doc.md': 'Run it.\n\n```\nls\n```\n' },
      script,
    ).proofread();
    assert.deepEqual(
      findings.map(({ anchor, fix }) => [anchor?.quote, fix]),
      [
        ['Run it.', null],
        ['ls', null],
      ],
    );
  });

  it('runs the checks in code with no model, and does not call that a pass', async () => {
    const none = () => Promise.reject(new BureauError('setup', 'No model is chosen.'));
    const text = 'See the the [guide](guide), [this](gone.md) and `the the`.[^1]\n';
    const desk = openDesk(
      { 'doc.md': text, 'guide.md': '' },
      {},
      { models: { describe: none, ask: none } },
    );
    const { findings, reports } = await desk.proofread();
    assert.deepEqual(
      findings.map(({ anchor }) => anchor?.quote),
      ['the the', 'gone.md', '[^1]'],
    );
    assert.deepEqual([reports[0].verdict, reports[0].coverage[0].state], ['blocked', 'partial']);
    await assert.rejects(desk.revise(), /No model is chosen/);
  });

  it('reads a long document by section, and pays for one section after one edit', async () => {
    const text = prose(12_000);
    const desk = openDesk({ 'doc.md': text });
    const first = await desk.proofread();
    desk.write({
      'doc.md': text.replace('## Part 9\n\n', '## Part 9\n\nA new teh paragraph.\n\n'),
    });
    const second = await desk.proofread();
    assert.ok(first.usage.calls >= 6);
    assert.deepEqual([second.usage.calls, second.findings.length], [1, 1]);
  });

  it('shows which section was not read when the user goes on without it', async () => {
    const desk = openDesk(
      { 'doc.md': prose(4000, 1) },
      {
        editor: ({ user }) =>
          user.includes('teh') ? Promise.reject(new Error('Down.')) : undefined,
      },
    );
    const blocked = await desk.proofread();
    const { reports } = await desk.act(blocked.id, { type: 'proceed' });
    assert.deepEqual(
      [blocked.blocked?.reason, reports[0].verdict, reports[0].coverage[0].state],
      ['failed', 'blocked', 'partial'],
    );
    assert.match(reports[0].coverage[0].reason!, /Part 1.*Down/);
  });
});
