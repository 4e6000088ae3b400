import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { planText } from '../../core/plan';
import type { Ticket } from '../../core/ticket';
import type { Runtimes } from '../runtimes';
import { allTabs, columnFor } from '../tabs';
import { coalesce, inTurn } from '../timing';

const SCHEME = 'bureau-plan';

const uriOf = (id: string): vscode.Uri =>
  vscode.Uri.from({ scheme: SCHEME, authority: id, path: '/' + t`Research plan` + '.md' });

function awaitsPlan({ blocked }: Ticket): boolean {
  return blocked?.checkpoint === 'plan';
}

/** A ticket's research plan as a document. Saving it changes the plan, and writes no file. */
export class Plans implements vscode.FileSystemProvider {
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.changed.event;
  private readonly listeners: vscode.Disposable;
  private readonly saving = inTurn();

  constructor(private readonly runtimes: Runtimes) {
    const sweep = coalesce(100, () => this.closeSettled());
    this.listeners = vscode.Disposable.from(
      this.changed,
      sweep,
      runtimes.onDidChange(sweep),
      vscode.workspace.registerFileSystemProvider(SCHEME, this, { isCaseSensitive: true }),
      vscode.languages.registerCodeLensProvider({ scheme: SCHEME }, { provideCodeLenses }),
      // Someone who leaves for the panel's Continue button means the plan as they see it.
      vscode.window.onDidChangeActiveTextEditor(() => {
        for (const document of vscode.workspace.textDocuments) {
          if (document.uri.scheme === SCHEME) void this.save(document.uri.authority);
        }
      }),
    );
  }

  async open(id: string): Promise<void> {
    await vscode.window.showTextDocument(uriOf(id), { viewColumn: columnFor(), preview: false });
  }

  /** Resolves to whether the ticket has the plan as it is on screen. */
  save(id: string): Promise<boolean> {
    // A save that overlaps another reports failure.
    return this.saving(async () => {
      const document = vscode.workspace.textDocuments.find(
        ({ uri }) => uri.scheme === SCHEME && uri.authority === id,
      );
      return !document?.isDirty || document.save();
    });
  }

  readFile({ authority: id }: vscode.Uri): Uint8Array {
    if (!this.runtimes.find(id)) throw vscode.FileSystemError.FileNotFound();
    return Buffer.from(planText(this.runtimes.get(id).ticket));
  }

  async writeFile({ authority: id }: vscode.Uri, content: Uint8Array): Promise<void> {
    const text = Buffer.from(content).toString();
    await this.runtimes.get(id).runtime.act(id, { type: 'edit-plan', text });
  }

  stat(uri: vscode.Uri): vscode.FileStat {
    return { type: vscode.FileType.File, ctime: 0, mtime: 0, size: this.readFile(uri).length };
  }

  watch = (): vscode.Disposable => vscode.Disposable.from();
  readDirectory = (): [] => [];
  createDirectory = refuse;
  delete = refuse;
  rename = refuse;

  dispose(): void {
    this.listeners.dispose();
  }

  private async closeSettled(): Promise<void> {
    const isSettled = ({ input, isDirty }: vscode.Tab): boolean => {
      if (!(input instanceof vscode.TabInputText) || input.uri.scheme !== SCHEME) return false;
      const id = input.uri.authority;
      return !isDirty && !(this.runtimes.find(id) && awaitsPlan(this.runtimes.get(id).ticket));
    };
    const tabs = allTabs().filter(isSettled);
    if (tabs.length > 0) await vscode.window.tabGroups.close(tabs);
  }
}

function provideCodeLenses({ uri }: vscode.TextDocument): vscode.CodeLens[] {
  const commands = [
    {
      title: '$(play)\u00a0' + t`Research This Plan`,
      command: 'bureau.followPlan',
      arguments: [{ id: uri.authority }],
    },
    { title: t`A heading is a section, an item a branch`, command: '' },
  ];
  return commands.map((command) => new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), command));
}

function refuse(): never {
  throw vscode.FileSystemError.NoPermissions(t`A plan can only be edited.`);
}
