import assert from 'node:assert/strict';
import { pendingHunks } from '../../../src/core/proposal';
import { openDesk } from '../../support/desk';
import { prose } from '../../support/prose';
import { edits } from '../../support/script';

/** Has the writer make these edits of a text, accepts them, and returns what the file then holds. */
async function edited(text: string, reply: object, objective = 'Improve it', path = 'doc.md') {
  const desk = openDesk({ [path]: text }, { reviser: () => reply });
  const ticket = await desk.revise(path, objective);
  if (pendingHunks(ticket.proposal).length > 0) await desk.runtime.accept(ticket.id);
  return { ...desk, ticket, text: desk.read(path) };
}

async function assertRefused(text: string, reply: object, why: RegExp, objective?: string) {
  const result = await edited(text, reply, objective);
  assert.equal(result.text, text);
  assert.equal(result.ticket.blocked?.reason, 'failed');
  assert.match(result.promptsOf('reviser')[1], why);
  assert.equal(result.calls.length, 3);
}

describe('placing a writer’s edits', () => {
  it('refuses a quote that only resembles the text, and shows the writer the real one', () =>
    assertRefused(
      '2023 revenue was 12 million.\n',
      edits([1, '2024 revenue was 12 million', 'x']),
      /The text is: 2023 revenue/,
    ));

  it('refuses a quote in another case, inside a word or number, or that occurs twice', async () => {
    await assertRefused('Come with us.\n', edits([1, 'US', 'U.S.']), /not there/);
    await assertRefused(
      'It was 112 million.\n',
      edits([1, '12 million', '13 million']),
      /not there/,
    );
    await assertRefused('A cat and a cat.\n', edits([1, 'cat', 'dog']), /occurs 2 times/);
  });

  it('takes a corrected edit, and keeps those that were right the first time', async () => {
    const desk = openDesk(
      { 'doc.md': 'One cat.\n\nTwo dogs.\n' },
      {
        reviser: ({ user }) =>
          user.includes('refused')
            ? edits([2, 'dogs', 'wolves'])
            : edits([1, 'cat', 'lion'], [2, 'Dogs', 'wolves']),
      },
    );
    await desk.runtime.accept((await desk.revise()).id);
    assert.equal(desk.read(), 'One lion.\n\nTwo wolves.\n');
  });

  it('matches a straight apostrophe to a curly one, and changes no other byte', async () => {
    const text = 'It’s teh end.  \nOf 4 m² — or so.\n';
    assert.equal(
      (await edited(text, edits([1, "It's teh end", "It's the end"]))).text,
      text.replace('teh', 'the'),
    );
  });

  it('matches accents however they are stored', async () => {
    const text = 'The cafe\u0301 is opn.\n';
    assert.equal(
      (await edited(text, edits([1, 'café is opn', 'café is open']))).text,
      'The cafe\u0301 is open.\n',
    );
  });

  it('writes entities, replacement patterns and conflict markers as they are', async () => {
    const fresh = 'A &amp; B, $& and $1.\n=======\nEnd';
    assert.equal((await edited('Old words\n', edits([1, '', fresh]))).text, `${fresh}\n`);
  });

  it('never offers a few lines in place of a long file', async () => {
    const text = prose(900);
    const whole = (fresh: string) => ({
      ...edits(),
      edits: [{ from: 1, to: 12, quote: '', text: fresh, why: '' }],
    });
    await assertRefused(text, whole('Five\nshort\nlines\ncome\nback.'), /drops most/);
    await assertRefused(
      text,
      whole('Start.\n\n[rest of the document unchanged]'),
      /stands in for/,
      'Shorten it',
    );
  });

  it('makes two hunks of two corrections in one paragraph, even when it is sent back whole', async () => {
    const text =
      'We recieve the mail every day and sort it by hand untill noon, which takes a while.\n';
    const { ticket } = await edited(
      text,
      edits([1, '', text.replace('recieve', 'receive').replace('untill', 'until').trim()]),
    );
    assert.deepEqual(
      ticket.proposal[0].hunks.map(({ before, text }) => [before, text]),
      [
        ['recieve', 'receive'],
        ['untill', 'until'],
      ],
    );
  });

  it('keeps the author’s line wrapping, and wraps new text to match', async () => {
    const lines = [
      'The first line of this paragraph runs to about the usual',
      'width and the second line goes on in the same way untill',
      'the third one brings the whole thing to its end.',
    ];
    const text = `${lines.join('\n')}\n`;
    const unwrapped = lines.join(' ').replace('untill', 'until');
    assert.equal(
      (await edited(text, edits([1, '', unwrapped]))).text,
      text.replace('untill', 'until'),
    );
    const added = await edited(text, {
      ...edits(),
      inserts: [{ after: 1, text: unwrapped, why: '' }],
    });
    assert.ok(
      added.text.startsWith(text) && added.text.split('\n').every((line) => line.length <= 56),
    );
  });

  it('deletes and inserts blocks with the right spacing', async () => {
    const text = 'A.\n\n- one\n- two\n\nB.\n\nC.\n';
    assert.equal((await edited(text, edits([3, '', '']))).text, 'A.\n\n- one\n\nB.\n\nC.\n');
    assert.equal(
      (await edited(text, edits([4, '', ''], [5, '', '']))).text,
      'A.\n\n- one\n- two\n',
    );
    const inserts = [
      { after: 0, text: '# T', why: '' },
      { after: 3, text: '- three', why: '' },
    ];
    assert.equal(
      (await edited(text, { ...edits(), inserts })).text,
      '# T\n\nA.\n\n- one\n- two\n- three\n\nB.\n\nC.\n',
    );
  });

  it('leaves front matter, code, link targets, tags and tables alone unless asked', async () => {
    await assertRefused(
      '---\nlayout: doc\n---\n\nText.\n',
      edits([1, 'doc', 'page']),
      /front matter/,
    );
    await assertRefused('Run:\n\n```sh\nls -l\n```\n', edits([2, 'ls -l', 'ls']), /code block/);
    await assertRefused('See [it](./colour.md).\n', edits([1, 'colour', 'color']), /link target/);
    await assertRefused('A <Badge type="tip" /> here.\n', edits([1, '', 'A badge here.']), /tag/);
    await assertRefused(
      '| a | b |\n| - | - |\n| 1 | 2 |\n',
      edits([1, '| 1 | 2 |', '| 1 2 |']),
      /table/,
    );
    const asked = await edited(
      'Run:\n\n```sh\nls -l\n```\n',
      edits([2, 'ls -l', 'ls']),
      'Simplify the command',
    );
    assert.equal(asked.text, 'Run:\n\n```sh\nls\n```\n');
    assert.equal(
      (await edited('| a |\n| - |\n| teh |\n', edits([1, 'teh', 'the']))).text,
      '| a |\n| - |\n| the |\n',
    );
  });

  const inserts = (after: number, text: string, ...list: Parameters<typeof edits>) => ({
    ...edits(...list),
    inserts: [{ after, text, why: '' }],
  });
  const sloppy: [string, string, object, string, string?][] = [
    [
      'text inserted after a deleted block',
      'A.\n\nB.\n\nC.\n',
      inserts(2, 'New.', [2, '', '']),
      'A.\n\nNew.\n\nC.\n',
    ],
    [
      'a title above an edited first word',
      'Install it.\n',
      inserts(0, '# Title', [1, '', 'Now: Install it.']),
      '# Title\n\nNow: Install it.\n',
    ],
    [
      'a list item without its bullet',
      '- one\n- two item\n',
      edits([2, '', '¶2: Second']),
      '- one\n- Second\n',
    ],
    [
      'a quote without its mark',
      '> First words.\n',
      edits([1, '', 'Other words.']),
      '> Other words.\n',
    ],
    [
      'a heading without its mark and anchor',
      '## Setup guide {#setup}\n',
      edits([1, '', 'Setting up']),
      '## Setting up {#setup}\n',
    ],
    [
      'the text of a callout',
      '::: tip\nAdvice\n:::\n',
      edits([2, '', 'Better.']),
      '::: tip\nBetter.\n:::\n',
    ],
    [
      'code without its fences',
      'A.\n\n```js\nold()\n```\n',
      edits([2, '', 'fresh()']),
      'A.\n\n```js\nfresh()\n```\n',
      'Update the code',
    ],
    [
      'front matter without its rules',
      '---\ntitle: Old\n---\n\nA.\n',
      edits([1, '', 'title: New']),
      '---\ntitle: New\n---\n\nA.\n',
      'Change the title',
    ],
    [
      'prose in a Markdown fence',
      'Old words.\n',
      edits([1, '', '```markdown\nNew words.\n```']),
      'New words.\n',
    ],
    [
      'a deleted row',
      '| a |\n| - |\n| x |\n| z |\n',
      edits([1, '| x |', '']),
      '| a |\n| - |\n| z |\n',
      'Remove the x row',
    ],
    [
      'an item in a nested list',
      '- a\n  - a1\n  - a2\n',
      inserts(2, '- new'),
      '- a\n  - a1\n  - new\n  - a2\n',
    ],
    [
      'a paragraph inside a step',
      '1. Step\n\n   More.\n',
      inserts(1, 'New.'),
      '1. Step\n\n   New.\n\n   More.\n',
    ],
    [
      'a whole sentence for a one-word quote',
      'The cat sat on teh mat today.\n',
      edits([1, 'teh', 'The cat sat on the mat today.']),
      'The cat sat on the mat today.\n',
    ],
    [
      'a quote across a Chinese line break',
      '第一行，\n这是第二航。\n',
      edits([1, '第一行，这是第二航', '第一行，这是第二行']),
      '第一行，\n这是第二行。\n',
    ],
    [
      'something that only looks like a citation',
      'See teh cell [E5].\n',
      edits([1, '', 'See the cell [E5] and [E6].']),
      'See the cell [E5] and [E6].\n',
    ],
  ];
  for (const [name, text, reply, expected, objective] of sloppy) {
    it(`places ${name}`, async () =>
      assert.equal((await edited(text, reply, objective)).text, expected));
  }

  it('keeps the author’s footnotes and callouts', async () => {
    await assertRefused(
      'Sales rose[^1] a lot.\n\n[^1]: My own note.\n',
      edits([1, '', 'Sales rose sharply.']),
      /footnote/,
    );
    await assertRefused('::: tip\nAdvice\n:::\n', edits([3, '', '']), /callout/);
  });

  it('sends neither a secret nor an embedded image, and keeps both', async () => {
    const token = `ghp_${'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'}`;
    const text = `Use teh ${token} now.\n\n![](data:image/png;base64,${'iVBORw0KGgo+/9'.repeat(20_000)})\n`;
    const result = await edited(text, edits([1, '', `Use the ${'*'.repeat(token.length)} now.`]));
    assert.equal(result.text, text.replace('teh', 'the'));
    assert.ok(
      result.calls.length === 2 &&
        result.calls.every(({ user }) => user.length < 5000 && !user.includes(token)),
    );
  });

  it('writes into an empty file', async () => {
    const desk = openDesk({ 'doc.md': '' }, { composer: () => ({ text: 'Hello.' }) });
    await desk.runtime.accept((await desk.revise('doc.md', 'Add a greeting')).id);
    assert.equal(desk.read(), 'Hello.\n');
  });

  it('edits Chinese, reStructuredText and LaTeX', async () => {
    assert.equal(
      (await edited('这是第一句。这里有错别子。\n', edits([1, '错别子', '错别字']))).text,
      '这是第一句。这里有错别字。\n',
    );
    assert.equal(
      (await edited('Title\n=====\n\nteh text\n', edits([2, 'teh', 'the']), 'Fix', 'a.rst')).text,
      'Title\n=====\n\nthe text\n',
    );
    assert.equal(
      (await edited('\\emph{teh} $x$\n', edits([1, 'teh', 'the']), 'Fix', 'a.tex')).text,
      '\\emph{the} $x$\n',
    );
  });

  it('edits a Makefile as code, in its tabs', async () => {
    const { text } = await edited(
      'all:\n\tcc a.c\n',
      edits([1, '', 'all:\n    cc a.c\n    strip a']),
      'Fix',
      'Makefile',
    );
    assert.equal(text, 'all:\n\tcc a.c\n\tstrip a\n');
  });

  it('edits nothing outside the selection', async () => {
    const desk = openDesk({ 'doc.md': 'A teh one. B teh two. C teh three.\n\nD teh four.\n' });
    const ticket = await desk.run({
      objective: 'Fix',
      team: 'revise',
      files: [{ path: 'doc.md', selection: { start: 11, end: 21 } }],
    });
    await desk.runtime.accept(ticket.id);
    assert.equal(desk.read(), 'A teh one. B the two. C teh three.\n\nD teh four.\n');
  });

  it('gives the writer and the editor the guides that rule the file', async () => {
    const desk = openDesk({
      'AGENTS.md': 'Use British spelling.',
      'a/STYLE.md': 'No jokes.',
      'b/STYLE.md': 'Joke.',
      'a/doc.md': 'teh end',
    });
    await desk.revise('a/doc.md');
    assert.equal(desk.calls.length, 2);
    for (const { user } of desk.calls)
      assert.ok(/British.*No jokes/s.test(user) && !user.includes('Joke.'));
  });
});
