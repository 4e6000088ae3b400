import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { BureauError } from '../../core/errors';
import type { FilePreview, PlacedHunk } from '../../core/landing';
import { normalize } from '../../text/span';
import { tracker } from '../../text/track';
import { findDocument, rangeFinder, textOf } from '../documents';
import { PROPOSAL_SCHEME } from '../names';
import { isSame, uriOf } from '../paths';
import type { Runtimes } from '../runtimes';
import { coalesce, inTurn } from '../timing';
import { addressOf, BLANK, proposedUri, type Address } from './address';
import { editorOf } from './cursor';
import { RightSide, type Stored } from './side';

/** The key in `workspaceState` for the sides whose typing has not joined their proposal yet. */
const HELD = 'heldTyping';

export interface ShownHunk extends PlacedHunk {
  range: vscode.Range;
}

function refuse(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}

/** The right sides of the diffs, as editable files that follow the ticket and the real file. */
export class ProposalFiles implements vscode.FileSystemProvider {
  private readonly sides = new Map<string, RightSide>();
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  private readonly refreshed = new vscode.EventEmitter<void>();
  private readonly refreshing = inTurn();
  private readonly listeners: vscode.Disposable;

  readonly onDidChangeFile = this.changed.event;
  readonly onDidRefresh = this.refreshed.event;
  readonly createDirectory = refuse;
  readonly delete = refuse;
  readonly rename = refuse;

  constructor(
    private readonly runtimes: Runtimes,
    private readonly state: vscode.Memento,
  ) {
    const { workspace } = vscode;
    const soon = coalesce(150, () => this.refresh());
    this.listeners = vscode.Disposable.from(
      this.changed,
      this.refreshed,
      soon,
      workspace.registerFileSystemProvider(PROPOSAL_SCHEME, this, { isCaseSensitive: true }),
      runtimes.onDidChange(soon),
      workspace.onDidChangeTextDocument(({ document }) => {
        this.sides.get(document.uri.toString())?.noticeText(document);
        if (this.concerns(document.uri)) soon();
      }),
      workspace.onDidOpenTextDocument(({ uri }) => {
        if (this.sides.get(uri.toString())?.stored.awaitsTyping) soon();
      }),
      workspace.onDidCreateFiles(soon),
      workspace.onDidDeleteFiles(soon),
      vscode.window.onDidChangeWindowState(({ focused }) => focused && soon()),
      workspace.onDidCloseTextDocument(({ uri }) => {
        if (!this.sides.get(uri.toString())?.holdsTyping) this.sides.delete(uri.toString());
      }),
    );
    for (const held of state.get<Stored[]>(HELD, [])) if (runtimes.find(held.id)) this.add(held);
    soon();
  }

  /** The files that still have hunks to decide. */
  async previews(id: string): Promise<FilePreview[]> {
    return (await this.allPreviews(id)).filter(({ hunks }) => hunks.length > 0);
  }

  /** The pending hunks, where they lie in a right side as it is now, typing included. */
  async hunksIn(document: vscode.TextDocument): Promise<ShownHunk[]> {
    const side = await this.serve(document.uri);
    if (!side) return [];
    const text = textOf(document);
    const [track, rangeOf] = [tracker(side.shown.proposed, text), rangeFinder(text)];
    return side.shown.hunks.map((hunk) => ({ ...hunk, range: rangeOf(track(hunk.proposed)) }));
  }

  /** Refuses if a diff that is on screen has yet to show something that would be accepted. */
  async requireSeen(id: string): Promise<void> {
    const unseen = (await this.previews(id)).find((preview) => {
      const uri = proposedUri(this.runtimes, { id, path: preview.path });
      return editorOf(uri) && this.sides.get(uri.toString())?.lacks(preview);
    });
    if (!unseen) return;
    await this.refresh();
    const message = t`The proposal for ${unseen.path} has just changed. Read it, then decide again.`;
    throw new BureauError('conflict', message);
  }

