import assert from 'node:assert/strict';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { contentsOf } from '../support/desk';
import { startEndpoint } from '../support/endpoint';
import { CLI, openTerminal } from '../support/terminal';

describe('bureau mcp', () => {
  it('lets another agent start, watch, steer, search and check, but not accept', async () => {
    const endpoint = await startEndpoint();
    const { root, env } = openTerminal({ 'doc.md': 'It is teh end.\n' }, endpoint.url);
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
        'watch_ticket',
        'steer_ticket',
        'search',
        'check_evidence',
      ]);
      const { id } = await call('start_ticket', {
        objective: 'Fix it',
        team: 'revise',
        files: ['doc.md'],
      });
      await call('steer_ticket', { id, text: 'Gently' });
      const { status, hunks, steers } = await call('watch_ticket', { id });
      assert.deepEqual([status, hunks[0].text, steers[0].text], ['confirmed', 'the', 'Gently']);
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
