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

  it('keep the marks that close their emphasis, and leave those that open the next', () => {
    for (const sentences of [
      ['**Use it.**', ' It is small.', ' _It is fast._', ' **Try** it.'],
      ['**用它。**', '它很小。', '**它很快。**'],
    ]) {
      assert.deepEqual(
        split(sentences.join('')),
        sentences.map((each) => each.trim()),
      );
    }
    assert.deepEqual(split('**Use it.**[^1] It is small.'), ['**Use it.**', 'It is small.']);
  });
});
