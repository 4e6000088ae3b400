import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { BureauError } from '../core/errors';
import type { Models } from '../core/ports';
import type { Ticket } from '../core/ticket';
import type { Runtime, Update } from '../runtime/api';
import { createRuntime } from '../runtime/runtime';
import { createBuffers } from './buffers';
import { textOf } from './documents';
import { showError } from './notify';
import { pathOf, uriOf } from './paths';
import { outsideChoice } from './research/outside';
import { createNavigate } from './review/navigate';

/** A root folder, and the runtime that works in it. */
export interface Desk {
  root: string;
  runtime: Runtime;
}

/** The view lists every ticket that is open, and this many of the latest in each root. */
const RECENT = 100;

/** The key in `workspaceState` for the roots that are not workspace folders. */
const LOOSE_ROOTS = 'looseRoots';

export function requireTrust(): void {
  if (vscode.workspace.isTrusted) return;
  const message = t`Bureau sends nothing and runs nothing in Restricted Mode. Trust this workspace.`;
  throw new BureauError('usage', message, { type: 'manage-trust' });
}

/** One runtime for each root of the window, and none while the workspace is not trusted. */
export class Runtimes {
  private readonly desks = new Map<string, Desk>();
  private readonly changed = new vscode.EventEmitter<Ticket | undefined>();
  private readonly waiting = new vscode.EventEmitter<Extract<Update, { type: 'waiting' }>>();
  private readonly listeners: vscode.Disposable;
  /** Fires with the ticket that changed, or with none when tickets came or went. */
  readonly onDidChange = this.changed.event;
  /** Fires with what holds a step up, such as indexing, and with no reason once nothing does. */
  readonly onDidWait = this.waiting.event;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly models: Models,
  ) {
    const { workspace } = vscode;
    this.listeners = vscode.Disposable.from(
      this.changed,
      this.waiting,
      workspace.onDidGrantWorkspaceTrust(() => this.followRoots()),
      workspace.onDidChangeWorkspaceFolders(() => this.followRoots()),
      workspace.onDidChangeTextDocument((event) => this.noticeUndo(event)),
      workspace.onDidRenameFiles((event) => this.noticeRenames(event)),
    );
    this.followRoots();
  }

  all(): Desk[] {
    return [...this.desks.values()];
  }

  /** Newest first. */
  tickets(): Ticket[] {
    const tickets = this.all().flatMap(({ runtime }) => runtime.list(RECENT));
    return tickets.sort((a, b) => b.createdAt - a.createdAt);
  }

  find(id: string): Desk | undefined {
    return this.all().find(({ runtime }) => {
      try {
        return runtime.get(id).id === id;
      } catch {
        return false;
      }
    });
  }

  /** A ticket, where it is worked on, and the way to its files. */
  get(id: string): Desk & { ticket: Ticket; uriOf: (path: string) => vscode.Uri } {
    const desk = this.find(id);
    if (!desk) {
      throw new BureauError('usage', t`That ticket is no longer in this workspace.`, {
        type: 'show-tickets',
      });
    }
    return { ...desk, ticket: desk.runtime.get(id), uriOf: (path) => uriOf(desk.root, path) };
  }

  /** The desk for a document: its workspace folder or, outside the workspace, its own folder. */
  deskFor(uri: vscode.Uri | undefined): Desk {
    const isFile = uri?.scheme === 'file';
    const { workspace } = vscode;
    const folder = isFile ? workspace.getWorkspaceFolder(uri) : workspace.workspaceFolders?.[0];
    if (folder) return this.open(folder.uri.fsPath);

    // With neither a folder nor a file, an empty folder stands in, so that nothing is searched.
    if (!isFile) mkdirSync(this.empty(), { recursive: true });
    return this.deskAt(isFile ? dirname(uri.fsPath) : this.empty());
  }

  /** The desk for a folder that need not be a root of the workspace, such as a repository in one. */
  deskAt(root: string): Desk {
    if (!this.desks.has(root)) {
      void this.context.workspaceState.update(LOOSE_ROOTS, [...new Set([...this.loose(), root])]);
    }
    return this.open(root);
  }

  dispose(): void {
    this.listeners.dispose();
    for (const { runtime } of this.desks.values()) runtime.dispose();
  }

  private empty(): string {
    return vscode.Uri.joinPath(this.context.globalStorageUri, 'empty').fsPath;
  }

  private loose(): string[] {
    return this.context.workspaceState.get<string[]>(LOOSE_ROOTS, []).filter(existsSync);
  }

  private open(root: string): Desk {
    const known = this.desks.get(root);
    if (known) return known;
    const media = this.context.asAbsolutePath('media');
    const runtime = createRuntime({
      root,
      media,
      models: this.models,
      buffers: createBuffers(root),
      navigate: createNavigate(root),
      outside: () => outsideChoice(this.context.secrets),
      maySearch: () =>
        root === this.empty() || !!vscode.workspace.getWorkspaceFolder(vscode.Uri.file(root)),
    });
    runtime.subscribe((update) => {
      if (update.type === 'ticket') this.changed.fire(update.ticket);
      if (update.type === 'waiting') this.waiting.fire(update);
      if (update.type === 'removed') this.changed.fire(undefined);
    });
    const desk = { root, runtime };
    this.desks.set(root, desk);
    return desk;
  }

  private followRoots(): void {
    if (!vscode.workspace.isTrusted) return;
    const folders = vscode.workspace.workspaceFolders ?? [];
    const roots = [...folders.map(({ uri }) => uri.fsPath), ...this.loose()];
    for (const { root, runtime } of this.desks.values()) {
      if (roots.includes(root)) continue;
      runtime.dispose();
      this.desks.delete(root);
    }
    for (const root of roots) {
      try {
        this.open(root);
      } catch (error) {
        void showError(error);
      }
    }
    this.changed.fire(undefined);
  }

  private noticeUndo({ document, reason }: vscode.TextDocumentChangeEvent): void {
    if (reason === undefined) return;
    for (const { root, runtime } of this.desks.values()) {
      const path = pathOf(root, document.uri);
      if (path) runtime.noticeUndo(path, textOf(document)).catch(showError);
    }
  }

  private noticeRenames({ files }: vscode.FileRenameEvent): void {
    for (const { root, runtime } of this.desks.values()) {
      for (const { oldUri, newUri } of files) {
        const [from, to] = [pathOf(root, oldUri), pathOf(root, newUri)];
        if (from && to) runtime.noticeRename(from, to).catch(showError);
      }
    }
  }
}
