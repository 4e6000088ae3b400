import assert from 'node:assert/strict';
import { calculate } from '../../../src/sources/sandbox';

describe('the sandbox', () => {
  it('works out an expression', async () => {
    assert.equal(await calculate('const [a, b] = [90, 130]; Math.round((1 - a / b) * 100)'), 31);
  });

  it('offers no files, network or host', async () => {
    const names = ['require', 'process', 'fetch', 'std', 'os', 'Date', 'RegExp'];
    assert.equal(
      await calculate(`${JSON.stringify(names)}.filter((name) => name in globalThis).length`),
      0,
    );
  });

  it('stops a script that loops, recurses or hoards, and works afterwards', async () => {
    await assert.rejects(calculate('for (;;);'), /too long/);
    for (const script of [
      '(function f() { f(); })()',
      'let s = "x"; for (;;) s = [s, s].join("");',
      '/(a+)+$/.test("a")',
      '"1"',
      '1 / 0',
    ]) {
      await assert.rejects(calculate(script), /no number|too long/);
    }
    assert.equal(await calculate('1 + 1'), 2);
  });
});