  /** Takes what the user typed on the right sides into the proposal. */
  async takeEdits(id: string): Promise<void> {
    const typedIn = this.sidesOf(id).filter(
      ({ uri, holdsTyping }) => holdsTyping || findDocument(uri)?.isDirty,
    );
    if (typedIn.length === 0) return;
    await this.refresh();
    for (const side of typedIn) await side.takeTyping();
    await this.refresh();
  }

  /** Resolves once the right sides show their proposals as they are now. */
  refresh(): Promise<void> {
    return this.refreshing(async () => {
      for (const id of new Set([...this.sides.values()].map(({ stored }) => stored.id))) {
        const previews = await this.allPreviews(id);
        const follow = (side: RightSide): Promise<void> =>
          side.follow(this.previewIn(previews, side.stored));
        await Promise.all(this.sidesOf(id).map(follow));
      }
      await this.keepHeld();
      this.refreshed.fire();
    });
  }

  async stat(uri: vscode.Uri): Promise<vscode.FileStat> {
    const side = await this.serve(uri);
    // VS Code refuses to save over a newer file only if its size has changed too. Here a save
    // overwrites nothing, since only what the user typed is taken from it.
    const file = { type: vscode.FileType.File, ctime: 0, mtime: 0, size: 0 };
    if (side) return { ...file, mtime: side.mtime };
    const stat = uri.query === BLANK ? file : await vscode.workspace.fs.stat(this.realUri(uri));
    return { ...stat, permissions: vscode.FilePermission.Readonly };
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    const side = await this.serve(uri);
    if (side) return vscode.workspace.encode(side.stored.text, { uri });
    return uri.query === BLANK ? new Uint8Array() : vscode.workspace.fs.readFile(this.realUri(uri));
  }

  async writeFile(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    const side = (await this.serve(uri)) ?? refuse(uri);
    await side.write(normalize(await vscode.workspace.decode(content, { uri })));
    await this.keepHeld();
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

  private async allPreviews(id: string): Promise<FilePreview[]> {
    return (await this.runtimes.find(id)?.runtime.preview(id)) ?? [];
  }

  private sidesOf(id: string): RightSide[] {
    return [...this.sides.values()].filter(({ stored }) => stored.id === id);
  }

  private add(stored: Stored): RightSide {
    const uri = proposedUri(this.runtimes, stored);
    const announce = (): void => this.changed.fire([{ type: vscode.FileChangeType.Changed, uri }]);
    const side = new RightSide(this.runtimes, uri, stored, announce);
    this.sides.set(uri.toString(), side);
    return side;
  }

  private async keepHeld(): Promise<void> {
    const held = [...this.sides.values()].flatMap((side) => side.held ?? []);
    if (JSON.stringify(held) !== JSON.stringify(this.state.get(HELD, []))) {
      await this.state.update(HELD, held);
    }
  }

  /** Undefined for a file that the ticket does not work on. */
  private async serve(asked: vscode.Uri): Promise<RightSide | undefined> {
    const address = addressOf(this.runtimes, asked);
    if (!address) return undefined;
    const key = proposedUri(this.runtimes, address).toString();
    if (this.sides.has(key)) return this.sides.get(key);

    const { id, path } = address;
    const proposal = this.runtimes.find(id)?.runtime.get(id).proposal;
    if (!proposal?.some((file) => file.path === path)) return undefined;
    const preview = this.previewIn(await this.allPreviews(id), address);
    return this.sides.get(key) ?? this.add({ id, path, preview, text: preview.proposed });
  }

  /** For a file that has left the proposal, both sides are the real file. */
  private previewIn(previews: FilePreview[], { id, path }: Address): FilePreview {
    const found = previews.find((preview) => preview.path === path);
    if (found) return found;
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
    return [...this.sides.values()].some((side) => {
      const root = this.runtimes.find(side.stored.id)?.root;
      return isSame(uri, side.uri) || (root && isSame(uri, uriOf(root, side.stored.path)));
    });
  }
}
