import assert from 'node:assert/strict';
import { outlineOf } from '../../../../src/text/code/outline';

/** Each definition as its name and its lines, counted from 1. */
const outline = (...lines: string[]): string[] =>
  outlineOf(lines).map(({ name, first, last }) => `${name} ${first + 1}-${last + 1}`);

describe('the outline of code', () => {
  it('reads TypeScript', () => {
    const found = outline(
      'export class Cart {',
      '  async total(',
      '    tax: number,',
      '  ): Promise<number> {',
      '    if (tax) {',
      '      send(tax, () => {',
      '      });',
      '    }',
      '  }',
      '}',
      'export const half = (n: number): number => n / 2;',
      'const LIMIT = 3;',
    );
    assert.deepEqual(found, ['Cart 1-10', 'total 2-9', 'half 11-11', 'LIMIT 12-12']);
  });

  it('reads Python', () => {
    const found = outline(
      'class Cart:',
      '    @cached',
      '    def total(',
      '        self,',
      '    ) -> int:',
      '# a stray comment',
      '        return sum(self.items)',
      '',
      'run()',
    );
    assert.deepEqual(found, ['Cart 1-7', 'total 2-7']);
  });

  it('reads Go', () => {
    const method = ['func (c *Cart) Total() int {', '\tif ok(c) {', '\t}', '}'];
    assert.deepEqual(outline('type Cart struct {', '}', ...method), ['Cart 1-2', 'Total 3-6']);
  });

  it('reads Rust', () => {
    const method = ['  pub(crate) fn total<T>(t: T)', '  where', '    T: Tax,', '  {', '  }'];
    assert.deepEqual(outline('impl Cart {', ...method, '}'), ['null 1-7', 'total 2-6']);
  });

  it('reads Java', () => {
    const method = ['  @Override', '  public List<Item> items() throws IOException {', '  }'];
    assert.deepEqual(outline('public class Cart {', ...method, '}'), ['Cart 1-5', 'items 2-4']);
  });

  it('reads C, and takes no prototype for a definition', () => {
    const body = ['{', '#ifdef DEBUG', '\tlog(id);', '#endif', 'out:', '\treturn 0;', '}'];
    const found = outline('#define MAX 3', 'int size(void);', 'struct cart *find(int id)', ...body);
    assert.deepEqual(found, ['MAX 1-1', 'find 3-10']);
  });
});
