import assert from 'node:assert/strict';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { buildSync } from 'esbuild';
import { parseHTML } from 'linkedom';
import { proposePrepared, proposeRecord } from '../../../src/core/records';
import { project } from '../../../src/vscode/panel/project';
import type * as Situation from '../../../webview/situation';
import { after, assigned, finding, QUIET, writing } from './tickets';

const RECORD = '.bureau/evidence/fares.md.jsonl';
const confirmed = () => after(writing(), { type: 'moved', status: 'confirmed' });

/** The webview's modules need a page to load in. */
const situationOf: typeof Situation.situationOf = (view) => {
  const { outputFiles } = buildSync({
    entryPoints: [join(__dirname, '../../../webview/situation.ts')],
    bundle: true,
    write: false,
    globalName: 'situation',
  });
  const { document } = parseHTML('<html lang="en"><p id="translation">{}</p></html>');
  return runInNewContext(`${outputFiles[0].text}; situation`, { document }).situationOf(view);
};

describe("the panel's headline", () => {
  it('gives the verdicts of a fact-check, and not the change to its record', () => {
    const task = { type: 'factcheck' as const, path: 'fares.md', focus: [] };
    const findings = (['must', 'must', 'should', 'optional'] as const).map((level, index) =>
      finding(index + 1, { level }),
    );
    const ticket = after(
      confirmed(),
      { type: 'assigned', steps: [{ ...assigned('s2').steps[0], task }] },
      { type: 'raised', findings, versions: {} },
      ...proposeRecord(confirmed(), RECORD, '{}\n', 'Records the claims'),
    );
    const { title, detail } = situationOf(project(ticket, QUIET));
    assert.equal(title, '2 claims contradicted');
    assert.match(detail, /^Checked 4 claims: 1 supported, 2 contradicted, 1 in doubt.\nAccept to/);
  });

  it("counts a document whose links are mended as the user's, and not as Bureau's own", () => {
    const ticket = ['fares.md', RECORD].reduce(
      (now, path) =>
        after(
          now,
          ...proposePrepared(now, { path, text: 'L1\n', mended: 'L4\n', reason: 'Moved' }),
        ),
      confirmed(),
    );
    const view = project(ticket, QUIET);
    const paths = [view.fields.edits, view.fields.records].map(({ items }) =>
      items.map(({ path }) => path),
    );
    assert.deepEqual(paths, [['fares.md'], [RECORD]]);
    assert.match(situationOf(view).detail, /^1 change for fares\.md/);
  });
});
