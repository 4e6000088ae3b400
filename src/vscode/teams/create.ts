import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { loadCatalog } from '../../runtime/catalog';
import { resolveIn } from '../../sources/access';
import { createFile } from '../buffers';
import { uriOf } from '../paths';
import { plain } from '../plain';
import { askText } from '../prompts';

const KINDS = {
  team: {
    title: t`New Team`,
    placeHolder: t`Pick the team to start from`,
    prompt: t`Name the team. It is saved in .bureau/teams.`,
    folder: 'teams',
    extension: 'yaml',
    example: 'release-notes',
  },
  role: {
    title: t`New Role`,
    placeHolder: t`Pick the role to start from`,
    prompt: t`Name the role. It is saved in .bureau/roles.`,
    folder: 'roles',
    extension: 'md',
    example: 'commit-reader',
  },
};

const TEAM_HINT = '# Ctrl+Space lists the settings and roles. "Bureau: Run Team" runs it.\n';

/** Copies a built-in team or role into `.bureau/` and opens it. Resolves to the user's name for it. */
export async function createDefinition(
  kind: keyof typeof KINDS,
  media: string,
  root: string,
): Promise<string | undefined> {
  const { title, placeHolder, prompt, folder, extension, example } = KINDS[kind];
  const originals = await originalsOf(kind, media);
  const options = { title, placeHolder, matchOnDescription: true };
  const original = await vscode.window.showQuickPick(originals, options);
  if (!original) return undefined;

  const pathOf = (name: string): string => `.bureau/${folder}/${name}.${extension}`;
  const name = await askText({
    title,
    prompt,
    placeHolder: example,
    validateInput(typed) {
      const name = typed.trim();
      if (!/^[\p{L}\p{N}_-]*$/u.test(name)) return t`Use letters, digits and hyphens.`;
      if (existsSync(join(root, pathOf(name)))) return t`${pathOf(name)} is already there.`;
      if (!originals.some(({ label }) => label === name)) return undefined;
      const message = t`In this workspace, it will replace the built-in ${name}.`;
      return { message, severity: vscode.InputBoxValidationSeverity.Info };
    },
  });
  if (!name) return undefined;

  // A `.bureau` that came with a clone may be a link to somewhere else.
  resolveIn(root, pathOf(name));
  const text = await readFile(join(media, folder, `${original.label}.${extension}`), 'utf8');
  const uri = uriOf(root, pathOf(name));
  await createFile(uri, { contents: Buffer.from(kind === 'team' ? TEAM_HINT + text : text) });
  await vscode.window.showTextDocument(uri, { preview: false });
  return name;
}

async function originalsOf(
  kind: keyof typeof KINDS,
  media: string,
): Promise<vscode.QuickPickItem[]> {
  const { teams, roles } = await loadCatalog(media);
  if (kind === 'team') {
    return teams.map(({ name, description }) => ({ label: name, detail: description }));
  }
  return roles.map(({ name, agent, instructions }) => ({
    label: name,
    description: `agent: ${agent}`,
    detail: plain(instructions, 120),
  }));
}
