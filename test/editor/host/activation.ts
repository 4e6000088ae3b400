import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import * as vscode from 'vscode';

describe('activation', () => {
  it('does not happen at start-up, and then loads nothing more and writes no state', async function () {
    const extension = vscode.extensions.getExtension('bureau.bureau')!;
    assert.equal(extension.isActive, false);
    const start = performance.now();
    await extension.activate();
    this.test!.title += ` (${Math.round(performance.now() - start)} ms)`;
    const loaded = Object.keys(require.cache).filter((path) =>
      /dist[\\/](lib[\\/]|bureau)/.test(path),
    );
    assert.deepEqual([loaded, existsSync(process.env.BUREAU_STATE_DIR!)], [[], false]);
  });
});
