import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { messageOf } from '../../core/errors';
import type { Catalog } from '../../runtime/catalog';
import { findDocument } from '../documents';
import { pathOf, uriOf } from '../paths';
import { plain } from '../plain';
import type { Runtimes } from '../runtimes';
import { coalesce, inTurn } from '../timing';

const DEFINITIONS = '**/.bureau/{teams,roles}/*';
/** The first name that a message quotes, in any language. */
const QUOTED = /["“]([^"”]+)["”]/;

/** Shows the mistakes in team and role files, as they are typed. */
export function showProblems(runtimes: Runtimes): vscode.Disposable {
  const diagnostics = vscode.languages.createDiagnosticCollection('bureau-teams');
  let typedIn: vscode.Uri | undefined;

  /** A file that stops the whole catalog is most likely the one being typed in. */
  function blame(root: string, error: unknown): Catalog['problems'] {
    const path = typedIn && pathOf(root, typedIn);
    if (!path) throw error;
    return [{ path, line: 1, message: messageOf(error) }];
  }

  async function redraw(): Promise<void> {
    const entries: [vscode.Uri, vscode.Diagnostic[]][] = [];
    for (const { root, runtime } of runtimes.all()) {
      const problems = await runtime.catalog().then(ownProblems, (error) => blame(root, error));
      for (const { path, line, message } of problems) {
        const uri = uriOf(root, path);
        const diagnostic = new vscode.Diagnostic(rangeOf(uri, line, message), plain(message));
        entries.push([uri, [Object.assign(diagnostic, { source: 'Bureau' })]]);
      }
    }
    diagnostics.clear();
    diagnostics.set(entries);
  }

  const { workspace } = vscode;
  const inOrder = inTurn();
  const soon = coalesce(300, () => inOrder(redraw));
  const notice = (document: vscode.TextDocument): void => {
    if (!vscode.languages.match({ scheme: 'file', pattern: DEFINITIONS }, document)) return;
    typedIn = document.uri;
    soon();
  };
  const files = workspace.createFileSystemWatcher(DEFINITIONS);
  soon();
  return vscode.Disposable.from(
    diagnostics,
    soon,
    files,
    files.onDidCreate(soon),
    files.onDidChange(soon),
    files.onDidDelete(soon),
    workspace.onDidOpenTextDocument(notice),
    workspace.onDidCloseTextDocument(notice),
    workspace.onDidChangeTextDocument(({ document }) => notice(document)),
    runtimes.onDidChange((ticket) => !ticket && soon()),
  );
}

/** Each mistake once, in a file that the user can edit. */
function ownProblems({ problems }: Catalog): Catalog['problems'] {
  const own = problems.flatMap((problem) => {
    if (problem.path.startsWith('.bureau/')) return problem;
    // A built-in file is at fault only because the user has replaced a role that it names.
    const role = QUOTED.exec(problem.message)?.[1];
    const message = t`This breaks the built-in ${problem.path}. ${problem.message}`;
    return role ? { ...problem, path: `.bureau/roles/${role}.md`, line: 1, message } : [];
  });
  const keyed = own.map((each) => [[each.path, each.line, each.message].join(), each] as const);
  return [...new Map(keyed).values()];
}

/** The word that the message quotes, if it is on the line, and otherwise the line. */
function rangeOf(uri: vscode.Uri, line: number, message: string): vscode.Range {
  const document = findDocument(uri);
  if (!document) return new vscode.Range(line - 1, 0, line - 1, 200);
  const row = document.lineAt(Math.min(line, document.lineCount) - 1);
  const word = QUOTED.exec(message)?.[1] ?? '';
  const isAlone = word !== '' && row.text.split(word).length === 2;
  const words = isAlone ? word : row.text.trim();
  const start = row.text.indexOf(words);
  return new vscode.Range(row.lineNumber, start, row.lineNumber, start + words.length);
}
