import assert from 'node:assert/strict';
import { traceOf } from '../../../src/vscode/panel/trace';
import { transcriptText } from '../../../src/vscode/panel/transcript-text';
import { timelineOf } from '../../../webview/timeline';
import { after, assigned, spent, writing } from './tickets';

describe('the trace', () => {
  it('counts retries and cache hits, and overlapping calls once', () => {
    const calling = after(writing(), spent('s1', 0, 10), spent('s1', 50, 30), spent('s1', 60, 40));
    assert.equal(traceOf(calling, new Map())[0].retries, 0);
    const exchanges = [false, true, false].map((cached) => ({ hash: 'h', cached }));
    const ended = after(calling, { type: 'exchanged', step: 's1', exchanges });
    const [{ busy, retries, cacheHits }] = traceOf(ended, new Map());
    assert.deepEqual([busy.flat(), retries, cacheHits], [[0, 10, 50, 100], 1, 1]);
  });

  it("does not repeat a stage's name as the label of its step", () => {
    const labels = ['write', 'Fares'].map((label) => {
      const steps = assigned('s2').steps.map((step) => ({ ...step, label }));
      return traceOf(after(writing(), { type: 'assigned', steps }), new Map())[1].label;
    });
    assert.deepEqual(labels, ['', 'Fares']);
  });

  it('cuts the time in which nothing ran out of the timeline', () => {
    const { at, length } = timelineOf([
      [9000, 9050],
      [100, 150],
      [110, 120],
    ]);
    assert.deepEqual(
      [length, ...[100, 125, 5000, 9000, 9050].map(at)],
      [100, 0, 0.25, 0.5, 0.5, 1],
    );
    assert.equal(timelineOf([[7, 7]]).at(7), 0);
  });

  it('writes out each prompt and reply unchanged, and says when there is none', () => {
    const asked = { version: 1, system: ' Be *brief*.', user: '<b>\n\tHi' } as const;
    const text = transcriptText([
      { ...asked, reply: '{"a":1}', model: 'small', cached: true },
      { ...asked, reply: '', model: null, cached: false },
    ]);
    assert.ok([asked.system, asked.user].every((part) => text.includes(`\n${part}\n`)));
    assert.match(text, /1 of 2: Reply from small, cached =+\n\n\{"a":1}.*2 of 2: No reply came/s);
    assert.match(transcriptText([]), /No prompt is stored/);
  });
});
