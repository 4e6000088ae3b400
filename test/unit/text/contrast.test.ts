import assert from 'node:assert/strict';
import { contrast } from '../../../src/text/contrast';

describe('the contrast of a quote with what it became', () => {
  it('marks each difference, however deep in the quote, and leaves out what is far from one', () => {
    const filler = 'and so on '.repeat(50);
    const quote = (pages: number, day: string) => `${filler}${pages} pages\n${filler}by ${day}.`;
    const [was, now] = contrast(quote(214, 'Monday'), quote(260, 'Friday'));
    assert.match(was, /^….{40}«214».{40}….{40}«Monday»\.$/);
    assert.match(now, /^….{40}«260».{40}….{40}«Friday»\.$/);
  });

  it('marks the rest of a line only if nothing else differs', () => {
    assert.deepEqual(contrast('It is 3.', 'Note. It is 5.'), ['It is «3».', 'Note. It is «5».']);
    assert.deepEqual(contrast('n = 3', 'n = 3 * 2'), ['n = 3«»', 'n = 3« * 2»']);
  });
});
