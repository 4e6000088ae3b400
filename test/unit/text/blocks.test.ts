import assert from 'node:assert/strict';
import fc from 'fast-check';
import { blocksOf } from '../../../src/text/blocks';
import { changesBetween } from '../../../src/text/changes';
import { sentencesOf } from '../../../src/text/sentences';
import { estimateTokens } from '../../../src/text/size';
import { slice, splice } from '../../../src/text/span';

const pieces = [
  'a b',
  '\n',
  '\n\n',
  '# ',
  '- ',
  '> ',
  '```',
  '---',
  '|',
  '    ',
  '<div>',
  '[x]: y',
  '中。',
  '😀',
  '===',
  '\t',
  '1. ',
];
const markdown = fc
  .array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' })
  .map((parts) => parts.join(''));

describe('blocks', () => {
  it('tells the kinds of Markdown apart', () => {
    const text =
      '---\na: 1\n---\nimport X from "x"\n\n# H\nText\n- item\n\n  ```\n  a\n\n  b\n  ```\n\n| a |\n| - |\n\n[x]: /y\n';
    assert.deepEqual(
      blocksOf(text, 'a.mdx').map(({ kind }) => kind),
      ['front', 'code', 'heading', 'prose', 'prose', 'code', 'table', 'markup'],
    );
  });

  it('puts every character but white space in exactly one block', () => {
    const property = fc.property(markdown, (text) => {
      const joined = blocksOf(text, 'a.md')
        .map((block) => slice(text, block))
        .join('');
      assert.equal(joined.replace(/\s/g, ''), text.replace(/\s/g, ''));
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  it('splits a huge line by size, and never inside a character', () => {
    const text = '😀'.repeat(300_001);
    const bodies = blocksOf(text, 'a.txt').map((block) => slice(text, block));
    assert.equal(bodies.join(''), text);
    assert.ok(bodies.every((body) => body.isWellFormed() && estimateTokens(body) <= 500));
  });
});

describe('sentences', () => {
  it('reads across wrapped lines, and ends Chinese sentences', () => {
    const text = '1. One runs\n   on. Two.\n\n一句。两句。';
    assert.deepEqual(
      sentencesOf(text, 'a.md').map((span) => slice(text, span)),
      ['1. One runs\n   on.', 'Two.', '一句。', '两句。'],
    );
  });
});

describe('changes', () => {
  it('turn any text into any other', () => {
    fc.assert(
      fc.property(markdown, markdown, (from, to) => splice(from, changesBetween(from, to)) === to),
      { seed: 1, numRuns: 1000 },
    );
  });
});
