import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { stateFolderOf } from '../../../src/store/folder';
import { folderWith, openDesk } from '../../support/desk';

/** A workspace and its state, as a release with these formats left them. The replies are model-written scripts. */
function stored(version: number) {
  const [fixture, root, stateDir] = [
    join(__dirname, `../../fixtures/stored/${version}`),
    folderWith(),
    folderWith(),
  ];
  cpSync(join(fixture, 'workspace'), root, { recursive: true });
  cpSync(join(fixture, 'state'), stateFolderOf(root, stateDir), { recursive: true });
  return openDesk(root, {}, { stateDir });
}

describe('what version 1 of each format stored', () => {
  it('opens as whole tickets, with their prompts', () => {
    const { runtime } = stored(1);
    const tickets = runtime.list().reverse();
    assert.deepEqual(
      tickets.map(({ team, status, outcome }) => `${team?.name} ${status} ${outcome}`),
      [
        'code-review confirmed null',
        'deep-research confirmed accepted',
        'proofread confirmed null',
        'reflect confirmed accepted',
        'revise confirmed null',
        'story confirmed accepted',
      ],
    );
    assert.match(runtime.transcript(tickets[0].id, 's2')[0].user, /let a = BUG/);
  });

  it('can still be accepted, with a base that is stored by hash', async () => {
    const desk = stored(1);
    await desk.runtime.accept(desk.runtime.list().find(({ team }) => team?.name === 'revise')!.id);
    assert.match(desk.read('long.txt'), /^Teh start, and the end\./);
  });

  it('keeps its claims, dismissals, lessons and facts', async () => {
    const desk = stored(1);
    const states = (await desk.runtime.check([])).map(({ state }) => state);
    const { findings, facts } = await desk.proofread();
    assert.deepEqual(
      [states, findings.length, facts[0].origin],
      [['fresh', 'fresh', 'fresh'], 1, 'world'],
    );
    assert.match(desk.calls[0].system, /Prefer short words/);
  });
});
