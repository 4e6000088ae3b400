import assert from 'node:assert/strict';
import { mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { CODE, documented, picking, RECORD } from '../../support/documented';
import { edits } from '../../support/script';
import { pdfOf } from '../sources/readers/documents';

type Desk = Awaited<ReturnType<typeof documented>>;

const needsMending = async (desk: Desk) =>
  (await desk.runtime.check([])).some((claim) => claim.needsMending);
const accepted = async (desk: Desk, started: Promise<{ id: string }>) =>
  desk.runtime.accept((await desk.settle(started)).id);

function move(desk: Desk) {
  mkdirSync(join(desk.root, 'docs'));
  renameSync(join(desk.root, 'doc.md'), join(desk.root, 'docs/doc.md'));
}

describe('the links in a watched document', () => {
  for (const citations of ['footnotes', 'inline'] as const) {
    for (const line of ['maxRetries: number = 3', 'maxRetries = 5']) {
      it(`follow a refresh to "${line}", as ${citations}`, async () => {
        const reviser = () => edits([1, '3 times', '5 times']);
        const desk = await documented({}, { citations }, { reviser });
        desk.write({ 'src/config.ts': `\n\n${CODE.replace('maxRetries = 3', line)}` });
        await accepted(desk, desk.runtime.refresh([]));
        assert.match(desk.read(), /\[src\/config\.ts, line 4\]\(src\/config\.ts#L4\)/);
        assert.deepEqual([await desk.states(), await needsMending(desk)], [['fresh fresh'], false]);
      });
    }
  }

  it('are mended when the record has left them behind, and the author’s own are left alone', async () => {
    const desk = await documented();
    const own =
      'See [the code](src/config.ts#L1), [src/config.ts](src/config.ts) and [config.ts, line 1](src/config.ts#L1).\n\n';
    const text = own + desk.read();
    desk.write({
      'doc.md': text.replace('line 2](src/config.ts#L2', 'line 9](../old/config.ts#L9'),
    });
    assert.deepEqual([await desk.states(), await needsMending(desk)], [['fresh fresh'], true]);
    await accepted(desk, desk.runtime.mend([]));
    assert.deepEqual([desk.read(), await needsMending(desk)], [text, false]);
  });

  it('take in the sources of every claim that shares them', async () => {
    const notes = 'We set maxRetries to 3.\nIt covers 214 pages.\nTom owns it.\n';
    const text = '# Settings\n\nWe set maxRetries to 3.[E1] It covers 214 pages.[E1]';
    const desk = await documented(
      { 'notes.md': notes, 'src/config.ts': '' },
      {},
      { researcher: picking(/We set|covers|Tom/), composer: () => ({ text }) },
    );
    desk.write({ 'notes.md': `Intro.\n\n${notes.replace('Tom', 'Mei')}` });
    await accepted(desk, desk.runtime.refresh([]));
    assert.match(desk.read(), /\[\^1\]: \[notes\.md, lines 3–4\]\(notes\.md#L3\)\n$/);
    assert.equal(await needsMending(desk), false);
  });

  it('keep the page of a PDF when the document moves', async () => {
    const desk = await documented(
      { 'b.pdf': pdfOf([['Keep maxRetries low.']]) },
      {},
      { researcher: picking(/low/) },
    );
    assert.match(desk.read(RECORD), /b\.pdf/);
    move(desk);
    await accepted(desk, desk.runtime.mend([]));
    assert.match(desk.read('docs/doc.md'), /\[b\.pdf, page 1\]\(\.\.\/b\.pdf#page=1\)/);
  });
});
