import assert from 'node:assert/strict';
import { languageOf, lengthOf, outlineOf } from '../../../src/core/constraints';

const request = (objective: string, ...constraints: string[]) => ({
  objective,
  constraints,
  steers: [],
});

describe('reading constraints', () => {
  const lengths: [string, number[] | undefined][] = [
    ['Compare the ways to deploy a site, for a team lead, in 500 words', [400, 600]],
    ['Write a 1,000-word overview', [800, 1200]],
    ['A summary of the plan in 100 words', [80, 120]],
    ['Explain the handover in 200 words', [160, 240]],
    ['Write an overview in 500 words', [400, 600]],
    ['Help them understand it in 500 words', [400, 600]],
    ['Describe life under water in 500 words', [400, 600]],
    ['Do not go over 300 words', [0, 300]],
    ['It must not exceed 300 words', [0, 300]],
    ['A maximum of 300 words', [0, 300]],
    ['max. 300 words', [0, 300]],
    ['no fewer than 200 words', [200, Infinity]],
    ['not less than 200 words', [200, Infinity]],
    ['under 300 words', [0, 300]],
    ['300 words or less', [0, 300]],
    ['no more than 300 words', [0, 300]],
    ['at least 200 words', [200, Infinity]],
    ['between 200 and 400 words', [200, 400]],
    ['写一份不超过800字的报告', [0, 800]],
    ['不少于800字', [800, Infinity]],
    ['Describe three options in 100 words each', undefined],
    ['Add 100 words on pricing', undefined],
    ['Explain the 4096 token limit', undefined],
  ];
  for (const [text, expected] of lengths) {
    it(`reads the length in “${text}”`, () => {
      const length = lengthOf(request(text));
      assert.deepEqual(length && [length.min, length.max], expected);
    });
  }

  it('lets a later demand override an earlier one', () => {
    assert.equal(lengthOf(request('in 500 words', 'under 100 words'))?.max, 100);
  });

  it('reads an outline', () => {
    assert.deepEqual(outlineOf(request('x', 'Outline: Costs, fees; Risks')), [
      'Costs, fees',
      'Risks',
    ]);
  });

  it('does not take a topic for the language to write in', () => {
    assert.equal(languageOf(request('Report on search in Chinese documents')), undefined);
    assert.equal(languageOf(request('Report on search, in Chinese'))?.name, 'Chinese');
  });
});
