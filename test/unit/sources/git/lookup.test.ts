import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { lookUp, type Found } from '../../../../src/sources/git/lookup';
import { openWorkspace } from '../../../../src/sources/workspace';
import { createFolder, createRepository } from '../../../support/repository';

const TOTAL = '/** In cents. */\nexport function total(items) {\n  return sum(items);\n}';
const FILES = {
  'src/cart.ts': `const subtotal = 0;\n\n${TOTAL}\n`,
  'src/[id]/pay.ts': "import { total } from '../cart';\n\n\n\ncharge(total(items));\n",
  'README.md': 'Call total().\n',
};

const placesOf = (found: Found[]): string[] =>
  found.map(({ kind, path, line }) => `${kind} ${path}:${line}`);

describe('looking up names', () => {
  it('finds a whole definition and its uses, whatever the config, in git or not', async () => {
    const repository = createRepository(FILES);
    for (const key of ['grep.column', 'grep.lineNumber']) repository.git('config', key, 'true');
    repository.git('config', 'color.ui', 'always');
    for (const found of [
      await lookUp(openWorkspace(repository.root), 'HEAD', ['Cart.total()']),
      await lookUp(openWorkspace(repository.root), null, ['total']),
      await lookUp(openWorkspace(createFolder(FILES).root), null, ['total']),
    ]) {
      assert.deepEqual(placesOf(found), ['definition src/cart.ts:3', 'use src/[id]/pay.ts:3']);
      assert.equal(found[0]?.text, TOTAL);
    }
  });

  it('sees untracked files in the working tree only', async () => {
    const repository = createRepository(FILES);
    repository.write({ 'tax.py': 'def tax():\n    pass\n' });
    const workspace = openWorkspace(repository.root);
    const found = await lookUp(workspace, null, ['tax', 'tax.py']);
    assert.deepEqual(placesOf(found), ['definition tax.py:1', 'file tax.py:1']);
    assert.deepEqual(await lookUp(workspace, 'HEAD', ['tax', 'tax.py']), []);
  });

  it('finds a file by the end of its path, and cuts a long one', async () => {
    const { root } = createRepository({ ...FILES, 'lib/long.c': 'int a;\n'.repeat(9000) });
    const found = await lookUp(openWorkspace(root), 'HEAD', ['[id]/pay', 'long.c']);
    assert.deepEqual(placesOf(found), ['file src/[id]/pay.ts:1', 'file lib/long.c:1']);
    assert.ok(found[1]!.text.length < 16_100);
    assert.ok(found[1]!.text.endsWith('int a;\n[the rest is left out]'));
  });

  it('gives nothing private, and nothing from outside the workspace', async () => {
    const code = 'function hidden() {}\n';
    const repository = createRepository({
      'outer.ts': code,
      'app/.env': code,
      'app/.bureauignore': 'vault/\n',
      'app/vault/a.ts': code,
      'app/open.ts': 'hidden();\n',
    });
    symlinkSync('../outer.ts', join(repository.root, 'app/link.ts'));
    repository.commit();
    repository.write({ 'app/.gitignore': 'local.ts\n', 'app/local.ts': code });
    const workspace = openWorkspace(join(repository.root, 'app'));
    const outside = ['../outer.ts', join(repository.root, 'outer.ts'), 'link.ts', '.git/config'];
    const names = ['hidden', '.env', 'vault/a.ts', 'local.ts', '--help', '', ...outside];
    for (const revision of [null, 'HEAD']) {
      assert.deepEqual(placesOf(await lookUp(workspace, revision, names)), ['use open.ts:1']);
    }
  });
});
