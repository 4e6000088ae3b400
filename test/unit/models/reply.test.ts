import assert from 'node:assert/strict';
import * as z from 'zod';
import { readReply } from '../../../src/models/reply';
import { jsonSchemaOf } from '../../../src/models/schema';

const Reply = z.object({ text: z.string() });

describe('reading a reply', () => {
  const certain: [string, string, string][] = [
    ['a think block', '<think>Perhaps {"text":"no"}</think>{"text":"a"}', 'a'],
    ['a think block opened by the template', 'Hm, {"text":"no"}.</think>\n{"text":"a"}', 'a'],
    ['chatter', 'Here\'s the {thing} you wanted: {"text":"a"} Anything else?', 'a'],
    ['a code fence', '```json\n{"text":"a"}\n```', 'a'],
    ['a fence, a brace and a tag in a string', '{"text":"``` } </think>"}', '``` } </think>'],
    [
      'bare LaTeX',
      String.raw`{"text":"$\alpha \frac{1}{2} \times \underline{x}$"}`,
      String.raw`$\alpha \frac{1}{2} \times \underline{x}$`,
    ],
    ['escaped LaTeX beside a line break', String.raw`{"text":"\\frac\nnext"}`, '\\frac\nnext'],
    ['a raw line break and a trailing comma', '{"text":"a\nb",}', 'a\nb'],
    ['the same answer twice', '{"text":"a"} {"text":"a"}', 'a'],
  ];
  for (const [what, written, text] of certain) {
    it(`sees through ${what}`, () => {
      assert.deepEqual(readReply(written, Reply), { ok: true, reply: { text } });
    });
  }

  const doubtful: [string, string][] = [
    ['an empty object', '{}'],
    ['an object that never closes', '{"text":"half a sente'],
    ['a whole object inside one that never closes', '{"all":[{"text":"a"},'],
    ['two different answers', '{"text":"a"} or {"text":"b"}'],
    ['an answer inside an unfinished thought', '<think>Maybe {"text":"a"}'],
    ['a backslash with two readings', String.raw`{"text":"C:\docs\new"}`],
    ['items left out', '{"text":"a", ...}'],
  ];
  for (const [what, written] of doubtful) {
    it(`does not guess at ${what}`, () => assert.equal(readReply(written, Reply).ok, false));
  }

  it('mends a quoted number, a capital in a choice and a null left out', () => {
    const item = z.object({ line: z.int(), level: z.enum(['must']), fix: z.string().nullable() });
    const reading = readReply(
      '{"all":[{"line":"3","level":"Must"}]}',
      z.object({ all: z.array(item) }),
    );
    assert.deepEqual(reading, {
      ok: true,
      reply: { all: [{ line: 3, level: 'must', fix: null }] },
    });
  });

  it('never takes an empty object or a missing list for "nothing found"', () => {
    assert.equal(readReply('{}', z.object({ fix: z.string().nullable() })).ok, false);
    const review = z.object({ note: z.string(), findings: z.array(z.string()) });
    assert.equal(readReply('{"note":"ok"}', review).ok, false);
  });
});

describe('the schema that is sent', () => {
  it('is strict and holds nothing needless', () => {
    assert.deepEqual(jsonSchemaOf(z.object({ line: z.int() })), {
      type: 'object',
      properties: { line: { type: 'integer' } },
      required: ['line'],
      additionalProperties: false,
    });
  });
});
