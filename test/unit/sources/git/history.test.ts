import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';
import { readChange } from '../../../../src/sources/git/change';
import { branchesOf, defaultBase, recentCommits } from '../../../../src/sources/git/history';
import { openWorkspace, type Workspace } from '../../../../src/sources/workspace';
import { createFolder, createRepository, type Repository } from '../../../support/repository';

describe('history', () => {
  let repository: Repository;
  let workspace: Workspace;

  before(() => {
    repository = createRepository({ 'a.ts': '1\n' });
    repository.git('branch', 'feature');
    repository.commit({ 'later.ts': 'later\n' });
    repository.git('switch', 'feature');
    repository.commit({ 'a.ts': '2\n' }, 'First\n\nBecause.');
    repository.commit({ 'b.ts': 'b\n' }, 'Second');
    workspace = openWorkspace(repository.root);
  });

  function cloneWith(...flags: string[]): Workspace {
    const clone = createFolder();
    clone.git('clone', ...flags, pathToFileURL(repository.root).href, '.');
    return openWorkspace(clone.root);
  }

  it('compares a branch with its merge base, and gives its messages', async () => {
    const change = await readChange(workspace, { kind: 'branch', base: 'main' });
    const paths = change.files.map(({ path }) => path);
    assert.deepEqual(paths, ['a.ts', 'b.ts']);
    assert.equal(change.message, 'First\n\nBecause.\n\nSecond');
    assert.equal(change.revision, repository.git('rev-parse', 'HEAD'));
  });

  it('cuts a long message, and says so', async () => {
    const { root, commit } = createRepository();
    const rev = commit({}, 'word '.repeat(2000));
    const { message } = await readChange(openWorkspace(root), { kind: 'commit', rev });
    assert.match(message, /^.{4000}\n\[the rest is left out\]$/);
  });

  it('takes a name that begins with a dash for a name', async () => {
    await assert.rejects(readChange(workspace, { kind: 'commit', rev: '--all' }), {
      kind: 'usage',
      message: /no branch or commit "--all"/,
    });
    repository.git('update-ref', 'refs/tags/-old', 'main');
    const change = await readChange(workspace, { kind: 'branch', base: '-old' });
    assert.equal(change.files.length, 2);
  });

  it('says how to deepen a shallow clone', async () => {
    const shallow = cloneWith('--depth=1', '--no-single-branch');
    const advice = { kind: 'usage', message: /shallow.*fetch-depth: 0/ };
    await assert.rejects(readChange(shallow, { kind: 'branch', base: 'origin/main' }), advice);
    await assert.rejects(readChange(shallow, { kind: 'commit', rev: 'HEAD' }), advice);
  });

  it('fetches nothing for a partial clone, and says what is missing', async () => {
    repository.git('config', 'uploadpack.allowFilter', 'true');
    const partial = cloneWith('--filter=blob:none');
    await assert.rejects(readChange(partial, { kind: 'commit', rev: 'HEAD~' }), {
      kind: 'usage',
      message: /partial clone.*without "--filter"/,
    });
  });

  it('offers other branches, a likely base and recent commits', async () => {
    assert.deepEqual(await branchesOf(workspace), ['main']);
    assert.equal(await defaultBase(workspace), 'main');
    assert.equal(await defaultBase(cloneWith()), 'origin/feature');
    const subjects = (await recentCommits(workspace, 2)).map(({ subject }) => subject);
    assert.deepEqual(subjects, ['Second', 'First']);
  });

  it('offers nothing where there is no history', async () => {
    for (const { root } of [createFolder(), createRepository()]) {
      assert.deepEqual(await branchesOf(openWorkspace(root)), []);
      assert.deepEqual(await recentCommits(openWorkspace(root)), []);
      assert.equal(await defaultBase(openWorkspace(root)), undefined);
    }
  });
});
