import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { BureauError } from '../../core/errors';
import type { Team } from '../../core/team';
import type { Catalog } from '../../runtime/catalog';
import { isSame, uriOf } from '../paths';
import { plain } from '../plain';
import { askText } from '../prompts';
import type { Desk } from '../runtimes';
import { writingEditor, type Subject } from '../subjects';

const FILES = '**/*.{md,markdown,mdx,txt,rst,adoc,asciidoc,tex,pdf,docx,html,csv,log}';
/** Teams of the other targets are started by Refresh and Reflect. */
const TARGETS: Partial<Record<Team['target'], string>> = {
  new: t`writes a new document`,
  files: t`works on files`,
  change: t`reviews changes`,
};

interface TeamItem extends vscode.QuickPickItem {
  team?: Team;
  problem?: Catalog['problems'][number];
}

/** A team that cannot run is listed all the same, and picking it opens its mistake. */
export async function pickTeam({ root, runtime }: Desk): Promise<Team | undefined> {
  const { teams, problems } = await runtime.catalog();
  const broken = new Map(problems.toReversed().map((problem) => [problem.team, problem]));
  broken.delete(undefined);
  const isOwn = ({ name }: Team): boolean =>
    ['yaml', 'yml'].some((ending) => existsSync(join(root, '.bureau/teams', `${name}.${ending}`)));
  const items: TeamItem[] = [
    ...[...broken].map(([name, problem]) => ({
      label: `$(error) ${plain(name!)}`,
      description: t`cannot run`,
      detail: plain(`${problem.path}:${problem.line}: ${problem.message}`),
      problem,
    })),
    ...teams
      .filter(({ target }) => TARGETS[target])
      .sort((a, b) => Number(isOwn(b)) - Number(isOwn(a)))
      .map((team) => ({
        label: plain(team.name),
        description: TARGETS[team.target],
        detail: descriptionOf(team),
        team,
      })),
  ];
  const options = { title: t`Run Team`, placeHolder: t`Pick the team` };
  const { team, problem } = (await vscode.window.showQuickPick(items, options)) ?? {};
  if (problem?.path.startsWith('.bureau/')) {
    const selection = new vscode.Range(problem.line - 1, 0, problem.line - 1, 0);
    await vscode.window.showTextDocument(uriOf(root, problem.path), { selection });
  }
  return team;
}

/** The files that the team works on or from. Undefined if the user backs out. */
export async function pickFiles({ root }: Desk, team: Team): Promise<Subject[] | undefined> {
  const isNeeded = team.target === 'files';
  // A research stage with no roles reads the named files and nothing else.
  const readsNotes = team.stages.some(({ kind, roles }) => kind === 'research' && !roles.length);
  if (!isNeeded && !(team.target === 'new' && readsNotes)) return [];

  const pattern = new vscode.RelativePattern(root, FILES);
  const uris = await vscode.workspace.findFiles(pattern, '**/{node_modules,.bureau}/**', 5000);
  if (uris.length === 0 && !isNeeded) return [];
  if (uris.length === 0) {
    const message = t`The ${team.name} team needs files to work on. Select them in the Explorer, and use Bureau in its context menu.`;
    throw new BureauError('usage', message, { type: 'show-explorer' });
  }
  const open = writingEditor()?.document.uri;
  const items = uris
    .map((uri) => ({
      label: plain(vscode.workspace.asRelativePath(uri, false)),
      picked: isNeeded && open !== undefined && isSame(uri, open),
      uri,
    }))
    .sort((a, b) => Number(b.picked) - Number(a.picked) || a.label.localeCompare(b.label));
  const picked = await vscode.window.showQuickPick(items, {
    title: titleOf(team),
    placeHolder: isNeeded ? descriptionOf(team) : t`Pick any files that it should work from`,
    canPickMany: true,
    ignoreFocusOut: true,
  });
  return picked?.map(({ uri }) => ({ uri }));
}

export function askObjective(team: Team): Promise<string | undefined> {
  return askText({
    title: titleOf(team),
    prompt: t`What should the team do?`,
    placeHolder: descriptionOf(team),
  });
}

function titleOf({ name }: Team): string {
  return t`Run ${plain(name, 60)}`;
}

/** The bundle has the descriptions of the built-in teams. */
export function descriptionOf({ description }: Team): string {
  return plain(t(description));
}
