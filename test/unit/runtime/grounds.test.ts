import assert from 'node:assert/strict';
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Request } from '../../../src/runtime/api';
import { CODE, documented, RECORD } from '../../support/documented';

type Desk = Awaited<ReturnType<typeof documented>>;

/** Researches a question whose words are in the earlier report, and not in its source. */
async function research(desk: Desk, request: Partial<Request> = {}) {
  desk.script.lead = () => ({ questions: [{ question: 'simple times', keywords: '' }] });
  desk.script.researcher = () => ({ picks: [1, 2, 3, 4, 5, 6], gaps: [] });
  // A prompt that was seen before would be answered from the cache, unrecorded.
  const objective = `Sum up, take ${desk.calls.length}`;
  const ticket = await desk.run({ objective, team: 'report', out: 'new.md', ...request });
  const read = desk.promptsOf('researcher').filter((prompt) => prompt.includes(objective));
  assert.equal(read.length, 1);
  return { ...ticket, read: read[0] };
}

describe('a recorded sentence that a search finds', () => {
  it('gives way to its source as that is now, even after its document was renamed', async () => {
    const desk = await documented();
    renameSync(join(desk.root, 'doc.md'), join(desk.root, 'old.md'));
    for (const figure of ['3', '5']) {
      desk.write({ 'src/config.ts': CODE.replace('3', figure) });
      const { read, evidence } = await research(desk);
      assert.doesNotMatch(read, /3 times/);
      assert.match(read, new RegExp(`Retries are simple.*maxRetries = ${figure}`, 's'));
      assert.ok(evidence.every(({ path, quote }) => desk.read(path!).includes(quote)));
    }
  });

  it('is left out, with the reason, when its source has gone or may not be searched', async () => {
    const desk = await documented();
    desk.write({ '.gitignore': 'src/' });
    const ignored = await research(desk);
    rmSync(join(desk.root, 'src'), { recursive: true });
    for (const { read, gaps } of [ignored, await research(desk)]) {
      assert.doesNotMatch(read, /3 times|maxRetries/);
      assert.match(gaps.join('\n'), /A claim in doc\.md was left out/);
    }
  });

  it('is a source if the user names its document, until it is stale', async () => {
    const desk = await documented();
    const named = { files: [{ path: 'doc.md' }] };
    assert.match((await research(desk, named)).read, /3 times/);
    desk.write({ 'src/config.ts': CODE.replace('3', '5') });
    assert.doesNotMatch((await research(desk, named)).read, /3 times/);
  });

  it('is still found when two documents rest on each other', async () => {
    const desk = await documented();
    const sentence = 'A request is tried 3 times.';
    const restingOn = (path: string) =>
      desk
        .read(RECORD)
        .replace('src/config.ts', path)
        .replace('export const maxRetries = 3;', sentence);
    desk.write({
      'twin.md': `${sentence}\n`,
      '.bureau/evidence/twin.md.jsonl': restingOn('doc.md'),
      [RECORD]: restingOn('twin.md'),
    });
    assert.match((await research(desk)).read, /3 times/);
  });
});
