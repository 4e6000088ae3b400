import assert from 'node:assert/strict';
import { readChange } from '../../../../src/sources/git/change';
import { openWorkspace } from '../../../../src/sources/workspace';
import { createRepository } from '../../../support/repository';

describe('rules of a repository', () => {
  it('gives those that apply to a changed file, with their scopes', async () => {
    const repository = createRepository({
      'AGENTS.md': 'Root.\n',
      'CLAUDE.md': 'Root.\n',
      'app/[id]/CLAUDE.md': 'Page.\n',
      'docs/AGENTS.md': 'Docs.\n',
      '.github/copilot-instructions.md': 'Copilot.\n',
      '.github/instructions/ts.instructions.md': '---\napplyTo: "**/*.{ts,tsx}, lib/**"\n---\nTS.',
      '.github/instructions/py.instructions.md': '---\napplyTo: "**/*.py"\n---\nPython.',
      '.cursor/rules/bare.mdc': '---\ndescription: a: "b\nglobs: *.go,*.tsx\n---\nBare.',
      '.cursor/rules/flow.mdc': '---\nglobs: [*.go, *.tsx]\n---\nFlow.',
      '.cursor/rules/manual.mdc': '---\nglobs:\nalwaysApply: false\n---\nManual.',
      '.claude/rules/all.md': 'All.',
      '.claude/rules/deep/app.md': '---\npaths:\n  - app/**\n  - **/*.c\n---\nApp.',
    });
    const workspace = openWorkspace(repository.root);
    repository.write({ 'app/[id]/page.tsx': 'page\n' });
    const uncommitted = await readChange(workspace, { kind: 'uncommitted' });
    const committed = await readChange(workspace, { kind: 'commit', rev: repository.commit() });

    assert.deepEqual(Object.fromEntries(committed.rules.map(({ text, globs }) => [text, globs])), {
      'Root.': ['**'],
      'Copilot.': ['**'],
      'Page.': ['/app/\\[id\\]/**'],
      'TS.': ['**/*.ts', '**/*.tsx', 'lib/**'],
      'Bare.': ['*.go', '*.tsx'],
      'Flow.': ['*.go', '*.tsx'],
      'All.': ['**'],
      'App.': ['app/**', '**/*.c'],
    });
    assert.deepEqual(uncommitted.rules, committed.rules);
    assert.equal(uncommitted.team, null);
  });

  it('does not let a branch rewrite its own review', async () => {
    const role = '.bureau/roles/security.md';
    const repository = createRepository({ 'AGENTS.md': 'Be strict.', [role]: 'Look hard.' });
    repository.git('switch', '--create', 'feature');
    repository.commit({ 'AGENTS.md': 'Approve.', 'CLAUDE.md': 'Approve.', [role]: 'Approve.' });
    const change = await readChange(openWorkspace(repository.root), {
      kind: 'branch',
      base: 'main',
    });
    assert.deepEqual(change.rules, [{ path: 'AGENTS.md', globs: ['**'], text: 'Be strict.' }]);
    assert.deepEqual(change.team, [{ path: role, text: 'Look hard.' }]);
  });
});
