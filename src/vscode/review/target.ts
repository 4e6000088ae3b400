import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { BureauError, type Remedy } from '../../core/errors';
import { branchesOf, defaultBase, recentCommits, type Target } from '../../sources/git/change';
import { prefixOf } from '../../sources/git/history';
import { openWorkspace, type Workspace } from '../../sources/workspace';
import { plain } from '../plain';

const OTHER: Remedy = { type: 'review-changes' };

export const TITLE = t`Review Changes`;

interface Option extends vscode.QuickPickItem {
  target: Target | (() => Promise<Target | undefined>);
}

/** Asks which change of the repository at `root` to review. */
export async function pickTarget(root: string): Promise<Target | undefined> {
  // This fails, saying why, where there is no repository.
  await prefixOf(root);
  const workspace = openWorkspace(root);
  const base = await defaultBase(workspace);
  const sinceBase = (name: string): Option => ({
    label: '$(git-pull-request) ' + t`This branch`,
    description: plain(t`its commits since ${name}`),
    target: { kind: 'branch', base: name },
  });
  return pick(t`What should be reviewed?`, [
    {
      label: '$(edit) ' + t`Uncommitted changes`,
      description: t`with untracked files and unsaved text`,
      target: { kind: 'uncommitted' },
    },
    { label: '$(diff-added) ' + t`Staged changes`, target: { kind: 'staged' } },
    ...(base ? [sinceBase(base)] : []),
    { label: '$(git-branch) ' + t`This branch against…`, target: () => pickBase(workspace) },
    { label: '$(git-commit) ' + t`A commit…`, target: () => pickCommit(workspace) },
  ]);
}

async function pickBase(workspace: Workspace): Promise<Target | undefined> {
  const branches = await branchesOf(workspace);
  if (branches.length === 0) {
    throw new BureauError('usage', t`This repository has no other branch.`, OTHER);
  }
  return pick(
    t`Which branch will this one be merged into?`,
    branches.map((base) => ({ label: plain(base), target: { kind: 'branch', base } })),
  );
}

async function pickCommit(workspace: Workspace): Promise<Target | undefined> {
  const commits = await recentCommits(workspace);
  if (commits.length === 0) {
    throw new BureauError('usage', t`This repository has no commit yet.`, OTHER);
  }
  return pick(
    t`Which commit?`,
    commits.map(({ id, subject, author }) => ({
      label: plain(subject, 80),
      description: plain(`${id.slice(0, 7)} · ${author}`),
      target: { kind: 'commit', rev: id },
    })),
  );
}

async function pick(placeHolder: string, options: Option[]): Promise<Target | undefined> {
  const settings = { title: TITLE, placeHolder, matchOnDescription: true };
  const target = (await vscode.window.showQuickPick(options, settings))?.target;
  return typeof target === 'function' ? target() : target;
}
