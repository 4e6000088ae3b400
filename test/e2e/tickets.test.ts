import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { join, sep } from 'node:path';
import { contentsOf, folderWith, gate, writeFiles } from '../support/desk';
import { HttpFault, startEndpoint, type Endpoint } from '../support/endpoint';
import { edits, finding } from '../support/script';
import { openTerminal } from '../support/terminal';

const FILES = {
  'doc.md': 'We recieve mail.\n\nWe wait untill noon.\n',
  'cache.md': '# Cache\n\nThe cache answers in 12 ms.\n',
};
const REVISE = ['run', 'Fix the typos', '--team', 'revise', '--file', 'doc.md'];

describe('tickets in the terminal', () => {
  let endpoint: Endpoint;
  beforeEach(async () => (endpoint = await startEndpoint()));
  afterEach(() => endpoint.close());

  it('writes a cited report from free text, and touches nothing until it is accepted', async () => {
    const { root, bureau, json } = openTerminal(FILES, endpoint.url);
    const before = contentsOf(root);
    const ticket = await json('run', 'Report on the cache', '--out', 'report.md');
    assert.deepEqual(
      [ticket.status, ticket.blocked, ticket.findings, ticket.usage.calls],
      ['confirmed', null, [], 6],
    );
    assert.deepEqual(ticket.coverage, [{ path: 'report.md', state: 'reviewed', reason: null }]);
    assert.match(
      (await bureau('diff', ticket.id)).stdout,
      /^\+The cache answers in 12 ms\.\[\^1\]$/m,
    );
    assert.deepEqual(contentsOf(root), before);
    assert.equal((await bureau('accept', ticket.id)).status, 0);
    assert.match(
      readFileSync(join(root, 'report.md'), 'utf8'),
      /\[\^1\]: \[cache\.md, line 3\]\(cache\.md#L3\)/,
    );
    assert.deepEqual(
      (await json('list')).map(({ id, outcome }) => [id, outcome]),
      [[ticket.id, 'accepted']],
    );
  });

  it('does not let a claim whose figure was edited by hand read as a pass', async () => {
    const { root, bureau, json } = openTerminal(FILES, endpoint.url);
    const { id } = await json('run', 'The cache', '--team', 'report', '--out', 'docs/a.md');
    await bureau('accept', id);
    writeFiles(root, { 'docs/a.md': '# Report\n\nThe cache answers in 99 ms.\n' });
    const { status, stdout } = await bureau('check', `.${sep}docs${sep}`);
    assert.equal(status, 0);
    assert.match(stdout, /Reads: The cache answers in 99 ms.*not a pass: 1 claim .*fact-check/s);
    assert.match((await bureau('check', '--json')).stderr, /not a pass/);
  });

  it('takes an absolute path that reaches the folder through a link', async () => {
    const { root, json } = openTerminal(FILES, endpoint.url);
    const link = join(folderWith(), 'link');
    symlinkSync(root, link, 'junction');
    const { hunks } = await json(...REVISE.with(-1, join(link, 'doc.md')));
    assert.equal(hunks[0].path, 'doc.md');
  });

  it('decides hunk by hunk', async () => {
    const { root, bureau, json } = openTerminal(FILES, endpoint.url);
    const { id } = await json(...REVISE);
    await bureau('reject', id, '--hunk', '1');
    assert.equal((await json('accept', id, '--hunk', '2')).outcome, 'partly_accepted');
    assert.equal(
      readFileSync(join(root, 'doc.md'), 'utf8'),
      'We recieve mail.\n\nWe wait until noon.\n',
    );
  });

  it('streams events as JSON lines, with the ticket last', async () => {
    const { stdout } = await openTerminal(FILES, endpoint.url).bureau(...REVISE, '--events');
    const types = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).type);
    assert.deepEqual(
      [types[0], types.includes('finished'), types.at(-1)],
      ['opened', true, 'ticket'],
    );
  });

  it('reaches a ticket that another process is running', async () => {
    const held = gate();
    endpoint.script = { editor: held.wait };
    const { start, bureau, json } = openTerminal(FILES, endpoint.url);
    const running = start(...REVISE);
    await held.reached;
    const [{ id, status }] = await json('list');
    assert.equal(status, 'review');
    assert.equal((await json('steer', id, 'Be formal')).steers[0].step, null);
    await bureau('pause', id);
    assert.equal((await running.ended).status, 3);
    held.open();
    const done = await json('resume', id);
    assert.deepEqual([done.status, done.steers[0].step !== null], ['confirmed', true]);
  });

  it('cancels a ticket in mid-stream from another process', async () => {
    const held = gate();
    endpoint.script = { reviser: held.wait };
    const { start, json } = openTerminal(FILES, endpoint.url);
    const running = start(...REVISE);
    await held.reached;
    assert.equal((await json('cancel', (await json('list'))[0].id)).outcome, 'cancelled');
    assert.equal((await running.ended).status, 3);
  });

  it('exits with 1 for findings, 2 for a wrong call or set-up, and 3 when blocked', async () => {
    const { bureau } = openTerminal(FILES, endpoint.url);
    assert.equal(
      (await bureau('run', 'Proofread', '--team', 'proofread', '--file', 'doc.md')).status,
      1,
    );
    for (const args of [
      ['run'],
      ['run', ' '],
      ['show', '../x'],
      ['run', 'x', '--team', 'none'],
      ['run', 'x', '--team', 'revise'],
      ['run', 'x', '--file', 'gone.md'],
    ]) {
      const { status, stderr } = await bureau(...args);
      assert.deepEqual([status, /^(bureau|error): .+\n$/.test(stderr)], [2, true], stderr);
    }
    assert.match(JSON.parse((await bureau('run', '--json')).stdout).error, /objective/);
    assert.equal((await openTerminal(FILES, undefined).bureau(...REVISE)).status, 2);
    endpoint.script = { reviser: () => Promise.reject(new HttpFault(401)) };
    const { status, stdout } = await bureau(...REVISE);
    assert.deepEqual([status, /key/.test(stdout)], [3, true]);
  });

  it('sums up its tickets, and exports one without secrets or home paths', async () => {
    const token = `ghp_${'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'}`;
    const { bureau, json } = openTerminal(
      { 'doc.md': `Put teh ${token} in /home/someone/keys untill noon.\n` },
      endpoint.url,
    );
    const { id } = await json(...REVISE);
    await bureau('accept', id, '--hunk', '1');
    await bureau('reject', id);
    const { all, roles, models } = await json('stats');
    assert.deepEqual(
      [all.completed, all.firstPass, all.accepted, roles.length, models[0].usage.calls],
      [1, 1, 0.5, 3, 2],
    );
    const { stdout } = await bureau('export', id);
    assert.doesNotMatch(stdout, /ghp_|someone/);
    assert.equal(JSON.parse(stdout).steps[0].exchanges[0].system, endpoint.calls[0].system);
  });

  it('prints a model’s control characters as harmless text', async () => {
    endpoint.script = {
      reviser: () => edits([1, 'mail', '\u001b[2Jpost']),
      editor: () => finding('should', 1, '', '\u001b]0;x\u0007'),
    };
    const { bureau, json } = openTerminal(FILES, endpoint.url);
    const { id } = await json(...REVISE);
    for (const command of ['show', 'diff'])
      assert.doesNotMatch((await bureau(command, id)).stdout, /(?!\n)\p{Cc}/u);
  });
});
