import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Navigate } from '../../core/ports';
import { pathOf, uriOf } from '../paths';

type Place = Awaited<ReturnType<Navigate>>[number];

/** A language server may be starting, or stuck. After this long the review searches instead. */
const PATIENCE_MS = 1500;

const PROVIDERS = {
  definition: 'vscode.executeDefinitionProvider',
  use: 'vscode.executeReferenceProvider',
};

/** Finds definitions and callers with whatever language extensions the user has. */
export function createNavigate(root: string): Navigate {
  async function ask(kind: keyof typeof PROVIDERS, at: vscode.Location): Promise<Place[]> {
    const found = await vscode.commands.executeCommand<
      (vscode.Location | vscode.LocationLink)[] | undefined
    >(PROVIDERS[kind], at.uri, at.range.start);
    return (found ?? []).flatMap((each) => {
      const [uri, range] =
        'uri' in each
          ? [each.uri, each.range]
          : [each.targetUri, each.targetSelectionRange ?? each.targetRange];
      const path = pathOf(root, uri);
      const isOwn = path && !path.split('/').includes('node_modules');
      return isOwn ? { kind, path, line: range.start.line + 1 } : [];
    });
  }

  const find: Navigate = async ({ name, at }) => {
    const document = await vscode.workspace.openTextDocument(uriOf(root, at.path));
    const words = [...document.lineAt(at.line - 1).text.matchAll(/[\p{L}\p{N}_$]+/gu)];
    const column = words.find(([word]) => word === name)?.index;
    if (column === undefined) return [];
    const mention = new vscode.Location(document.uri, new vscode.Position(at.line - 1, column));
    const [definitions, uses] = await Promise.all([
      ask('definition', mention),
      ask('use', mention),
    ]);

    const isNews = (use: Place): boolean =>
      ![at, ...definitions].some(({ path, line }) => path === use.path && line === use.line);
    const isElsewhere = ({ path }: Place): boolean => path !== at.path;
    // Only the first few are read, and the reviewer already has the file that it asks from.
    const callers = uses.filter(isNews).sort((a, b) => +isElsewhere(b) - +isElsewhere(a));
    const places = [...definitions, ...callers];
    // A server that has not loaded the project knows this file alone, and a search does better.
    return places.some(isElsewhere) ? places : [];
  };

  return (wanted) => Promise.race([find(wanted).catch(() => []), sleep(PATIENCE_MS, [])]);
}
