import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { startEndpoint } from '../support/endpoint';
import { launchEditor } from './harness/editor';
import { PACKAGE } from './harness/profile';

describe('an untrusted workspace', () => {
  it('has nothing sent and nothing run', async () => {
    const endpoint = await startEndpoint();
    const editor = await launchEditor({
      vsix: PACKAGE,
      untrusted: true,
      files: { 'notes.md': 'Read teh notes.\n' },
      settings: { 'bureau.model': 'scripted', 'bureau.modelEndpoint': endpoint.url },
    });
    try {
      await editor.open('notes.md');
      await editor.command('Bureau: Proofread');
      await editor.page.locator('.notification-toast', { hasText: 'Restricted Mode' }).waitFor();
      assert.deepEqual([endpoint.calls, existsSync(editor.stateDir)], [[], false]);
    } finally {
      await editor.close();
      await endpoint.close();
    }
  });
});
