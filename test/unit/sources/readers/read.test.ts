import assert from 'node:assert/strict';
import { passagesOf } from '../../../../src/sources/passages';
import { readSource } from '../../../../src/sources/readers';
import { docxOf, lockedPdf, paragraph, pdfOf, table } from './documents';

async function html(markup: string): Promise<string> {
  return (await readSource('page.html', Buffer.from(markup))).text;
}

describe('reading a PDF', () => {
  it('gives each passage its page and heading, and mends broken words', async () => {
    const bytes = pdfOf([['Opening remarks.'], ['!Costs', 'Each bat-', 'tery costs 410 euros.']]);
    const source = await readSource('a.pdf', bytes);
    const found = passagesOf('a.pdf', source.text, source);
    assert.deepEqual(
      found.map(({ page, heading, text }) => [page, heading, text]),
      [
        [1, '', 'Opening remarks.'],
        [2, 'Costs', 'Each battery costs 410 euros.'],
      ],
    );
  });

  it('uses the other pages when one is damaged or blank, and lists those', async () => {
    const { text, gaps } = await readSource('a.pdf', pdfOf([['One.'], null, [], ['Four.']]));
    assert.equal(text, '# Page 1\n\nOne.\n\n# Page 4\n\nFour.\n');
    assert.deepEqual(gaps, [
      'there is no text, as in a scan, on page 3',
      'it is damaged on page 2',
    ]);
  });

  it('does not let a line of the page pass for a page heading', async () => {
    const source = await readSource('a.pdf', pdfOf([['# Page 9', 'Still the first page.']]));
    assert.deepEqual(
      passagesOf('a.pdf', source.text, source).map(({ page }) => page),
      [1],
    );
  });
});

describe('reading a Word file', () => {
  it('keeps headings and tables', async () => {
    const rows = [
      ['Route', 'Riders'],
      ['North', '120'],
    ];
    const bytes = await docxOf(paragraph('Trial', 'Heading1'), paragraph('It ran.'), table(rows));
    assert.equal(
      (await readSource('a.docx', bytes)).text,
      '# Trial\n\nIt ran.\n\n| Route | Riders |\n| --- | --- |\n| North | 120 |\n',
    );
  });

  it('says that its equations are left out', async () => {
    const bytes = await docxOf(paragraph('Area:'), '<w:p><m:oMath/></w:p>');
    assert.deepEqual((await readSource('a.docx', bytes)).gaps, ['its equations are not read']);
  });
});

describe('reading HTML', () => {
  it('keeps the words that a reader sees, even with tags left out', async () => {
    const text = await html(
      '<title>T</title><nav>Menu</nav><h2>Fares</h2><p>A <b>day</b>\n pass &amp; 10<sup>6</sup>' +
        '<script>x()</script><ol start=3><li>Tap<ul><li>twice</ul><li>Ride</ol><pre>a\n  b</pre>',
    );
    assert.equal(
      text,
      '## Fares\n\nA day pass & 10^6\n\n3. Tap\n   - twice\n4. Ride\n\n```\na\n  b\n```\n',
    );
  });

  it('repeats a merged cell in each row that it covers', async () => {
    const text = await html('<table><tr><th>Y<th>N<tr><td rowspan=2>2024<td>1<tr><td>2</table>');
    assert.match(text, /\| 2024 \| 1 \|\n\| 2024 \| 2 \|/);
  });
});

describe('a file that cannot be read', () => {
  const cases: [string, Buffer, RegExp][] = [
    ['locked.pdf', lockedPdf(), /locked with a password/],
    ['scan.pdf', pdfOf([[]]), /no text, as in a scan/],
    ['torn.pdf', Buffer.from('<html>Not found</html>'), /damaged, or no PDF/],
    ['torn.docx', Buffer.from('words'), /damaged, or no Word file/],
    ['locked.docx', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /locked with a password/],
    ['book.xlsx', Buffer.from('PK'), /save each sheet as CSV/],
    ['program', Buffer.alloc(64), /not text/],
  ];
  for (const [path, bytes, message] of cases) {
    it(`is refused with its cause: ${path}`, () =>
      assert.rejects(readSource(path, bytes), { kind: 'usage', message }));
  }
});
