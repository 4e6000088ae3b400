import assert from 'node:assert/strict';
import { sentencesOf } from '../../../src/text/sentences';
import { slice } from '../../../src/text/span';

const split = (text: string) => sentencesOf(text, 'page.md').map((span) => slice(text, span));

describe('sentences', () => {
  it('end before the marks of their footnotes', () => {
    assert.deepEqual(split('It takes 9 ms.[^1][^speed] It is small.[^2]\n'), [
      'It takes 9 ms.',
      'It is small.',
    ]);
  });
});
