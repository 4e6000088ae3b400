import assert from 'node:assert/strict';
import { briefOf, reportOf } from '../../../src/core/documents';
import { BureauError } from '../../../src/core/errors';
import { draftOf } from '../../../src/core/proposal';
import { openFindings } from '../../../src/core/ticket';
import { estimateTokens } from '../../../src/text/size';
import { gate, openDesk, type Files } from '../../support/desk';
import { prose } from '../../support/prose';
import { edits, finding, type Script } from '../../support/script';

const SOURCES = {
  'notes/cache speed.md': '# Cache\n\nThe cache answers in 12 ms.\n',
  'src/limits.ts': '// The cache keeps this many entries.\nexport const maxEntries = 500;\n',
};
const REQUEST = { objective: 'Report on the cache', team: 'report', out: 'out/report.md' };

async function report(script: Script = {}, files: Files = SOURCES, constraints: string[] = []) {
  const desk = openDesk(files, script);
  const ticket = await desk.run({ ...REQUEST, constraints });
  return {
    ...desk,
    ticket,
    messages: openFindings(ticket)
      .map(({ level, message }) => `${level}: ${message}`)
      .join('\n'),
  };
}

const writes = (text: string): Script => ({ composer: () => ({ text }) });

describe('the report team', () => {
  it('plans, searches, writes and reviews, and cites file and line in footnotes', async () => {
    const { ticket, runtime, agents, read } = await report();
    assert.deepEqual(agents(), ['lead', 'researcher', 'researcher', 'composer', 'editor']);
    assert.deepEqual(ticket.path, ['pending', 'in_progress', 'review', 'confirmed']);
    await runtime.accept(ticket.id);
    assert.match(read('out/report.md'), /12 ms\.\[\^1\]/);
    assert.match(
      read('out/report.md'),
      /^\[\^1\]: \[notes\/cache speed\.md, line 3\]\(\.\.\/notes\/cache%20speed\.md#L3\)$/m,
    );
    assert.match(briefOf(ticket), /> The cache answers in 12 ms\./);
    assert.match(reportOf(ticket), /Verdict: \*\*approved\*\*\. Judged by scripted/);
  });

  it('links a range by its first line, which is all that VS Code follows', async () => {
    const { ticket, runtime } = await report(
      { researcher: () => ({ picks: [1, 2], gaps: [] }) },
      { 'a.md': 'The cache is fast.\nIt is small.' },
    );
    assert.match(
      (await runtime.preview(ticket.id))[0].proposed,
      /\[a\.md, lines 1–2\]\(\.\.\/a\.md#L1\)/,
    );
  });

  it('shows the writer only the evidence that was picked, and the editor its exact words', async () => {
    const { promptsOf } = await report(
      {},
      { 'a.md': 'The cache answers in 12 ms. The cache is blue.' },
    );
    for (const prompt of [...promptsOf('composer'), ...promptsOf('editor')]) {
      assert.ok(prompt.includes('[E1] The cache answers in 12 ms.') && !prompt.includes('blue'));
    }
  });

  it('leaves no footnote of a rejected hunk, in any order of accepting', async () => {
    const { ticket, runtime, read } = await report(
      writes('# T\n\nFast. [E1]\n\n## B\n\nBig. [E2]\n\n## C\n\nFast again. [E1]'),
    );
    await runtime.accept(ticket.id, [3]);
    await runtime.reject(ticket.id, [2]);
    assert.equal((await runtime.accept(ticket.id, [1])).outcome, 'partly_accepted');
    assert.match(
      read('out/report.md'),
      /^# T\n\nFast\.\[\^1\]\n\n## C\n\nFast again\.\[\^1\]\n\n\[\^1\]: [^\n]+\n$/,
    );
  });

  it('keeps citations through the user’s own edit of the draft', async () => {
    const { ticket, runtime, read } = await report(
      writes('# T\n\nFast. [E1]\n\n## B\n\nBig. [E2]'),
    );
    const [shown] = await runtime.preview(ticket.id);
    await runtime.amend(ticket.id, shown, shown.proposed.replace('Fast.[^1]', 'Gone.'));
    await runtime.accept(ticket.id);
    assert.match(
      read('out/report.md'),
      /^# T\n\nGone\.\n\n## B\n\nBig\.\[\^1\]\n\n\[\^1\]: \[src\/limits[^\n]+\n$/,
    );
  });

  it('removes a footnote whose last reference an accepted hunk deletes', async () => {
    const desk = openDesk(
      { 'doc.md': 'Keep.[^a]\n\nDrop.[^b]\n\n[^a]: One.\n[^b]: Two.\n' },
      { reviser: () => edits([2, '', '']) },
    );
    await desk.runtime.accept((await desk.revise()).id);
    assert.equal(desk.read(), 'Keep.[^a]\n\n[^a]: One.\n');
  });

  it('blocks with the gaps when nothing is found, and drafts with placeholders only if told to', async () => {
    const { ticket, agents, act } = await report(
      {},
      { 'a.md': 'Unrelated words.', '.gitignore': 'old/', 'old/cache.md': 'The cache.' },
    );
    assert.equal(ticket.blocked?.reason, 'no_evidence');
    assert.match(ticket.blocked!.message, /No source answers.*old.*\.gitignore/s);
    assert.deepEqual(agents(), ['lead']);
    const drafted = await act(ticket.id, { type: 'proceed' });
    assert.match(draftOf(drafted.proposal[0]), /\[TODO/);
    assert.match(openFindings(drafted)[0].message, /yours to fill in/);
  });

  it('reads an ignored folder that the user names', async () => {
    const desk = openDesk({
      '.gitignore': 'old/',
      'old/a.md': 'The cache is old.',
      'b.md': 'The cache is new.',
    });
    const { evidence } = await desk.run({ ...REQUEST, files: [{ path: 'old' }] });
    assert.deepEqual(
      evidence.map(({ path }) => path),
      ['old/a.md'],
    );
  });

  it('never sends secrets or what .bureauignore lists', async () => {
    const key = `-----BEGIN ${'PRIVATE'} KEY-----\n${'A'.repeat(64)}\n`;
    const hidden = {
      '.env': 'cache=HIDDEN',
      'x/.env.local': 'cache=HIDDEN',
      'hr/pay.md': 'cache HIDDEN',
      'key.txt': `cache HIDDEN\n${key}`,
    };
    const loose = `cache_token: ghp_${'HIDDEN'}a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5\n`;
    const { calls, revise, ticket } = await report(
      {},
      { ...SOURCES, ...hidden, 'settings.yaml': loose, '.bureauignore': 'hr/\n' },
    );
    assert.equal(ticket.status, 'confirmed');
    for (const path of Object.keys(hidden))
      await assert.rejects(revise(path), /never sent to a model/);
    assert.ok(calls.every(({ user }) => !user.includes('HIDDEN')));
  });

  it('makes a must of an invented citation, address or image, and never renders it as a reference', async () => {
    const text =
      '# T\n\nFast. [E1] Huge. [E7]\n\nSee [it](https://example.com/x) and ![a chart](chart.png).';
    const { ticket, messages, runtime } = await report(writes(text));
    assert.equal(ticket.blocked?.reason, 'must_findings');
    assert.match(
      messages,
      /must: There is no evidence E7.*must: No source holds the address.*must: The link to chart.png/s,
    );
    assert.match(
      (await runtime.preview(ticket.id))[0].proposed,
      /Fast\.\[\^1\] Huge\. \[unverified\]/,
    );
  });

  it('points the editor at a figure that its source lacks, and reworks only that block', async () => {
    const { ticket, promptsOf, calls } = await report({
      ...writes('# T\n\nIt takes 200 ms. [E1]\n\nIt is bounded. [E2]'),
      editor: ({ user }) =>
        user.includes('figure 200')
          ? finding('must', 2, '200 ms', 'E1 says 12 ms.')
          : { findings: [] },
      reviser: () => edits([1, '200', '12']),
    });
    assert.match(promptsOf('editor')[0], /answers in 12 ms.*The figure 200/s);
    assert.deepEqual(
      calls.find(({ agent }) => agent === 'reviser')!.blocks.map(({ text }) => text),
      ['It takes 200 ms.[E1]'],
    );
    assert.deepEqual(ticket.path, [
      'pending',
      'in_progress',
      'review',
      'in_progress',
      'review',
      'confirmed',
    ]);
    assert.deepEqual(
      ticket.findings.map(({ state, evidence }) => [state, evidence]),
      [['closed', [1]]],
    );
    assert.match(draftOf(ticket.proposal[0]), /takes 12 ms/);
  });

  it('leaves such a figure as a should when no editor could judge it', async () => {
    const { ticket, act } = await report({
      ...writes('It takes 200 ms. [E1]'),
      editor: () => Promise.reject(new BureauError('model', 'Down.')),
    });
    const done = await act(ticket.id, { type: 'proceed' });
    assert.deepEqual(
      openFindings(done).map(({ level }) => level),
      ['should'],
    );
    assert.deepEqual(
      [done.reports[0].verdict, done.reports[0].coverage[0].state],
      ['blocked', 'skipped'],
    );
  });

  it('does not rework for a should, unless the user sends it', async () => {
    const { ticket, act, agents } = await report({
      ...writes('It is fast. [E1]'),
      editor: ({ user }) =>
        user.includes('fast') ? finding('should', 1, 'fast', 'Vague.') : { findings: [] },
      reviser: () => edits([1, 'fast', 'quick']),
    });
    assert.ok(!agents().includes('reviser'));
    const done = await act(ticket.id, { type: 'send', findings: [1] });
    assert.deepEqual([draftOf(done.proposal[0]), openFindings(done)], ['It is quick.[E1]\n', []]);
  });

  it('blocks after two reworks, and goes on when the user overrules the must', async () => {
    const { ticket, act } = await report({
      ...writes('It is fast. [E1]'),
      editor: () => finding('must', 1, 'fast', 'No.'),
    });
    assert.equal(ticket.visits.filter(({ why }) => why === 'rework').length, 2);
    assert.equal(ticket.blocked?.message, 'One must finding remains after 2 reworks.');
    assert.equal(
      (await act(ticket.id, { type: 'dismiss', finding: openFindings(ticket)[0].id })).status,
      'confirmed',
    );
  });

  it('checks length, outline and language in code, and gives every constraint to the editor', async () => {
    const constraints = ['in 300 words', 'outline: Speed; Size', 'in Chinese', 'for a team lead'];
    const { messages, promptsOf } = await report(
      writes('# Speed\n\nIt is fast. [E1]'),
      SOURCES,
      constraints,
    );
    assert.match(messages, /must: The text has 4 words.*about 300 words/);
    assert.match(messages, /must: The outline's section “Size”/);
    assert.match(messages, /must: The request is for Chinese/);
    assert.match(promptsOf('editor')[0], /Required: for a team lead/);
  });

  it('goes on when one researcher fails, and shows the gap', async () => {
    const { ticket } = await report({
      researcher: ({ user }) =>
        user.includes('What are the limits') ? Promise.reject(new Error('Down.')) : undefined,
    });
    assert.equal(ticket.status, 'confirmed');
    assert.match(reportOf(ticket), /The researcher failed on “What are the limits/);
  });

  it('journals a steer when it is queued, and names the step that takes it', async () => {
    const held = gate();
    const desk = openDesk(SOURCES, { composer: held.wait });
    const { id } = await desk.runtime.start(REQUEST);
    await held.reached;
    assert.equal(
      (await desk.runtime.act(id, { type: 'steer', text: 'Be brief' })).steers[0].step,
      null,
    );
    held.open();
    const { steers, steps } = await desk.runtime.settled(id);
    assert.equal(steps.find((step) => step.id === steers[0].step)?.task.type, 'revise');
    assert.match(desk.promptsOf('reviser')[0], /Be brief/);
  });

  it('works within a window of 4,096 tokens, on sources and a text that exceed it', async () => {
    const desk = openDesk(
      { 'a.md': prose(6000, 0, 2), 'doc.md': prose(3000, 10) },
      { researcher: () => ({ picks: [1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 13, 14, 15], gaps: [] }) },
      { window: 4096 },
    );
    const written = await desk.run({ objective: 'What the council reviewed', team: 'report' });
    const revised = await desk.revise();
    assert.deepEqual(
      [written.status, revised.status, revised.proposal[0].hunks.length],
      ['confirmed', 'confirmed', 10],
    );
    assert.ok(desk.calls.every(({ system, user }) => estimateTokens(system + user) < 3600));
  });
});

describe('the other teams', () => {
  it('drafts from the request and notes, and cites the notes alone', async () => {
    const desk = openDesk(
      { 'notes.txt': 'The launch is on 3 May.' },
      writes('Come along. [E1] It is on 3 May. [E2] At [TODO: the place].'),
    );
    const ticket = await desk.run({
      objective: 'Invite the staff',
      team: 'draft',
      files: [{ path: 'notes.txt' }],
    });
    await desk.runtime.accept(ticket.id);
    assert.deepEqual(desk.agents(), ['composer', 'editor']);
    assert.match(
      desk.read('invite-the-staff.md'),
      /^Come along\. It is on 3 May\.\[\^1\] At \[TODO: the place\]\.\n\n\[\^1\]: \[notes\.txt/,
    );
  });

  it('researches first when a revision needs facts, and only once', async () => {
    const desk = openDesk(
      { ...SOURCES, 'doc.md': 'The cache keeps 100 entries.\n' },
      {
        researcher: ({ user }) => ({ picks: [Number(/(\d+)\. export/.exec(user)![1])], gaps: [] }),
        reviser: ({ system }) =>
          system.includes('needs')
            ? { ...edits(), needs: ['How many entries does the cache keep?'] }
            : edits([1, '100 entries.', '500 entries. [E1]']),
      },
    );
    await desk.runtime.accept(
      (await desk.revise('doc.md', 'Update this page to match the code')).id,
    );
    assert.deepEqual(desk.agents(), ['reviser', 'researcher', 'reviser', 'editor']);
    assert.equal(
      desk.read(),
      'The cache keeps 500 entries.[^1]\n\n[^1]: [src/limits.ts, line 2](src/limits.ts#L2)\n',
    );
  });

  it('has a router pick among the teams that fit free text', async () => {
    const desk = openDesk(SOURCES);
    assert.equal((await desk.run({ objective: 'Report on the cache' })).team?.name, 'report');
    assert.doesNotMatch(desk.calls[0].system, /- revise:/);
  });

  it('answers a follow-up on the text as the user has it by then', async () => {
    const desk = openDesk({ 'doc.md': 'It is teh end.\n' });
    const { id } = await desk.revise();
    await desk.runtime.accept(id);
    desk.write({ 'doc.md': `${desk.read()}\nMine.\n` });
    desk.script.reviser = () => edits([2, 'Mine', 'Ours']);
    assert.equal((await desk.act(id, { type: 'steer', text: 'Share it' })).outcome, null);
    await desk.runtime.accept(id);
    assert.equal(desk.read(), 'It is the end.\n\nOurs.\n');
  });
});
