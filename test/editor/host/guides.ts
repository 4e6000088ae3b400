import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { until } from '../harness/until';
import { fileAt, onDisk, run } from './writer';

describe('the list of banned terms', () => {
  it('is made with a hint, and after that only opened', async () => {
    const uri = fileAt('.bureau/memory/banned.md');
    async function open() {
      const opened = run('bureau.editBannedTerms');
      await until('the file', async () => {
        await run('workbench.action.acceptSelectedQuickOpenItem');
        return vscode.window.activeTextEditor?.document.uri.fsPath === uri.fsPath;
      });
      await opened;
      await run('workbench.action.closeActiveEditor');
    }
    await open();
    assert.match(onDisk(uri), /^<!-- List a term/);
    writeFileSync(uri.fsPath, 'simply\n');
    await open();
    assert.equal(onDisk(uri), 'simply\n');
    rmSync(uri.fsPath);
  });
});
