import assert from 'node:assert/strict';
import { groupFiles } from '../../../../src/text/code/groups';

const sized = (paths: string[]): { path: string; tokens: number }[] =>
  paths.map((path) => ({ path, tokens: 100 }));
const FIFTY = sized(Array.from({ length: 50 }, (_, at) => `src/part${at % 3}/file${at}.ts`));

describe('grouping files', () => {
  it('keeps a small change together', () => {
    assert.equal(groupFiles(sized(['a/x.ts', 'b/y.py', 'z.md']), 1000).length, 1);
    assert.deepEqual(groupFiles([], 1000), []);
  });

  it('puts a test or a header beside its source', () => {
    const pairs = [
      ['lib/pay.py', 'tests/test_pay.py'],
      ['main/Tax.java', 'check/TaxTest.java'],
      ['src/list.c', 'include/list.h'],
      ['src/a/index.ts', 'test/a/index.test.ts'],
      ['src/b/index.ts', 'test/b/index.test.ts'],
    ];
    assert.deepEqual(groupFiles(sized(pairs.flat().reverse()), 200), pairs);
  });

  it('gives an oversized file a group of its own', () => {
    const files = [{ path: 'big.ts', tokens: 5000 }, ...sized(['small.ts'])];
    assert.deepEqual(groupFiles(files, 1000), [['big.ts'], ['small.ts']]);
  });

  it('changes under a tenth of 50 files when any one grows', () => {
    const first = groupFiles(FIFTY, 1000);
    assert.deepEqual(first.flat().sort(), FIFTY.map(({ path }) => path).sort());
    for (const edited of FIFTY) {
      const files = FIFTY.map((file) => (file === edited ? { ...file, tokens: 950 } : file));
      const second = groupFiles(files, 1000).map(String);
      for (const group of first) {
        assert.ok(group.length < 5);
        assert.ok(group.includes(edited.path) || second.includes(String(group)));
      }
    }
  });
});
