import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { plain } from '../plain';
import type { Runtimes } from '../runtimes';
import { coalesce, inTurn } from '../timing';
import { place, type Placed } from './placing';
import { gravestFirst, standingFindings, type Standing } from './standing';
import { commentsOn, diagnosticOf, labelOf } from './wording';

/** What commands take to name a finding. */
export interface FindingAddress {
  id: string;
  finding: number;
}

interface Note extends FindingAddress {
  diagnostic: vscode.Diagnostic;
  thread?: vscode.CommentThread;
}

/** For each file. Every thread is a widget, and hundreds of them make typing lag. */
const MAX_THREADS = 50;

/** Shows the findings of reviews as diagnostics and comment threads that follow the text. */
export class Margins {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection('bureau');
  private readonly comments = vscode.comments.createCommentController('bureau', 'Bureau');
  /** These three go by the file's URI. `standing` is forgotten whenever a ticket changes. */
  private standing?: Map<string, Standing[]>;
  private readonly notes = new Map<string, Note[]>();
  private readonly stale = new Set<string>();
  private readonly inTurn = inTurn();
  private readonly listeners: vscode.Disposable;

  constructor(private readonly runtimes: Runtimes) {
    const { workspace } = vscode;
    this.comments.options = { prompt: t`Reply to the writer…`, placeHolder: t`What should it do?` };
    const soon = coalesce(200, () => this.redraw());
    const invalidate = (uri: vscode.Uri): void => {
      if (!this.standing?.has(uri.toString())) return;
      this.stale.add(uri.toString());
      soon();
    };
    const disk = workspace.createFileSystemWatcher('**');
    this.listeners = vscode.Disposable.from(
      this.diagnostics,
      this.comments,
      soon,
      runtimes.onDidChange(() => {
        this.standing = undefined;
        soon();
      }),
      disk,
      ...[disk.onDidChange, disk.onDidCreate, disk.onDidDelete].map((on) => on(invalidate)),
      workspace.onDidOpenTextDocument(({ uri }) => invalidate(uri)),
      workspace.onDidChangeTextDocument(({ document }) => invalidate(document.uri)),
      workspace.onDidCloseTextDocument(({ uri }) => invalidate(uri)),
      vscode.languages.registerCodeActionsProvider(
        [{ scheme: 'file' }, { scheme: 'untitled' }],
        { provideCodeActions: ({ uri }, range) => this.actionsAt(uri, range) },
        { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
      ),
    );
    soon();
  }

  addressOf(thread: vscode.CommentThread): FindingAddress | undefined {
    return this.notes.get(thread.uri.toString())?.find((note) => note.thread === thread);
  }

  /** Opens a finding's thread, if it has one. */
  async unfold({ id, finding }: FindingAddress): Promise<void> {
    await this.redraw();
    const note = [...this.notes.values()]
      .flat()
      .find((each) => each.id === id && each.finding === finding);
    if (note?.thread) note.thread.collapsibleState = vscode.CommentThreadCollapsibleState.Expanded;
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private redraw(): Promise<void> {
    return this.inTurn(async () => {
      const isRenewed = !this.standing;
      const standing = (this.standing ??= standingFindings(this.runtimes));
      const keys = new Set(isRenewed ? [...this.notes.keys(), ...standing.keys()] : this.stale);
      this.stale.clear();
      for (const key of keys) {
        const placed = await Promise.all(
          (standing.get(key) ?? []).map((each) => place(this.runtimes, each)),
        );
        this.show(key, placed.flat());
      }
    });
  }

  private show(key: string, placed: Placed[]): void {
    const uri = vscode.Uri.parse(key);
    const before = (this.notes.get(key) ?? []).filter(({ thread }) => thread);
    const discussed = new Set(
      placed
        .filter(
          ({ ticket, finding }) =>
            finding.level !== 'optional' || (!ticket.change && finding.dimension !== 'fact'),
        )
        .sort((a, b) => gravestFirst(a.finding, b.finding))
        .slice(0, MAX_THREADS),
    );

    const notes = placed.map((each): Note => {
      const { ticket, finding, range } = each;
      const note = { id: ticket.id, finding: finding.id, diagnostic: diagnosticOf(finding, range) };
      if (!discussed.has(each)) return note;
      // A thread is kept and moved, so that a reply being typed in it is not lost.
      const known = before.find((old) => old.id === note.id && old.finding === note.finding);
      const thread = known?.thread ?? this.comments.createCommentThread(uri, range, []);
      if (!thread.range?.isEqual(range)) thread.range = range;
      if (thread.label !== labelOf(finding)) {
        thread.label = labelOf(finding);
        thread.comments = commentsOn(ticket, finding);
      }
      return { ...note, thread };
    });

    const kept = new Set(notes.map(({ thread }) => thread));
    for (const { thread } of before) if (!kept.has(thread)) thread?.dispose();
    if (notes.length > 0) this.notes.set(key, notes);
    else this.notes.delete(key);
    const diagnostics = notes.map(({ diagnostic }) => diagnostic);
    this.diagnostics.set(uri, diagnostics);
  }

  private actionsAt(uri: vscode.Uri, range: vscode.Range): vscode.CodeAction[] {
    const notes = this.notes.get(uri.toString()) ?? [];
    return notes
      .filter(({ diagnostic }) => diagnostic.range.intersection(range))
      .flatMap(({ id, finding, diagnostic }) => {
        const message = plain(diagnostic.message, 70);
        const titles = { fixFinding: t`Fix: ${message}`, dismissFinding: t`Dismiss: ${message}` };
        return Object.entries(titles).map(([name, title]) => ({
          title,
          kind: vscode.CodeActionKind.QuickFix,
          diagnostics: [diagnostic],
          command: { title, command: `bureau.${name}`, arguments: [{ id, finding }] },
        }));
      });
  }
}
