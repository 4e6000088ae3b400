import assert from 'node:assert/strict';
import { HttpFault, startEndpoint, type Endpoint } from '../support/endpoint';
import { createRepository } from '../support/repository';
import { openTerminal } from '../support/terminal';

describe('bureau review', () => {
  let endpoint: Endpoint;
  beforeEach(async () => (endpoint = await startEndpoint()));
  afterEach(() => endpoint.close());

  it('prints text, JSON and SARIF, and sets the exit status by --fail-on', async () => {
    const repository = createRepository({ 'a.js': 'let a = 1;\n' });
    repository.write({ 'a.js': 'let a = 1;\nlet b = BUG;\n' });
    const { bureau } = openTerminal(repository.root, endpoint.url);
    const text = await bureau('review');
    assert.deepEqual(
      [text.status, /^a\.js:2: must: This is a bug\./m.test(text.stdout)],
      [1, true],
    );
    const json = await bureau('review', '--format', 'json', '--fail-on', 'never');
    assert.deepEqual([json.status, JSON.parse(json.stdout).findings[0].line], [0, 2]);
    const [result] = JSON.parse((await bureau('review', '--format', 'sarif')).stdout).runs[0]
      .results;
    assert.equal(result.locations[0].physicalLocation.region.startLine, 2);
    assert.deepEqual(
      [
        (await bureau('review', '--staged')).status,
        (await bureau('review', '--commit', 'HEAD')).status,
      ],
      [0, 0],
    );
    assert.equal((await bureau('review', '--base', 'nowhere')).status, 2);
  });

  it('says that there is nothing to review, and does not call that approved', async () => {
    const { bureau } = openTerminal(createRepository({ 'a.js': 'let a;\n' }).root, endpoint.url);
    const { status, stdout } = await bureau('review');
    assert.deepEqual(
      [status, stdout.trim()],
      [0, 'There is nothing to review: no file has changed.'],
    );
    assert.deepEqual(JSON.parse((await bureau('review', '--json')).stdout).findings, []);
    const [run] = JSON.parse((await bureau('review', '--format', 'sarif')).stdout).runs;
    assert.deepEqual(run.results, []);
    assert.match(
      run.invocations[0].toolExecutionNotifications[0].message.text,
      /nothing to review/,
    );
  });

  it('is blocked, and never clean, when every model call fails', async () => {
    endpoint.script = {
      reviewer: () => Promise.reject(new HttpFault(500, undefined, { 'retry-after-ms': '1' })),
    };
    const repository = createRepository();
    repository.write({ 'a.js': 'let a = 1;\n' });
    const { status, stdout } = await openTerminal(repository.root, endpoint.url).bureau(
      'review',
      '--json',
    );
    assert.deepEqual([status, JSON.parse(stdout).coverage[0].state], [3, 'skipped']);
  });
});
