// The files in which a workspace tells writers and editors how it wants things written.
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { BureauError } from '../core/errors';
import { BANNED_PATH, STYLE_PATH } from '../runtime/memory';
import { resolveIn } from '../sources/access';
import { createFile } from './buffers';
import type { Commands } from './bureau';
import { uriOf } from './paths';

async function edit(path: string, hint: string): Promise<void> {
  const folders = vscode.workspace.workspaceFolders;
  if (!folders) throw new BureauError('usage', t`Open a folder first.`, { type: 'open-folder' });
  const folder = folders.length > 1 ? await vscode.window.showWorkspaceFolderPick() : folders[0];
  if (!folder) return;
  // A `.bureau` that came with a clone may be a link to somewhere else.
  resolveIn(folder.uri.fsPath, path);
  const uri = uriOf(folder.uri.fsPath, path);
  await createFile(uri, { ignoreIfExists: true, contents: Buffer.from(`<!-- ${hint} -->\n\n`) });
  await vscode.window.showTextDocument(uri, { preview: false });
  await vscode.commands.executeCommand('cursorBottom');
}

export const guideCommands: Commands = {
  editStyleGuide: () => edit(STYLE_PATH, t`Writers and editors follow what you write here.`),
  editBannedTerms: () =>
    edit(
      BANNED_PATH,
      t`List a term on each line. To name what should be written instead: utilise => use`,
    ),
};
