import assert from 'node:assert/strict';
import { merge } from '../../../src/text/merge';

describe('merging two edits of a text', () => {
  const BASE = 'The room is small and dark.';

  it('keeps both, even side by side', () => {
    assert.deepEqual(merge(BASE, 'The room is very small and dark.', 'A room is large and dark.'), {
      text: 'A room is very large and dark.',
      displaced: [],
    });
  });

  it('makes a change that both made only once', () => {
    const both = 'The room is very small and cold.';
    assert.deepEqual(merge(BASE, both, both), { text: both, displaced: [] });
  });

  it('lets mine stand on the same words, and gives what it displaced', () => {
    assert.deepEqual(merge(BASE, 'The room is cosy and dark.', 'The room is large and bright.'), {
      text: 'The room is cosy and bright.',
      displaced: ['large'],
    });
  });
});
