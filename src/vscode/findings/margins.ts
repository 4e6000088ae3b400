import * as vscode from 'vscode';
import { sourceOf } from '../../core/evidence';
import type { Finding } from '../../core/finding';
import { locate } from '../../core/locate';
import { openFindings, type Ticket } from '../../core/ticket';
import { rangeFinder, textOf } from '../documents';
import { isSame } from '../paths';
import { plain } from '../plain';
import type { Runtimes } from '../runtimes';
import { reviewsOnly } from '../summary';
import { coalesce } from '../timing';

/** What commands take to name a finding. */
export interface FindingAddress {
  id: string;
  finding: number;
}

interface Note extends FindingAddress {
  thread: vscode.CommentThread;
  diagnostic: vscode.Diagnostic;
}

const LABELS = { must: 'Must fix', should: 'Should fix', optional: 'Optional' };

const SEVERITY = {
  must: vscode.DiagnosticSeverity.Error,
  should: vscode.DiagnosticSeverity.Warning,
  optional: vscode.DiagnosticSeverity.Hint,
};

/** Shows the findings of a proofreading as diagnostics and comment threads that follow the text. */
export class Margins {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection('bureau');
  private readonly comments = vscode.comments.createCommentController('bureau', 'Bureau');
  /** By the document's URI. */
  private readonly notes = new Map<string, Note[]>();
  private readonly stale = new Set<vscode.TextDocument>();
  private readonly listeners: vscode.Disposable;

  constructor(private readonly runtimes: Runtimes) {
    const { workspace } = vscode;
    this.comments.options = { prompt: 'Reply to the writer…', placeHolder: 'What should it say?' };
    const soon = coalesce(200, () => this.redraw());
    const invalidate = (...documents: vscode.TextDocument[]): void => {
      documents.forEach((document) => this.stale.add(document));
      soon();
    };
    this.listeners = vscode.Disposable.from(
      this.diagnostics,
      this.comments,
      soon,
      runtimes.onDidChange(() => invalidate(...workspace.textDocuments)),
      workspace.onDidOpenTextDocument(invalidate),
      workspace.onDidChangeTextDocument(({ document }) => invalidate(document)),
      workspace.onDidCloseTextDocument(({ uri }) => this.show(uri, [])),
      vscode.languages.registerCodeActionsProvider(
        [{ scheme: 'file' }, { scheme: 'untitled' }],
        { provideCodeActions: ({ uri }, range) => this.actionsAt(uri, range) },
        { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
      ),
    );
    invalidate(...workspace.textDocuments);
  }

  addressOf(thread: vscode.CommentThread): FindingAddress | undefined {
    return [...this.notes.values()].flat().find((note) => note.thread === thread);
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private redraw(): void {
    const tickets = this.runtimes.tickets().filter(reviewsOnly);
    for (const document of this.stale) {
      if (!document.isClosed) this.show(document.uri, this.notesFor(document, tickets));
    }
    this.stale.clear();
  }

  /** Only the newest proofreading of a document counts. */
  private notesFor(document: vscode.TextDocument, tickets: Ticket[]): Note[] {
    const { uri } = document;
    for (const ticket of tickets) {
      const { uriOf } = this.runtimes.get(ticket.id);
      const file = ticket.proposal.find(({ path }) => isSame(uriOf(path), uri));
      if (!file) continue;
      const findings = openFindings(ticket).filter(({ path }) => path === file.path);
      if (findings.length === 0) return [];
      const text = textOf(document);
      const [spans, rangeOf] = [locate(ticket, findings, text), rangeFinder(text)];
      return findings.flatMap((finding, index) => {
        // A finding goes once the words that it was about have changed.
        const span = finding.anchor ? spans[index] : { start: 0, end: 0 };
        return span ? this.noteOn(uri, rangeOf(span), ticket, finding) : [];
      });
    }
    return [];
  }

  private noteOn(uri: vscode.Uri, range: vscode.Range, ticket: Ticket, finding: Finding): Note {
    const address = { id: ticket.id, finding: finding.id };
    const diagnostic = new vscode.Diagnostic(range, finding.message, SEVERITY[finding.level]);
    Object.assign(diagnostic, { source: 'Bureau', code: finding.dimension });

    // A thread is kept and moved, so that a reply being typed in it is not lost.
    const known = this.notes
      .get(uri.toString())
      ?.find(({ id, finding }) => id === address.id && finding === address.finding);
    const thread =
      known?.thread ?? this.comments.createCommentThread(uri, range, [commentOn(ticket, finding)]);
    const label = finding.state === 'sent' ? 'With the writer' : LABELS[finding.level];
    if (thread.label !== label) thread.label = label;
    if (!thread.range?.isEqual(range)) thread.range = range;
    return { ...address, thread, diagnostic };
  }

  private show(uri: vscode.Uri, notes: Note[]): void {
    const key = uri.toString();
    if (notes.length === 0 && !this.notes.has(key)) return;
    const kept = new Set(notes.map(({ thread }) => thread));
    for (const { thread } of this.notes.get(key) ?? []) if (!kept.has(thread)) thread.dispose();
    if (notes.length > 0) this.notes.set(key, notes);
    else this.notes.delete(key);
    const diagnostics = notes.map(({ diagnostic }) => diagnostic);
    this.diagnostics.set(uri, diagnostics);
  }

  private actionsAt(uri: vscode.Uri, range: vscode.Range): vscode.CodeAction[] {
    const notes = this.notes.get(uri.toString()) ?? [];
    return notes
      .filter(({ diagnostic }) => diagnostic.range.intersection(range))
      .flatMap(({ id, finding, diagnostic }) =>
        Object.entries({ fixFinding: 'Fix', dismissFinding: 'Dismiss' }).map(([name, verb]) => ({
          title: `${verb}: ${plain(diagnostic.message, 70)}`,
          kind: vscode.CodeActionKind.QuickFix,
          diagnostics: [diagnostic],
          command: { title: verb, command: `bureau.${name}`, arguments: [{ id, finding }] },
        })),
      );
  }
}

/** A body that is a string, not a `MarkdownString`, is shown as plain text. */
function commentOn({ evidence }: Ticket, finding: Finding): vscode.Comment {
  const sources = evidence
    .filter(({ id }) => finding.evidence.includes(id))
    .map((source) => `“${source.quote}” (${sourceOf(source)})`);
  const fix = finding.fix === null ? [] : [`“${finding.anchor?.quote ?? ''}” → “${finding.fix}”`];
  return {
    author: { name: 'Bureau' },
    label: finding.dimension,
    mode: vscode.CommentMode.Preview,
    body: [finding.message, ...fix, ...sources].join('\n'),
  };
}
