import assert from 'node:assert/strict';
import { stated } from '../../../src/core/evidence';
import { footnotesFor } from '../../../src/core/footnotes';

function noteOn(script: string) {
  const evidence = [
    { ...stated('260 and 40'), id: 1, path: 'a.md' },
    { ...stated('73'), id: 2, calculation: { script, from: [1] } },
  ];
  const footnotes = footnotesFor('doc.md', '', { evidence, citations: 'footnotes', team: null });
  footnotes.render('73[E2]');
  return /Calculated as (.*) from/.exec(footnotes.added.get('1')!.definition)![1];
}

describe('the footnote of a calculation', () => {
  it('reads as arithmetic', () => {
    assert.equal(noteOn('260 * 40'), '260 × 40');
    assert.equal(
      noteOn('Math.round((260 - 40) / 3)'),
      '(260 - 40) ÷ 3, rounded to a whole number,',
    );
  });

  it('shows any other script as it is', () => {
    for (const script of ['Math.round(260 / 3) - (40)', 'Math.max(260, 40) / 2']) {
      assert.equal(noteOn(script), script);
    }
  });
});
