import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { until } from '../harness/until';
import { create, endpoint, eventually, run, type } from './writer';

const LANGUAGE = { pattern: '**/*.rb' };

const lines = (uri: vscode.Uri) =>
  vscode.languages
    .getDiagnostics(uri)
    .filter(({ source }) => source === 'Bureau')
    .map(({ range }) => range.start.line);

async function promptFor(...uris: vscode.Uri[]): Promise<string> {
  await run('bureau.reviewChanges', {
    rootUri: vscode.workspace.getWorkspaceFolder(uris[0])!.uri,
    change: {
      kind: 'files',
      paths: uris.map((uri) => vscode.workspace.asRelativePath(uri, false)),
    },
  });
  return until('a reviewer', () => endpoint.calls[0]?.user);
}

describe('reviewing code', () => {
  let provider: vscode.Disposable | undefined;
  afterEach(() => provider?.dispose());

  it('shows reviewers the callers that a language extension knows', async () => {
    const caller = create('aliased.rb', 'puts another_name(3)\n');
    provider = vscode.languages.registerReferenceProvider(LANGUAGE, {
      provideReferences: () => [new vscode.Location(caller, new vscode.Position(0, 5))],
    });
    const uri = create('price.rb', 'def price_of(count)\n  count * 2\nend\n');
    assert.match(await promptFor(uri), /another_name\(3\)/);
  });

  it('goes on without a language extension that never answers', async () => {
    provider = vscode.languages.registerReferenceProvider(LANGUAGE, {
      provideReferences: () => new Promise(() => undefined),
    });
    const uri = create('stuck.rb', 'def weight_of(count)\n  count * 3\nend\n');
    assert.match(await promptFor(uri), /weight_of/);
  });

  it('reads unsaved text, and marks files that are not open', async () => {
    const [typed, closed] = [create('a.txt', 'one\n'), create('b.txt', 'one\ntwo BUG\n')];
    await vscode.window.showTextDocument(typed);
    await type(typed, 'one', 'one BUG');
    await promptFor(typed, closed);
    await eventually(() => [typed, closed].map(lines), [[0], [1]]);
    create('b.txt', 'zero\none\ntwo BUG\n');
    await eventually(() => lines(closed), [2]);
  });
});
