import assert from 'node:assert/strict';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { contentsOf } from '../support/desk';
import { startEndpoint } from '../support/endpoint';
import { createRepository } from '../support/repository';
import { CLI, openTerminal } from '../support/terminal';

describe('bureau mcp', () => {
  it('lets another agent start, review, watch, steer, search and check, but not accept', async () => {
    const endpoint = await startEndpoint();
    const repository = createRepository({ 'doc.md': 'It is teh end.\n' });
    repository.write({ 'a.js': 'BUG\n' });
    const { root, env } = openTerminal(repository.root, endpoint.url);
    const before = contentsOf(root);
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], cwd: root, env }),
    );
    const call = async (name: string, args: object) =>
      JSON.parse((await client.callTool({ name, arguments: args })).content[0].text);

    try {
      const names = (await client.listTools()).tools.map(({ name }) => name);
      assert.deepEqual(names, [
        'start_ticket',
        'review_changes',
        'watch_ticket',
        'steer_ticket',
        'search',
        'check_evidence',
      ]);
      const { id } = await call('start_ticket', {
        objective: 'Fix it',
        team: 'revise',
        files: [join(root, 'doc.md')],
      });
      await call('steer_ticket', { id, text: 'Gently' });
      const { status, hunks, steers } = await call('watch_ticket', { id });
      assert.deepEqual([status, hunks[0].text, steers[0].text], ['confirmed', 'the', 'Gently']);
      const { content } = await client.callTool({ name: 'watch_ticket', arguments: { id } });
      assert.match(content[1].text, /for the user to decide.*bureau accept/s);
      const review = await call('watch_ticket', { id: (await call('review_changes', {})).id });
      assert.equal(review.findings[0].path, 'a.js');
      assert.equal((await call('search', { query: 'end' }))[0].path, 'doc.md');
      assert.deepEqual(await call('check_evidence', {}), []);
      assert.equal(
        (await client.callTool({ name: 'watch_ticket', arguments: { id: 'none' } })).isError,
        true,
      );
      assert.deepEqual(contentsOf(root), before);
    } finally {
      await client.close();
      await endpoint.close();
    }
  });
});
