import assert from 'node:assert/strict';
import { changedSymbols } from '../../../../src/text/code/symbols';

describe('the symbols of a change', () => {
  it('ranks a removal, then a new signature, a new body and a new function', () => {
    const define = (head: string, body: string): string => `def ${head}:\n    ${body}\n\n`;
    const same = define('same()', 'return 0');
    const before = define('body()', 'a = 1') + define('sign(a)', 'b = 1') + same;
    const after = define('body()', 'a = 2') + define('sign(a, b)', 'b = 1') + same;
    const { defined } = changedSymbols(
      define('gone()', 'c = 1') + before,
      after + define('fresh()', 'd = 1'),
    );
    assert.deepEqual(defined, [
      { name: 'gone', line: 1 },
      { name: 'sign', line: 4 },
      { name: 'body', line: 1 },
      { name: 'fresh', line: 10 },
    ]);
  });

  it('names new calls, then lost ones, and no keyword, built-in, string or comment', () => {
    const before = 'function pay() {\n  untouched();\n  authorize(user);\n}\n';
    const line = "if(cart.charge('quoted()')) console.log(1); // noted()";
    assert.deepEqual(changedSymbols(before, before.replace('authorize(user);', line)).called, [
      { name: 'charge', line: 3 },
      { name: 'authorize', line: 3 },
    ]);
  });
});
