import assert from 'node:assert/strict';
import { config } from '@vscode/l10n';
import { briefOf } from '../../../src/core/documents';
import { openFindings } from '../../../src/core/ticket';
import { openDesk } from '../../support/desk';
import { edits } from '../../support/script';

/** Translates every message to one that shares no word with the English. */
function translate() {
  config({ contents: new Proxy({}, { get: () => '译文' }) });
}

const SOURCES = { 'a.md': 'The cache answers in 12 ms.\n' };
const REPORT = {
  objective: 'Report on the cache',
  team: 'report',
  out: 'out.md',
  constraints: ['in 300 words'],
};
const SHORT = { composer: () => ({ text: '# T\n\nIt takes 200 ms. [E1]' }) };

describe('an interface in another language', () => {
  afterEach(() => config({ contents: {} }));

  it('remembers what was dismissed in English', async () => {
    const desk = openDesk(SOURCES, SHORT);
    const first = await desk.run(REPORT);
    await desk.act(first.id, { type: 'dismiss', finding: openFindings(first)[0].id });
    translate();
    const second = await desk.run(REPORT);
    assert.deepEqual([first.blocked?.reason, second.findings], ['must_findings', []]);
  });

  it('changes what the user reads, but no prompt and no file', async () => {
    async function run() {
      const desk = openDesk(SOURCES, SHORT);
      const ticket = await desk.run(REPORT);
      await desk.runtime.accept(ticket.id);
      const prompts = desk.calls.map(({ system, user }) => system + user).sort();
      return { ticket, prompts, text: desk.read('out.md') };
    }
    const english = await run();
    translate();
    const { ticket, prompts, text } = await run();
    assert.deepEqual([prompts, text], [english.prompts, english.text]);
    assert.deepEqual([ticket.blocked?.message, ticket.findings[0].message], ['译文', '译文']);
    assert.match(briefOf(ticket), /\[译文\]\(a\.md#L1\)/);
  });

  it('lets the writer change a link that a check found broken', async () => {
    translate();
    const desk = openDesk(
      { 'doc.md': 'See [it](gone.md).\n', 'here.md': '' },
      { reviser: () => edits([1, 'gone', 'here']) },
    );
    const { id } = await desk.act((await desk.proofread()).id, { type: 'send', findings: [1] });
    await desk.runtime.accept(id);
    assert.equal(desk.read(), 'See [it](here.md).\n');
  });
});
