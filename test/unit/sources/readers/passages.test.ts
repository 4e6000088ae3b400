import assert from 'node:assert/strict';
import fc from 'fast-check';
import { passagesOf } from '../../../../src/sources/passages';
import { read } from '../../../../src/sources/readers/read';
import { estimateTokens } from '../../../../src/text/size';

function outline(path: string, text: string): [number, string][] {
  return passagesOf(path, text).map(({ line, heading }) => [line, heading]);
}

describe('passages', () => {
  it('follow headings, and keep one that has nothing under it', () => {
    const text = '# A\n\nOne.\n\nB\n---\n\nTwo.\n\n## Bare\n\n# C\n\n```\n# comment\n```\n';
    assert.deepEqual(outline('a.md', text), [
      [3, 'A'],
      [8, 'A › B'],
      [10, 'A'],
      [14, 'C'],
    ]);
  });

  it("carry a long Markdown table's header, and leave it behind after the table", () => {
    const text = `# T\n\n| Stop | Riders |\n| - | - |\n${'| North | 120 |\n'.repeat(300)}\nAfter.\n`;
    const headings = passagesOf('a.md', text).map(({ heading }) => heading);
    assert.ok(headings.length > 3);
    assert.equal(headings.pop(), 'T');
    assert.deepEqual([...new Set(headings)], ['T › | Stop | Riders |']);
  });

  it('start at declarations, and name the one that they lie in', () => {
    const body = '    total = total + fare(zone)\n'.repeat(18);
    const text = `class Till:\n  def add(self):\n${body}\n  def undo(self):\n${body}\ndef main():\n  pass\n`;
    assert.deepEqual(outline('a.py', text), [
      [1, ''],
      [22, 'class Till'],
      [42, ''],
    ]);
  });

  it('name the keys above a part of long JSON', () => {
    const stops = Array.from({ length: 400 }, (_, at) => `stop ${at}`);
    const text = JSON.stringify({ network: { stops } }, null, 2);
    assert.equal(passagesOf('a.json', text).at(-1)!.heading, '"network" › "stops"');
  });

  it('are bounded in a file with no line end', () => {
    for (const path of ['a.txt', 'a.json', 'a.csv']) {
      const passages = passagesOf(path, 'word,'.repeat(100_000));
      assert.equal(passages.map(({ text }) => text).join('').length, 500_000);
      assert.ok(passages.every(({ text }) => estimateTokens(text) <= 750));
    }
  });

  it('are the exact text of the file at their line', () => {
    const piece = fc.constantFrom(
      '\n',
      '\n\n',
      '# ',
      '  ',
      'a,b',
      '"',
      ';',
      '| x |',
      '```',
      '汉字',
      'long words '.repeat(90),
    );
    const paths = fc.constantFrom('a.md', 'a.txt', 'a.ts', 'a.csv');
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), paths, (pieces, path) => {
        const lines = pieces.join('').split('\n');
        for (const { line, text } of passagesOf(path, lines.join('\n'))) {
          const span = lines.slice(line - 1, line - 1 + text.split('\n').length);
          assert.ok(span.join('\n').includes(text));
        }
      }),
    );
  });
});

describe('a table as a spreadsheet saves it', () => {
  const rows = (row: string): string => `${row}\n`.repeat(120);
  const clean = `stop,riders,fare\n${rows('Café,120,2.5')}`;
  const cases: [string, Buffer, string][] = [
    ['clean', Buffer.from(clean), 'stop,riders,fare'],
    [
      'with a mark and CRLF',
      Buffer.from(`\uFEFF${clean.replaceAll('\n', '\r\n')}`),
      'stop,riders,fare',
    ],
    [
      'in UTF-16 with tabs',
      Buffer.from(`\uFEFF${clean.replaceAll(',', '\t')}`, 'utf16le'),
      'stop\triders\tfare',
    ],
    ['under a padded title', Buffer.from(`Trips,,\n,,\n${clean},,\n`), 'stop,riders,fare'],
    ['under a title with a comma', Buffer.from(`Trips, May\n\n${clean}`), 'stop,riders,fare'],
    [
      'with decimal commas',
      Buffer.from(`sep=;\nstop;riders;fare\n${rows('Café;120;2,5')}`),
      'stop;riders;fare',
    ],
    ['with an empty corner', Buffer.from(`,riders,fare\n${rows('Café,120,2.5')}`), ',riders,fare'],
    [
      'with line ends in cells',
      Buffer.from(`stop,"riders\na day"\n${rows('Café,"120\nor so"')}`),
      'stop,"riders a day"',
    ],
  ];
  for (const [name, bytes, header] of cases) {
    it(`gives whole rows with their header: ${name}`, async () => {
      const { text } = await read('trips.csv', bytes);
      const passages = passagesOf('trips.csv', text).filter(({ text }) => text.includes('Café'));
      assert.ok(passages.length > 1);
      assert.deepEqual([...new Set(passages.map(({ heading }) => heading))], [header]);
      assert.ok(passages.slice(1).every(({ text }) => text.startsWith('Café')));
      assert.equal(passages.flatMap(({ text }) => text.match(/Café/g)).length, 120);
    });
  }
});
