import assert from 'node:assert/strict';
import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { openFindings } from '../../../src/core/ticket';
import { contentsOf, openDesk } from '../../support/desk';
import { CODE, documented, picking, RECORD } from '../../support/documented';
import { edits, finding } from '../../support/script';
import { pdfOf } from '../sources/readers/documents';

describe('the record of evidence', () => {
  it('holds each accepted claim with its source, verdict and origin, for anyone without the ticket', async () => {
    const { root, ticket } = await documented();
    const [{ record, line, state }] = await openDesk(root).runtime.check(['doc.md']);
    assert.deepEqual(
      [record.claim, record.verdict, line, state],
      ['A request is tried 3 times.', 'supported', 3, 'fresh'],
    );
    assert.deepEqual(
      [record.sources[0].quote, record.origin.ticket, record.origin.role],
      ['export const maxRetries = 3;', ticket.id, 'writer'],
    );
  });

  it('does not call a claim supported when the editor doubted it', async () => {
    const { runtime } = await documented(
      {},
      {},
      { editor: () => finding('should', 2, '3 times', 'Retries are not tries.') },
    );
    assert.equal((await runtime.check([]))[0].record.verdict, 'partly');
  });

  it('cites inline, or not at all, and watches the claim all the same', async () => {
    const inline = await documented({}, { citations: 'inline' });
    assert.match(
      inline.read(),
      /3 times\. \(\[src\/config\.ts, line 2\]\(src\/config\.ts#L2\)\) That/,
    );
    const none = await documented({}, { citations: 'none' });
    assert.match(none.read(), /3 times\. That is all\.\n$/);
    assert.deepEqual(
      [await inline.states(), await none.states()],
      [['fresh fresh'], ['fresh fresh']],
    );
  });

  it('flags a changed or vanished quote, even one that only grew or has a twin', async () => {
    const desk = await documented(
      { 'src/config.ts': `${CODE}// Old:\nexport const maxRetries = 3;\n` },
      {},
      { researcher: () => ({ picks: [2], gaps: [] }) },
    );
    const twins = desk.read('src/config.ts');
    for (const text of [twins.replace('= 3', '= 5'), twins.replace('= 3;', '= 3; * 2'), '']) {
      desk.write({ 'src/config.ts': text });
      assert.deepEqual(await desk.states(), ['stale stale']);
    }
  });

  it('keeps a quote fresh when it moves or its file is renamed, and mends the link by a proposal', async () => {
    const desk = await documented();
    rmSync(join(desk.root, 'src/config.ts'));
    desk.write({ 'lib/settings.ts': `import 'a';\r\n\r\n${CODE.replaceAll('\n', '\r\n  ')}` });
    assert.deepEqual(await desk.states(), ['fresh moved']);
    const before = contentsOf(desk.root);
    const { id, usage } = await desk.settle(desk.runtime.mend([]));
    assert.deepEqual([contentsOf(desk.root), usage.calls], [before, 0]);
    await desk.runtime.accept(id);
    assert.match(desk.read(), /\[\^1\]: \[lib\/settings\.ts, line 4\]\(lib\/settings\.ts#L4\)/);
    assert.deepEqual(await desk.states(), ['fresh fresh']);
  });

  it('finds claims again in a document that was rewrapped and renamed, and shows a reworded one as unchecked', async () => {
    const desk = await documented();
    desk.write({ 'doc.md': desk.read().replace('is tried', 'is\ntried') });
    mkdirSync(join(desk.root, 'docs'));
    renameSync(join(desk.root, 'doc.md'), join(desk.root, 'docs/new.md'));
    assert.deepEqual(
      (await desk.runtime.check(['docs'])).map(({ document, state }) => [document, state]),
      [['docs/new.md', 'fresh']],
    );
    await desk.runtime.accept((await desk.settle(desk.runtime.mend([]))).id);
    assert.match(desk.read('docs/new.md'), /\(\.\.\/src\/config\.ts#L2\)/);
    desk.write({ 'docs/new.md': desk.read('docs/new.md').replace('3 times', '3 times at most') });
    assert.deepEqual(await desk.states(), ['unchecked fresh']);
  });

  it('keeps watching a short sentence in which only the figures were edited', async () => {
    const desk = await documented(
      {},
      {},
      { composer: () => ({ text: '# Settings\n\nTries: 3 of 3 in 10.[E1]' }) },
    );
    desk.write({ 'doc.md': desk.read().replace('3 of 3 in 10', '5 of 7 in 2.5') });
    assert.deepEqual(await desk.states(), ['unchecked fresh']);
  });

  it('copies no quote from a file that git ignores, and still watches it where it exists', async () => {
    const desk = await documented({ '.gitignore': 'src/' }, { files: [{ path: 'src' }] });
    assert.doesNotMatch(desk.read(RECORD), /maxRetries/);
    assert.deepEqual(await desk.states(), ['fresh fresh']);
    desk.write({ 'src/config.ts': CODE.replace('3', '5') });
    assert.deepEqual(await desk.states(), ['stale stale']);
    rmSync(join(desk.root, 'src'), { recursive: true });
    assert.deepEqual(await desk.states(), ['unchecked unchecked']);
  });

  it('refreshes a stale claim with the smallest edit', async () => {
    const desk = await documented({}, {}, { reviser: () => edits([1, '3 times', '5 times']) });
    const text = desk.read();
    desk.write({ 'src/config.ts': CODE.replace('3', '5') });
    assert.equal(
      (await desk.runtime.check([]))[0].sources[0].now?.text,
      'export const maxRetries = 5;',
    );
    await desk.runtime.accept((await desk.settle(desk.runtime.refresh([]))).id);
    assert.deepEqual(
      [desk.read(), await desk.states()],
      [text.replace('3 times', '5 times'), ['fresh fresh']],
    );
    assert.equal((await desk.runtime.check([]))[0].record.verdict, 'supported');
  });

  it('confirms a stale claim that still holds, without a writer', async () => {
    const desk = await documented();
    const text = desk.read();
    desk.write({ 'src/config.ts': CODE.replace('maxRetries =', 'maxRetries: number =') });
    await desk.runtime.accept((await desk.settle(desk.runtime.refresh([]))).id);
    assert.deepEqual(
      [desk.read(), await desk.states(), desk.agents().includes('reviser')],
      [text, ['fresh fresh'], false],
    );
  });

  it('fact-checks a document that it did not write, and records what is supported once that is accepted', async () => {
    const doc =
      'We like retries. The maxRetries setting is 3.\n\nThe name of maxRetries has 9 letters.\n\nPigeons fly 80 miles, [they say](https://example.com/p).\n';
    const desk = openDesk(
      { 'src/config.ts': CODE, 'doc.md': doc },
      { checker: (call) => (call.user.includes('Pigeons') ? undefined : { rulings: [] }) },
    );
    const ticket = await desk.run({
      objective: 'Check',
      team: 'fact-check',
      files: [{ path: 'doc.md' }],
    });
    assert.deepEqual(
      openFindings(ticket)
        .slice(0, 2)
        .map(({ level, anchor }) => `${level} ${anchor?.line}`),
      ['optional 1', 'must 3'],
    );
    assert.deepEqual(
      [ticket.gaps, await desk.runtime.check([])],
      [['https://example.com/p was not read, as outside search is off.'], []],
    );
    await desk.runtime.accept(ticket.id);
    assert.deepEqual(
      [desk.read(), (await desk.runtime.check([])).map(({ record }) => record.claim)],
      [doc, ['The maxRetries setting is 3.']],
    );
  });

  it('names the line of a record that a merge has left in conflict', async () => {
    const desk = await documented();
    desk.write({ [RECORD]: `${desk.read(RECORD)}<<<<<<< HEAD\n` });
    await assert.rejects(desk.runtime.check([]), /Line 3 of .* Finish the merge/);
  });

  it('reads no private file for a record that came with a clone', async () => {
    const desk = await documented({ '.env': 'export const maxRetries = HIDDEN;\n' });
    desk.write({
      [RECORD]: desk.read(RECORD).replace('src/config.ts', '.env').replace('= 3;', '= 4;'),
    });
    assert.doesNotMatch(JSON.stringify(await desk.runtime.check([])), /HIDDEN/);
  });

  it('keeps a PDF fresh while it looks for another source that has gone', async () => {
    const desk = await documented(
      { 'a.md': 'We chose maxRetries in May.\n', 'b.pdf': pdfOf([['Keep maxRetries low.']]) },
      {},
      {
        researcher: picking(/in May|low/),
        composer: () => ({ text: '# Settings\n\nIt dates from May.[E1] It should be low.[E2]' }),
      },
    );
    rmSync(join(desk.root, 'a.md'));
    assert.deepEqual(await desk.states(), ['stale stale', 'fresh fresh']);
  });

  it('starts a claim after the bold that ends the sentence before, and knows one recorded with it', async () => {
    const text = '# Settings\n\n**Retries are simple.** A request is tried 3 times.[E1]';
    const desk = await documented({}, {}, { composer: () => ({ text }) });
    assert.match(desk.read(RECORD), /"claim":"A request/);
    desk.write({ [RECORD]: desk.read(RECORD).replace('"A request', '"** A request') });
    assert.deepEqual(await desk.states(), ['fresh fresh']);
  });

  it('corrects a fact in the way that the document cites, and records the correction', async () => {
    for (const [habit, cited] of [
      ['', /is 3\.\n$/],
      ['\nSo we hear.[^a]\n\n[^a]: Tom.\n', /is 3\.\[\^1\]/],
      ['\nSo we hear. ([Tom](https://example.com))\n', /is 3\. \(\[src/],
    ] as const) {
      const desk = openDesk(
        {
          'src/config.ts': 'export const maxRetries = 3;\n',
          'doc.md': `The maxRetries setting is 9.\n${habit}`,
        },
        { reviser: () => edits([1, 'is 9.', 'is 3.[E1]']) },
      );
      const { id } = await desk.run({
        objective: 'Check',
        team: 'fact-check',
        files: [{ path: 'doc.md' }],
      });
      await desk.act(id, { type: 'steer', text: 'Correct it' });
      await desk.runtime.accept(id);
      assert.match(desk.read(), cited);
      assert.match(desk.read(RECORD), /The maxRetries setting is 3\./);
    }
  });

  it('quotes notes item by item, so that a change flags only the claim that rests on it', async () => {
    const notes =
      '- We set maxRetries in May.\n- It covers 214 pages.\n- Tom owns it, unless:\n- He is away.\n- He is ill.\n';
    const text =
      '# Settings\n\nIt dates from May.[E1] It covers 214 pages.[E2] Tom mostly owns it.[E3]';
    const desk = await documented(
      { 'notes.md': notes },
      {},
      { researcher: picking(/^- /), composer: () => ({ text }) },
    );
    desk.write({ 'notes.md': notes.replace('214', '260') });
    assert.deepEqual(await desk.states(), ['fresh fresh', 'stale stale', 'fresh fresh']);
    desk.write({ 'notes.md': notes.replace('ill', 'busy') });
    assert.deepEqual(await desk.states(), ['fresh fresh', 'fresh fresh', 'stale stale']);
  });
});
