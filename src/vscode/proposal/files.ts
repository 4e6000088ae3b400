import * as vscode from 'vscode';
import type { FilePreview, PlacedHunk } from '../../core/landing';
import { normalize } from '../../text/span';
import { tracker } from '../../text/track';
import { findDocument, rangeFinder, textOf } from '../documents';
import { PROPOSAL_SCHEME } from '../names';
import { isSame, uriOf } from '../paths';
import type { Runtimes } from '../runtimes';
import { coalesce, inTurn } from '../timing';
import { addressOf, BLANK, proposedUri, type Address } from './address';

/** What VS Code was last given for a right side. The user's edits are measured against it. */
interface Served extends Address {
  uri: vscode.Uri;
  preview: FilePreview;
  mtime: number;
}

export interface ShownHunk extends PlacedHunk {
  range: vscode.Range;
}

function refuse(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}

/** The right sides of the diffs, as editable files that follow the ticket and the real file. */
export class ProposalFiles implements vscode.FileSystemProvider {
  private readonly served = new Map<string, Served>();
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  private readonly refreshed = new vscode.EventEmitter<void>();
  private readonly refreshing = inTurn();
  /** Right sides whose text is already in the proposal, and that are saved only to be clean. */
  private readonly taken = new Set<string>();
  private readonly listeners: vscode.Disposable;

  readonly onDidChangeFile = this.changed.event;
  readonly onDidRefresh = this.refreshed.event;
  readonly createDirectory = refuse;
  readonly delete = refuse;
  readonly rename = refuse;

  constructor(private readonly runtimes: Runtimes) {
    const { workspace } = vscode;
    const soon = coalesce(150, () => this.refresh());
    this.listeners = vscode.Disposable.from(
      this.changed,
      this.refreshed,
      soon,
      workspace.registerFileSystemProvider(PROPOSAL_SCHEME, this, { isCaseSensitive: true }),
      runtimes.onDidChange(soon),
      workspace.onDidChangeTextDocument(({ document }) => this.concerns(document.uri) && soon()),
      workspace.onDidCreateFiles(soon),
      workspace.onDidDeleteFiles(soon),
      vscode.window.onDidChangeWindowState(({ focused }) => focused && soon()),
      workspace.onDidCloseTextDocument(({ uri }) => this.served.delete(uri.toString())),
    );
  }

  /** The files that still have hunks to decide. */
  async previews(id: string): Promise<FilePreview[]> {
    const previews = (await this.runtimes.find(id)?.runtime.preview(id)) ?? [];
    return previews.filter(({ hunks }) => hunks.length > 0);
  }

  /** The pending hunks, where they lie in a right side as it is now, typing included. */
  async hunksIn(document: vscode.TextDocument): Promise<ShownHunk[]> {
    const served = await this.serve(document.uri);
    if (!served) return [];
    const text = textOf(document);
    const [track, rangeOf] = [tracker(served.preview.proposed, text), rangeFinder(text)];
    return served.preview.hunks.map((hunk) => ({ ...hunk, range: rangeOf(track(hunk.proposed)) }));
  }

  /** Takes what the user typed on the right sides into the proposal. */
  async takeEdits(id: string): Promise<void> {
    for (const [key, served] of [...this.served]) {
      const document = findDocument(served.uri);
      if (served.id !== id || !document?.isDirty) continue;
      await this.runtimes.get(id).runtime.amend(id, served.preview, textOf(document));
      // Saving runs the user's formatter. Its work must not become part of the proposal.
      this.taken.add(key);
      await document.save();
      this.taken.delete(key);
      await this.refresh();
    }
  }

  refresh(): Promise<void> {
    return this.refreshing(async () => {
      for (const id of new Set([...this.served.values()].map(({ id }) => id))) {
        const previews = await this.previews(id);
        for (const served of [...this.served.values()].filter((each) => each.id === id)) {
          const preview = previews.find(({ path }) => path === served.path);
          this.update(served, preview ?? this.settled(served));
        }
      }
      this.refreshed.fire();
    });
  }

  async stat(uri: vscode.Uri): Promise<vscode.FileStat> {
    const served = await this.serve(uri);
    const file = { type: vscode.FileType.File, ctime: 0, mtime: 0, size: 0 };
    if (served) return { ...file, mtime: served.mtime, size: served.preview.proposed.length };
    const stat = uri.query === BLANK ? file : await vscode.workspace.fs.stat(this.realUri(uri));
    return { ...stat, permissions: vscode.FilePermission.Readonly };
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    const served = await this.serve(uri);
    if (served) return vscode.workspace.encode(served.preview.proposed, { uri });
    return uri.query === BLANK ? new Uint8Array() : vscode.workspace.fs.readFile(this.realUri(uri));
  }

  async writeFile(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    const served = (await this.serve(uri)) ?? refuse(uri);
    const text = normalize(await vscode.workspace.decode(content, { uri }));
    if (!this.taken.has(uri.toString()) && text !== served.preview.proposed) {
      await this.runtimes.get(served.id).runtime.amend(served.id, served.preview, text);
    }
    // The refresh that follows tells VS Code if the proposal differs from what it wrote.
    served.preview = { ...served.preview, proposed: text };
    served.mtime++;
  }

  readDirectory(): [] {
    return [];
  }

  watch(): vscode.Disposable {
    return vscode.Disposable.from();
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private update(served: Served, preview: FilePreview): void {
    const { uri } = served;
    const isSameText = preview.proposed === served.preview.proposed;
    if (!isSameText && findDocument(uri)?.isDirty) return;
    served.preview = preview;
    if (isSameText) return;
    served.mtime++;
    this.changed.fire([{ type: vscode.FileChangeType.Changed, uri }]);
  }

  /** Undefined for a file that the ticket does not work on. */
  private async serve(asked: vscode.Uri): Promise<Served | undefined> {
    const address = addressOf(this.runtimes, asked);
    if (!address) return undefined;
    const uri = proposedUri(this.runtimes, address);
    const key = uri.toString();
    if (this.served.has(key)) return this.served.get(key);

    const { id, path } = address;
    const proposal = this.runtimes.find(id)?.runtime.get(id).proposal;
    if (!proposal?.some((file) => file.path === path)) return undefined;
    const pending = (await this.previews(id)).find((file) => file.path === path);
    const preview = pending ?? this.settled(address);
    if (!this.served.has(key)) this.served.set(key, { id, path, uri, preview, mtime: Date.now() });
    return this.served.get(key);
  }

  /** With nothing left to decide, both sides are the real file. */
  private settled({ id, path }: Address): FilePreview {
    const root = this.runtimes.find(id)?.root;
    const document = root ? findDocument(uriOf(root, path)) : undefined;
    const current = document ? textOf(document) : '';
    return { path, exists: !!document, current, proposed: current, hunks: [] };
  }

  /** Other paths read through to the workspace, so that footnotes and images work in a proposal. */
  private realUri(uri: vscode.Uri): vscode.Uri {
    const address = addressOf(this.runtimes, uri);
    if (address) return this.runtimes.get(address.id).uriOf(address.path);
    throw vscode.FileSystemError.FileNotFound(uri);
  }

  private concerns(uri: vscode.Uri): boolean {
    return [...this.served.values()].some((served) => {
      const root = this.runtimes.find(served.id)?.root;
      return isSame(uri, served.uri) || (root && isSame(uri, uriOf(root, served.path)));
    });
  }
}
