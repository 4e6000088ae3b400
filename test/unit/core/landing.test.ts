import assert from 'node:assert/strict';
import fc from 'fast-check';
import { apply, openTicket } from '../../../src/core/apply';
import { BureauError } from '../../../src/core/errors';
import type { Event } from '../../../src/core/event';
import { pendingHunks, type Hunk } from '../../../src/core/proposal';
import { BLANK_ORDER, type Ticket } from '../../../src/core/ticket';
import { noticeUndo } from '../../../src/core/undo';
import { accept, reject } from '../../../src/core/verdicts';
import { normalize, spliceStored } from '../../../src/text/span';
import { seeded } from '../../support/prose';

const WORDS = [
  'alpha',
  'beta',
  'the',
  'café',
  '😀',
  '👩‍👩‍👧',
  '中文',
  '报告',
  'm²',
  '2024',
  'it’s',
  'the',
];

/** The oracle knows which character is which: each cell is one, with the hunk that it belongs to. */
interface Cell {
  text: string;
  hunk?: number;
}

function scenario(random: (bound: number) => number) {
  const lineEnd = () => ['\n', '\r\n', random(2) ? '\n' : '\r\n'][style];
  const style = random(3);
  const cells: Cell[] = [];
  const hunks: Hunk[] = [];
  let offset = 0;
  const add = (text: string, hunk?: number) => {
    for (const character of text)
      cells.push({ text: character === '\n' ? lineEnd() : character, hunk });
    offset += text.length;
  };
  for (let line = 0, lines = 1 + random(5); line < lines; line++) {
    add(`L${line}`);
    for (let word = 0, words = 1 + random(8); word < words; word++) {
      add(' ');
      const before = WORDS[random(WORDS.length)];
      const id = random(4) === 0 ? hunks.length + 1 : undefined;
      const text = ['', `N${id}`, `N${id} 新😀`][random(3)];
      if (id)
        hunks.push({
          id,
          start: offset,
          end: offset + before.length,
          before,
          text,
          reason: '',
          step: null,
          findings: [],
          status: 'pending',
          landed: null,
        });
      add(before, id);
      add(` w${line}x${word}`);
    }
    if (line < lines - 1 || random(2)) add(random(2) ? '\n' : '\n\n');
  }
  return { cells, hunks, mark: random(3) === 0 ? '\uFEFF' : '' };
}

describe('deciding on hunks while the user types and undoes', () => {
  it('loses no typed character, and changes no byte outside an accepted hunk', () => {
    const tally = { accepted: 0, conflicts: 0, needless: 0, undone: 0 };

    const property = fc.property(fc.nat(), (seed) => {
      const random = seeded(seed);
      const { mark, hunks, cells: first } = scenario(random);
      let cells = first;
      const stored = () => mark + cells.map(({ text }) => text).join('');
      const live = () => normalize(stored());
      const file = {
        path: 'doc.txt',
        base: live(),
        exists: true,
        selection: null,
        hunks,
        earlier: [],
      };
      let ticket: Ticket = { ...openTicket(BLANK_ORDER, 0), status: 'confirmed', proposal: [file] };
      const commit = (events: Event[]) =>
        events.forEach((event) => (ticket = apply(ticket, event, 0)));
      const history: { cells: Cell[]; accepted?: number }[] = [];

      for (let turn = 0; turn < 12; turn++) {
        const pending = pendingHunks(ticket.proposal);
        const hunk = pending[random(pending.length)];
        const roll = random(10);
        if (roll < 4) {
          history.push({ cells });
          const typed = ['¤', ' Ω', '\n', '字', '🙂', ''][random(6)];
          cells = cells.toSpliced(
            random(cells.length + 1),
            typed ? 0 : 1,
            ...[...typed].map((text) => ({ text })),
          );
        } else if (roll < 6 && history.length > 0) {
          const last = history.pop()!;
          cells = last.cells;
          commit(noticeUndo(ticket, 'doc.txt', live()));
          if (last.accepted === undefined) continue;
          assert.ok(pendingHunks(ticket.proposal).some(({ id }) => id === last.accepted));
          tally.undone++;
        } else if (roll === 6 && hunk) commit(reject(ticket, [hunk.id]));
        else if (hunk) {
          const from = cells.findIndex((cell) => cell.hunk === hunk.id);
          const to = cells.findLastIndex((cell) => cell.hunk === hunk.id) + 1;
          const isUntouched =
            from >= 0 &&
            cells
              .slice(from, to)
              .map(({ text }) => text)
              .join('') === hunk.before;
          try {
            const [{ splices, events }] = accept(ticket, [hunk.id], live);
            const written = spliceStored(stored(), splices);
            assert.ok(isUntouched, 'A hunk whose text was typed in is a conflict.');
            history.push({ cells, accepted: hunk.id });
            cells = cells.toSpliced(from, to - from, ...[...hunk.text].map((text) => ({ text })));
            assert.equal(written, stored());
            commit(events);
            tally.accepted++;
          } catch (error) {
            if (!(error instanceof BureauError)) throw error;
            tally[isUntouched ? 'needless' : 'conflicts']++;
          }
        }
      }
    });

    fc.assert(property, { seed: 2027, numRuns: Number(process.env.CASES ?? 2000) });
    assert.ok(tally.conflicts > 0 && tally.undone > 0);
    // Typing against a hunk's first or last letter changes its word, which counts as a conflict.
    assert.ok(tally.needless < tally.accepted / 15, JSON.stringify(tally));
  }).timeout(0);
});
