import { existsSync } from 'node:fs';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { BureauError } from '../core/errors';
import type { Buffers } from '../core/ports';
import { openWorkspace } from '../sources/workspace';
import { changesBetween } from '../text/changes';
import { hashOf } from '../text/hash';
import type { Splice } from '../text/span';
import { findDocument, openDocument, rangeFinder, textOf } from './documents';
import { notify } from './notify';
import { isSame, nameOf, pathOf, uriOf } from './paths';
import { activeTab, inFront, multiDiffTicket, showsText } from './tabs';

export function createBuffers(root: string): Buffers {
  return {
    read(path) {
      const document = findDocument(uriOf(root, path));
      return document?.isDirty || document?.isUntitled ? textOf(document) : undefined;
    },

    unsaved: () =>
      vscode.workspace.textDocuments
        .filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file')
        .flatMap(({ uri }) => pathOf(root, uri) ?? []),

    async apply(path, expected, splices) {
      const uri = uriOf(root, path);
      if (expected === '' && uri.scheme === 'file' && !existsSync(uri.fsPath)) {
        await createFile(uri, { ignoreIfExists: true });
      }
      const document = await openDocument(uri);
      const isExact = document.isUntitled || (await savesExactly(document, expected, splices));
      if (document.isDirty || document.isUntitled) return edit(document, expected, splices);
      // The disk is written as the terminal would write it, and VS Code reloads the document.
      if (!isExact) return openWorkspace(root).write(path, expected, splices);

      async function editAndSave(): Promise<void> {
        const wasSaved = !document.isDirty;
        await edit(document, expected, splices);
        if (wasSaved) await saveUntouched(document);
      }
      return isSavable(document) ? editAndSave() : inFront(document, editAndSave);
    },
  };
}

/** Undoes a file's last change, provided that it brings back the text with this hash. */
export async function undoTo(root: string, path: string, hash: string): Promise<void> {
  const run = vscode.commands.executeCommand;
  const document = await openDocument(uriOf(root, path));
  const text = textOf(document);
  const wasSaved = !document.isDirty && !document.isUntitled;
  const isExact = wasSaved && (await savesExactly(document, text, []));
  await inFront(document, async () => {
    const { version } = document;
    await run('undo');
    if (hashOf(textOf(document)) !== hash) {
      if (document.version !== version) await run('redo');
      const message = t`The last change to ${path} was not that accept. Use Undo in the file itself.`;
      throw new BureauError('conflict', message, { type: 'open-file', path });
    }
    if (isExact) return saveUntouched(document);
    if (!wasSaved) return;
    await openWorkspace(root).write(path, text, changesBetween(text, textOf(document)));
    await run('workbench.action.files.revert', document.uri);
  });
}

export async function createFile(
  uri: vscode.Uri,
  options: { ignoreIfExists?: boolean; contents?: Uint8Array },
): Promise<void> {
  const change = new vscode.WorkspaceEdit();
  change.createFile(uri, options);
  if (await vscode.workspace.applyEdit(change)) return;
  throw new BureauError('storage', t`${uri.fsPath} could not be created. Is its folder writable?`);
}

/**
 * Whether VS Code would write back every other byte as it was. It makes mixed line ends uniform,
 * turns what an encoding cannot hold into `?`, and may not have seen the file's last change yet.
 */
async function savesExactly(
  document: vscode.TextDocument,
  expected: string,
  splices: Splice[],
): Promise<boolean> {
  if (document.isDirty || textOf(document) !== expected) return false;
  const { workspace } = vscode;
  const { encoding, uri } = document;
  const added = splices.map(({ text }) => text).join('');
  const [stored, rewritten, kept] = await Promise.all([
    workspace.fs.readFile(uri),
    workspace.encode(document.getText(), { encoding }),
    workspace.encode(added, { encoding }).then((bytes) => workspace.decode(bytes, { encoding })),
  ]);
  return kept === added && (expected === '' || Buffer.compare(stored, rewritten) === 0);
}

/** Resolves to whether the edit was made, which it is only on the expected text. */
export async function tryEdit(
  document: vscode.TextDocument,
  expected: string,
  splices: Splice[],
): Promise<boolean> {
  const rangeOf = rangeFinder(expected);
  const change = new vscode.WorkspaceEdit();
  for (const splice of splices) change.replace(document.uri, rangeOf(splice), splice.text);
  // VS Code refuses the edit if a keystroke gets in between this check and it.
  return textOf(document) === expected && vscode.workspace.applyEdit(change);
}

async function edit(
  document: vscode.TextDocument,
  expected: string,
  splices: Splice[],
): Promise<void> {
  if (await tryEdit(document, expected, splices)) return;
  const name = nameOf(document.uri);
  throw new BureauError('conflict', t`${name} has just changed, or is read-only. Try again.`);
}

/** Whether saving the active tab saves this document and no other. A diff saves all its sides. */
function isSavable({ uri }: vscode.TextDocument): boolean {
  const tab = activeTab();
  if (multiDiffTicket(tab)) {
    return vscode.workspace.textDocuments.every((each) => !each.isDirty || isSame(each.uri, uri));
  }
  if (!(tab?.input instanceof vscode.TabInputTextDiff)) return showsText(tab, uri);
  return isSame(tab.input.original, uri) && !findDocument(tab.input.modified)?.isDirty;
}

/** `document.save()` would let formatters and whitespace trimmers loose on the other lines. */
async function saveUntouched(document: vscode.TextDocument): Promise<void> {
  async function save(): Promise<void> {
    if (!isSavable(document)) return;
    await vscode.commands.executeCommand('workbench.action.files.saveWithoutFormatting');
  }
  await save();
  if (document.isDirty) await inFront(document, save);
  if (!document.isDirty) return;
  void notify('Warning', t`${nameOf(document.uri)} is changed but not saved.`, {
    [t`Open File`]: ['vscode.open', document.uri],
  });
}
