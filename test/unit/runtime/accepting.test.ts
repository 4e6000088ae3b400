import assert from 'node:assert/strict';
import { chmodSync, readFileSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { contentsOf, folderWith, gate, openDesk } from '../../support/desk';
import { edits } from '../../support/script';

describe('accepting hunks', () => {
  const TEXT =
    'We recieve the post at the café in the square.\n\nIt stays there untill noon, déjà trié.\n';
  const FIXED = TEXT.replace('recieve', 'receive').replace('untill', 'until');
  const forms: Record<string, (text: string) => Buffer> = {
    CRLF: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
    'mixed line ends': (text) => Buffer.from(text.replace('\n', '\r\n')),
    'a byte order mark': (text) => Buffer.from(`\uFEFF${text}`),
    'no final newline': (text) => Buffer.from(text.trimEnd()),
    'Windows-1252': (text) => iconv.encode(text, 'windows-1252'),
    'UTF-16': (text) => iconv.encode(`\uFEFF${text}`, 'utf-16le'),
  };
  for (const [name, form] of Object.entries(forms)) {
    it(`keeps ${name} through two accepts`, async () => {
      const path = 'my (old) docs/é #1.md';
      const desk = openDesk({ [path]: form(TEXT) });
      const { id } = await desk.revise(path);
      await desk.runtime.accept(id, [2]);
      await desk.runtime.accept(id, [1]);
      assert.deepEqual(readFileSync(join(desk.root, path)), form(FIXED));
    });
  }

  it('refuses text that the file’s encoding cannot hold', async () => {
    const desk = openDesk(
      { 'doc.md': iconv.encode(TEXT, 'windows-1252') },
      { reviser: () => edits([1, 'post', '邮件']) },
    );
    const before = contentsOf(desk.root);
    await assert.rejects(desk.runtime.accept((await desk.revise()).id), /Save it as UTF-8/);
    assert.deepEqual(contentsOf(desk.root), before);
  });

  it('keeps the file’s mode, which Windows does not have', async function () {
    if (process.platform === 'win32') this.skip();
    const desk = openDesk({ 'doc.md': TEXT });
    chmodSync(join(desk.root, 'doc.md'), 0o740);
    const { mode } = statSync(join(desk.root, 'doc.md'));
    await desk.runtime.accept((await desk.revise()).id);
    assert.equal(statSync(join(desk.root, 'doc.md')).mode, mode);
  });

  it('writes nothing on a cancel or a rejection', async () => {
    const held = gate();
    const desk = openDesk({ 'doc.md': TEXT }, { reviser: held.wait });
    const before = contentsOf(desk.root);
    const { id } = await desk.runtime.start({
      objective: 'Fix',
      team: 'revise',
      files: [{ path: 'doc.md' }],
    });
    await held.reached;
    assert.equal((await desk.act(id, { type: 'cancel' })).outcome, 'cancelled');
    held.open();
    assert.equal((await desk.runtime.reject((await desk.revise()).id)).outcome, 'rejected');
    assert.deepEqual(contentsOf(desk.root), before);
  });

  it('rebases after a restart on changes made elsewhere, and shows an overlap as a conflict', async () => {
    const desk = openDesk({ 'doc.md': TEXT });
    const { id } = await desk.revise();
    const newer = `# New title\n\n${TEXT.replace('untill noon', 'till dusk')}`;
    desk.write({ 'doc.md': newer });
    const runtime = desk.reopen();
    const [{ hunks }] = await runtime.preview(id);
    assert.deepEqual(
      hunks.map(({ conflict }) => conflict !== null),
      [false, true],
    );
    await assert.rejects(runtime.accept(id), /Hunk 2 of doc.md is in conflict/);
    assert.equal(desk.read(), newer);
    await runtime.accept(id, [1]);
    assert.equal(desk.read(), newer.replace('recieve', 'receive'));
  });

  it('redoes a conflict on the current text', async () => {
    const desk = openDesk({ 'doc.md': TEXT });
    const { id } = await desk.revise();
    desk.write({ 'doc.md': TEXT.replace('untill noon', 'becuase noon') });
    await desk.act(id, { type: 'redo', hunk: 2 });
    await desk.runtime.accept(id);
    assert.equal(desk.read(), FIXED.replace('until', 'because'));
  });

  it('sends a hunk back with a comment, to its block alone', async () => {
    const desk = openDesk({ 'doc.md': TEXT });
    const { id } = await desk.revise();
    desk.script.reviser = () => edits([1, 'recieve', 'get']);
    await desk.act(id, { type: 'redo', hunk: 1, comment: 'Use a shorter word' });
    assert.match(desk.promptsOf('reviser')[1], /Use a shorter word/);
    assert.equal(desk.calls.at(-2)!.blocks.length, 1);
    await desk.runtime.accept(id);
    assert.equal(desk.read(), FIXED.replace('receive', 'get'));
  });

  it('keeps two tickets on one file from overwriting each other', async () => {
    const desk = openDesk({ 'doc.md': TEXT });
    const first = await desk.revise();
    desk.script.reviser = () => edits([1, 'recieve', 'get'], [1, 'square', 'market']);
    const second = await desk.revise('doc.md', 'Reword it');
    await Promise.all([desk.runtime.accept(first.id), desk.runtime.accept(second.id, [2])]);
    await assert.rejects(desk.runtime.accept(second.id), /conflict/);
    assert.equal(desk.read(), FIXED.replace('square', 'market'));
  });

  it('follows a rename, and takes a deleted or newly made file for a conflict', async () => {
    const desk = openDesk({ 'a/doc.md': TEXT });
    const { id } = await desk.revise('a/doc.md');
    renameSync(join(desk.root, 'a'), join(desk.root, 'b'));
    await assert.rejects(desk.runtime.accept(id), /deleted or moved/);
    await desk.runtime.noticeRename('a', 'b');
    await desk.runtime.accept(id);
    assert.equal(desk.read('b/doc.md'), FIXED);

    const draft = await desk.run({ objective: 'A note', team: 'draft', out: 'new.md' });
    desk.write({ 'new.md': 'Mine.' });
    await assert.rejects(desk.runtime.accept(draft.id), /created meanwhile/);
    rmSync(join(desk.root, 'new.md'));
    assert.equal((await desk.runtime.accept(draft.id)).outcome, 'accepted');
  });

  it('offers a hunk again once the file is back as it was', async () => {
    const desk = openDesk({ 'doc.md': TEXT });
    const { id } = await desk.revise();
    await desk.runtime.accept(id);
    desk.write({ 'doc.md': TEXT });
    await desk.runtime.accept(id, [2]);
    assert.equal(desk.read(), TEXT.replace('untill', 'until'));
  });

  it('takes the user’s own edit of the proposed text', async () => {
    const desk = openDesk({ 'doc.md': TEXT });
    const { id } = await desk.revise();
    const [shown] = await desk.runtime.preview(id);
    const mine = shown.proposed.replace('receive', 'collect').replace('noon', 'one');
    await desk.runtime.amend(id, shown, mine);
    assert.equal(desk.read(), TEXT);
    await desk.runtime.accept(id);
    assert.equal(desk.read(), mine);
  });

  it('takes a rejection back, also once the file and the proposal have changed', async () => {
    const desk = openDesk({ 'doc.md': TEXT });
    const { id } = await desk.revise();
    const [shown] = await desk.runtime.preview(id);
    await desk.runtime.reject(id, [2]);
    await desk.runtime.restore(id, 2, shown);
    assert.equal((await desk.runtime.preview(id))[0].proposed, FIXED);

    await desk.runtime.reject(id, [2]);
    desk.write({ 'doc.md': `# Post\n\n${TEXT}` });
    const [later] = await desk.runtime.preview(id);
    await desk.runtime.amend(id, later, later.proposed.replace('receive', 'collect'));
    await desk.runtime.restore(id, 2, shown);
    await desk.runtime.accept(id);
    assert.equal(desk.read(), `# Post\n\n${FIXED.replace('receive', 'collect')}`);
  });

  it('refuses paths that leave the workspace or enter .git, to read and to write', async () => {
    const outside = folderWith({ 'secret.md': 'teh secret' });
    const desk = openDesk({ '.git/config': 'x', 'doc.md': TEXT });
    symlinkSync(outside, join(desk.root, 'link'), 'junction');
    for (const path of [
      '../secret.md',
      join(outside, 'secret.md'),
      'link/secret.md',
      'link/new/a.md',
      '.git/config',
      '.GIT/x',
    ]) {
      await assert.rejects(desk.revise(path), /outside the workspace|git's own/);
      await assert.rejects(
        desk.run({ objective: 'Note', team: 'draft', out: path }),
        /outside the workspace|git's own/,
      );
    }
    symlinkSync(join(outside, 'absent.md'), join(desk.root, 'broken.md'), 'junction');
    await assert.rejects(
      desk.run({ objective: 'Note', team: 'draft', out: 'broken.md' }),
      /broken link/,
    );
    assert.equal(desk.calls.length, 0);
  });
});
