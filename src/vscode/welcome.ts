// The commands behind the walkthrough.
import { existsSync } from 'node:fs';
import { cp, readdir, readFile } from 'node:fs/promises';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Commands } from './bureau';

const { executeCommand } = vscode.commands;

export function welcomeCommands(context: vscode.ExtensionContext): Commands {
  const read = (path: string): Promise<string> => readFile(context.asAbsolutePath(path), 'utf8');

  return {
    async getStarted() {
      const walkthrough = `${context.extension.id}#start`;
      // VS Code reads extensions' walkthroughs only once something has used one, and until then
      // opens its own instead. Asking for a step that is not there fails, but has it read them.
      await executeCommand('welcome.markStepIncomplete', `${walkthrough}#none`).then(
        null,
        () => {},
      );
      await executeCommand('workbench.action.openWalkthrough', walkthrough);
    },

    /** An untitled page needs no folder, and leaves nothing behind. */
    async reviseSample() {
      const isChinese = vscode.env.language === 'zh-cn';
      const content = await read(`media/walkthrough/page${isChinese ? '.zh-cn' : ''}.md`);
      const page = await vscode.workspace.openTextDocument({ language: 'markdown' });
      // A page that had its text from the start would also open over the walkthrough.
      const editor = await vscode.window.showTextDocument(page, vscode.ViewColumn.Beside);
      await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), content));
      return executeCommand('bureau.revise', {
        objective: t`Fix spelling, grammar and punctuation`,
      });
    },

    /** The copy is made once, so that what the user wrote there is still there next time. */
    async openSample() {
      const copy = vscode.Uri.joinPath(context.globalStorageUri, 'harbour-bikes').fsPath;
      if (!existsSync(copy)) {
        await cp(context.asAbsolutePath('media/sample'), copy, { recursive: true });
      }
      await executeCommand('vscode.openFolder', vscode.Uri.file(copy), { forceNewWindow: true });
    },

    async openManual() {
      const names = await readdir(context.asAbsolutePath('docs'));
      const pages = names
        .filter((name) => name.endsWith('.md'))
        .map(async (name) => ({
          label: /^# (.*)/.exec(await read(`docs/${name}`))![1]!,
          uri: vscode.Uri.file(context.asAbsolutePath(`docs/${name}`)),
        }));
      const page = await vscode.window.showQuickPick(Promise.all(pages), { title: t`Manual` });
      if (page) await executeCommand('markdown.showPreview', page.uri);
    },
  };
}
