import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Excerpt } from '../../../../src/core/ports';
import { sourceOf } from '../../../../src/sources/git/excerpts';
import { lookUp as lookUpEach } from '../../../../src/sources/git/lookup';
import type { Query } from '../../../../src/sources/git/symbols';
import { openWorkspace, type Workspace } from '../../../../src/sources/workspace';
import { createFolder, createRepository } from '../../../support/repository';

const TOTAL = '/** In cents. */\nexport function total(items) {\n  return sum(items);\n}';
const FILES = {
  'src/cart.ts': `const subtotal = 0;\n\n${TOTAL}\n`,
  'src/[id]/pay.ts': "import { total } from '../cart';\n\n\n\ncharge(total(items));\n",
  'README.md': 'Call total().\n',
};

const placesOf = (found: Excerpt[]): string[] =>
  found.map(({ kind, path, line }) => `${kind} ${path}:${line}`);

async function lookUp(workspace: Workspace, revision: string | null, names: string[]) {
  const queries = names.map((name) => ({ name, wants: 'both' as const }));
  return (await lookUpEach(workspace, revision, queries)).flat();
}

/** What a query from the first of the files finds. */
async function asked(files: Record<string, string>, name: string, wants: Query['wants']) {
  const [[path, text]] = Object.entries(files);
  const query = { name, wants, from: sourceOf({ path, text }) };
  return placesOf((await lookUpEach(openWorkspace(createFolder(files).root), null, [query]))[0]);
}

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
      'app/open.ts': code,
    });
    symlinkSync('../outer.ts', join(repository.root, 'app/link.ts'));
    repository.commit();
    repository.write({ 'app/.gitignore': 'local.ts\n', 'app/local.ts': code });
    const workspace = openWorkspace(join(repository.root, 'app'));
    const outside = ['../outer.ts', join(repository.root, 'outer.ts'), 'link.ts', '.git/config'];
    const names = ['hidden', '.env', 'vault/a.ts', 'local.ts', '--help', '', ...outside];
    for (const revision of [null, 'HEAD']) {
      assert.deepEqual(placesOf(await lookUp(workspace, revision, names)), [
        'definition open.ts:1',
      ]);
    }
  });
});

describe('choosing among things of one name', () => {
  const JS = 'export function load() {}\n';
  const PY = 'def load():\n    pass\n';
  const GO = 'func Load() {\n}\n';

  for (const [path, text, right, definition] of [
    ['app/main.ts', "import {\n  load,\n} from '../z/store.js';\nload();", 'z/store.ts', JS],
    ['app/main.ts', "import { load } from '@/z/store';\nload();", 'src/z/store/index.ts', JS],
    ['app/main.ts', "import { load } from '../z';\nload();", 'z/deep/store.ts', JS],
    ['app/main.js', "const store = require('../z/store');\nstore.load();", 'z/store.js', JS],
    ['app/main.py', 'from ..z.store import (\n    load,\n)\nload()', 'z/store.py', PY],
    ['app/main.py', 'import z.store as kept\nkept.load()', 'src/z/store.py', PY],
    ['app/main.go', 'import (\n\t"example.com/m/z"\n)\nvar a = z.Load()', 'z/store.go', GO],
    [
      'app/main.rs',
      'use crate::z::store::load;\nload();',
      'src/z/store.rs',
      'pub fn load() {\n}\n',
    ],
  ]) {
    it(`follows ${text.split(/\n(?=.*$)/)[0].replace(/\s+/g, ' ')}`, async () => {
      const extension = path.split('.')[1];
      const twins = { [`a/store.${extension}`]: definition, [`app/near.${extension}`]: definition };
      const files = { [path]: text, ...twins, [right]: definition };
      const name = definition === GO ? 'Load' : 'load';
      assert.deepEqual(await asked(files, name, 'definition'), [`definition ${right}:1`]);
    });
  }

  it('takes the nearest where no import decides, and none from a test or another language', async () => {
    const files = { 'z/b/main.go': 'var a = it.Load()', 'a.go': GO, 'z/c/near.go': GO };
    const others = { 'z/b/main_test.go': GO, 'z/b/load.py': 'def Load():\n    pass\n' };
    assert.deepEqual(await asked({ ...files, ...others }, 'Load', 'definition'), [
      'definition z/c/near.go:1',
    ]);
  });

  it('gives nothing for a library’s function', async () => {
    const files = { 'main.py': 'import json\njson.load(file)', 'store.py': `${PY}\nload()\n` };
    assert.deepEqual(await asked(files, 'load', 'both'), []);
  });

  it('takes a method for a method, and not a function of that name', async () => {
    const files = {
      'main.js': 'cart.load();\n',
      'a.js': JS,
      'z/cart.js': 'class Cart {\n  load() {\n  }\n}\n',
    };
    assert.deepEqual(await asked(files, 'load', 'definition'), ['definition z/cart.js:2']);
  });

  it('takes the method of the class that is named', async () => {
    const classes = ['Cart', 'Order'].map(
      (name) => `class ${name}:\n    def load(self):\n        pass\n`,
    );
    const files = { 'main.py': '', 'a.py': classes.join('') };
    assert.deepEqual(await asked(files, 'Order.load', 'both'), ['definition a.py:5']);
  });

  it('gives callers of this definition, and no twin’s callers or mere mentions', async () => {
    const files = {
      'store.ts': JS,
      'a.ts': "import { load } from 'js-yaml';\nload();\n",
      'b.ts': 'function load() {\n}\nload();\n',
      'c.ts': "say('load it'); // load\n",
      'd.ts': "import { each } from './each';\neach((load) => load + 1);\n",
      'z/e.ts': "import { load } from '../store';\nload();\n",
    };
    assert.deepEqual(await asked(files, 'load', 'uses'), ['use z/e.ts:1']);
  });

  it('finds a file by its path from the one under review, or the nearest of its name', async () => {
    const files = { 'z/app/main.ts': '', 'a/store.ts': JS, 'z/store.ts': JS };
    for (const name of ['../store', 'store.ts']) {
      assert.deepEqual(await asked(files, name, 'both'), ['file z/store.ts:1']);
    }
  });
});
