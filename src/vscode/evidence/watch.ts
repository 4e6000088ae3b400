import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { recordPathOf } from '../../core/claim';
import { messageOf } from '../../core/errors';
import { isOutside } from '../../core/evidence';
import { isRunning } from '../../core/ticket';
import type { CheckedClaim } from '../../runtime/evidence/check';
import { openWorkspace } from '../../sources/workspace';
import { isProse } from '../../text/blocks';
import { slice } from '../../text/span';
import { findDocument, rangeFinder, textOf } from '../documents';
import { showError } from '../notify';
import { pathOf, uriOf } from '../paths';
import type { Desk, Runtimes } from '../runtimes';
import { coalesce, inTurn } from '../timing';
import { diagnosticsOf } from './diagnostics';

const RECORDS = '.bureau/evidence';

/** A checked claim, and where the editor shows it. */
export interface PlacedClaim extends CheckedClaim {
  root: string;
  uri: vscode.Uri;
  range: vscode.Range;
}

/** Keeps the claims of open documents, and of any found at fault, checked against their sources. */
export class ClaimWatch {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection('bureau-evidence');
  /** By the document's URI. */
  private readonly claims = new Map<string, PlacedClaim[]>();
  /** What the web said when it was last asked, which an offline check must not wipe out. */
  private readonly fetched = new Map<string, CheckedClaim>();
  private readonly reported = new Set<string>();
  private readonly inTurn = inTurn();
  private readonly listeners: vscode.Disposable;

  constructor(private readonly runtimes: Runtimes) {
    const { workspace } = vscode;
    const soon = coalesce(400, () => this.recheck());
    const notice = (uri: vscode.Uri): void => void (this.concerns(uri) && soon());
    // Git and other tools change sources too, and save nothing in the editor.
    const files = workspace.createFileSystemWatcher('**');
    this.listeners = vscode.Disposable.from(
      this.diagnostics,
      soon,
      files,
      files.onDidCreate(notice),
      files.onDidChange(notice),
      files.onDidDelete(notice),
      workspace.onDidSaveTextDocument(({ uri }) => notice(uri)),
      workspace.onDidRenameFiles(soon),
      workspace.onDidOpenTextDocument(({ uri }) => uri.scheme === 'file' && soon()),
      workspace.onDidChangeTextDocument(({ document }) => this.has(document.uri) && soon()),
      runtimes.onDidChange((ticket) => (!ticket || !isRunning(ticket)) && soon()),
    );
    soon();
  }

  at(uri: vscode.Uri, range: vscode.Range): PlacedClaim[] {
    const claims = this.claims.get(uri.toString()) ?? [];
    return claims.filter((claim) => claim.range.intersection(range));
  }

  /** Checks the documents under these paths, or all of them, and shows the result. */
  check({ root, runtime }: Desk, paths: string[], web = false): Promise<PlacedClaim[]> {
    return this.inTurn(async () => {
      const checked = await runtime.check(paths, { web });
      const documents = new Map<string, CheckedClaim[]>();
      for (const path of this.knownIn(root)) {
        if (paths.length === 0 || paths.includes(path)) documents.set(path, []);
      }
      for (const claim of checked) {
        if (!documents.has(claim.document)) documents.set(claim.document, []);
        documents.get(claim.document)!.push(claim);
      }
      const placed: PlacedClaim[][] = [];
      for (const [path, claims] of documents) {
        placed.push(await this.place(root, path, claims, web));
        this.show(uriOf(root, path), placed.at(-1)!);
      }
      return placed.flat();
    });
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private has(uri: vscode.Uri): boolean {
    return this.claims.has(uri.toString());
  }

  private knownIn(root: string): string[] {
    const firsts = [...this.claims.values()].map(([first]) => first!);
    return firsts.filter((claim) => claim.root === root).map(({ document }) => document);
  }

  private concerns(uri: vscode.Uri): boolean {
    if (uri.path.includes(`/${RECORDS}`) || this.has(uri)) return true;
    return [...this.claims.values()].some((claims) => {
      const path = pathOf(claims[0]!.root, uri);
      return claims.some(({ sources }) =>
        sources.some(({ recorded, now }) => recorded.path === path || now?.path === path),
      );
    });
  }

  private async recheck(): Promise<void> {
    for (const [first] of this.claims.values()) {
      const { root, uri } = first!;
      const isWanted = findDocument(uri) !== undefined || this.diagnostics.has(uri);
      const isThere = existsSync(uri.fsPath) && existsSync(join(root, RECORDS));
      const isOurs = this.runtimes.all().some((desk) => desk.root === root);
      if (!isWanted || !isThere || !isOurs) this.show(uri, []);
    }
    for (const desk of this.runtimes.all()) {
      if (!existsSync(join(desk.root, RECORDS))) continue;
      const open = vscode.workspace.textDocuments
        .filter(({ uri }) => uri.scheme === 'file' && isProse(uri.path))
        .filter(({ uri }) => existsSync(uri.fsPath))
        .flatMap(({ uri }) => pathOf(desk.root, uri) ?? []);
      const paths = [...new Set([...open, ...this.knownIn(desk.root)])];
      if (paths.length > 0) await this.checkUnasked(desk, paths);
    }
  }

  /** A damaged record is reported once, and does not keep the other documents from their check. */
  private async checkUnasked(desk: Desk, paths: string[]): Promise<void> {
    try {
      await this.check(desk, paths);
    } catch (error) {
      if (paths.length > 1) {
        for (const path of paths) await this.checkUnasked(desk, [path]);
      } else if (existsSync(join(desk.root, recordPathOf(paths[0]!)))) {
        this.show(uriOf(desk.root, paths[0]!), []);
        if (!this.reported.has(messageOf(error))) void showError(error);
        this.reported.add(messageOf(error));
      }
    }
  }

  private async place(
    root: string,
    path: string,
    claims: CheckedClaim[],
    web: boolean,
  ): Promise<PlacedClaim[]> {
    if (claims.length === 0) return [];
    const uri = uriOf(root, path);
    const document = findDocument(uri);
    const text = document ? textOf(document) : ((await openWorkspace(root).read(path)) ?? '');
    const rangeOf = rangeFinder(text);
    return claims.map((claim) => {
      const { state, reason, sources } = this.withWeb(claim, slice(text, claim), web);
      return { ...claim, state, reason, sources, root, uri, range: rangeOf(claim) };
    });
  }

  private withWeb(claim: CheckedClaim, words: string, wasFetched: boolean): CheckedClaim {
    const local = claim.sources.filter(({ recorded }) => !isOutside(recorded.path));
    if (local.length === claim.sources.length) return claim;
    const key = JSON.stringify([words, claim.record, local]);
    if (wasFetched) this.fetched.set(key, claim);
    return this.fetched.get(key) ?? claim;
  }

  private show(uri: vscode.Uri, claims: PlacedClaim[]): void {
    if (claims.length > 0) this.claims.set(uri.toString(), claims);
    else this.claims.delete(uri.toString());
    const diagnostics = claims.flatMap(diagnosticsOf);
    // Setting them anew would redraw a hover that is being read.
    if (isDeepStrictEqual(diagnostics, [...(this.diagnostics.get(uri) ?? [])])) return;
    if (diagnostics.length > 0) this.diagnostics.set(uri, diagnostics);
    else this.diagnostics.delete(uri);
  }
}
