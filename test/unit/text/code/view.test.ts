import assert from 'node:assert/strict';
import fc from 'fast-check';
import { diffView } from '../../../../src/text/code/view';

function functionOf(name: string, length: number): string {
  const body = Array.from({ length }, (_, at) => `  ${name}${at}();\n`).join('');
  return `/**\n * Does ${name}.\n */\nfunction ${name}() {\n${body}}\n\n`;
}

const rangesOf = (before: string, after: string): string[] =>
  diffView(before, after).map((excerpt) => `${excerpt[0]!.line}-${excerpt.at(-1)!.line}`);

function assertAccountsFor(before: string[], after: string[]): void {
  const textOf = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');
  const rows = diffView(textOf(before), textOf(after)).flat();
  const rebuilt: string[] = [];
  let next = 0;
  for (const { line, mark, text } of rows) {
    while (line !== null && next < line - 1) rebuilt.push(after[next++]!);
    if (line !== null) assert.equal(text, after[next++]);
    if (mark !== '+') rebuilt.push(text);
  }
  assert.deepEqual([...rebuilt, ...after.slice(next)], before);
}

describe('the view of a change', () => {
  it('shows a modest function whole, and nothing of its neighbours', () => {
    const before = functionOf('a', 5) + functionOf('b', 20) + functionOf('c', 5);
    assert.deepEqual(rangesOf(before, before.replace('b18()', 'other()')), ['15-36']);
  });

  it('shows the signature of a long function, and the lines around the change', () => {
    const before = functionOf('a', 200);
    assert.deepEqual(rangesOf(before, before.replace('a100()', 'other()')), ['4-4', '102-108']);
  });

  it('marks a new function from its comment to its end', () => {
    const [a, b, c] = [functionOf('a', 2), functionOf('b', 2), functionOf('c', 2)];
    const added = diffView(a + c, a + b + c).flatMap((rows) => rows.filter((r) => r.mark === '+'));
    assert.equal(added.map(({ text }) => `${text}\n`).join(''), b);
  });

  it('shows a lost last line break, and nothing for no change', () => {
    const marks = diffView('a\n', 'a').flatMap((rows) => rows.map(({ mark }) => mark));
    assert.deepEqual(marks, ['-', '+']);
    assert.deepEqual(diffView('a\n', 'a\n'), []);
  });

  it('holds enough to rebuild the old text from the new', () => {
    const line = fc.constantFrom('function f() {', '  a();', '  b();', '}', '', '/**', 'def g():');
    const lines = fc.array(line, { maxLength: 40, size: 'max' });
    fc.assert(fc.property(lines, lines, assertAccountsFor), { numRuns: 1000 });
  });

  it('drops no line of a change too tangled to diff', () => {
    const lines = Array.from({ length: 30_000 }, (_, at) => `call(${at},`);
    assertAccountsFor(lines, lines.toReversed());
  });
});
