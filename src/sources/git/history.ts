import { t } from '@vscode/l10n';
import { BureauError } from '../../core/errors';
import type { Workspace } from '../workspace';
import { ask, git, tryGit } from './run';

const MAX_MESSAGES = 30;
const MAX_MESSAGE_CHARACTERS = 4000;
const USUAL_BASES = ['origin/main', 'origin/master', 'main', 'master', 'trunk', 'develop'];
const DEEPEN = t`Run "git fetch --unshallow", or set "fetch-depth: 0" in GitHub Actions.`;

export interface Commit {
  id: string;
  subject: string;
  author: string;
  /** In ISO 8601. */
  date: string;
}

/** Where the workspace lies in its repository: '' at the top, or a path that ends in `/`. */
export async function prefixOf(root: string): Promise<string> {
  const args = ['rev-parse', '--is-inside-work-tree', '--show-prefix'];
  const { status, output, complaint } = await tryGit(root, args);
  const [isInside, prefix = ''] = output.toString().split('\n');
  if (isInside === 'true') return prefix;
  const isMissing = status === 0 || complaint.includes('not a git repository');
  throw new BureauError(
    'usage',
    isMissing
      ? t`${root} is not in a git repository. Choose files to review, or run "git init".`
      : t`git cannot read ${root}: ${complaint}`,
    isMissing ? { type: 'init-repository' } : undefined,
  );
}

export async function findCommit(root: string, name: string): Promise<string | undefined> {
  if (name.includes('\0')) return undefined;
  const verify = ['rev-parse', '--verify', '--quiet', '--end-of-options'];
  // In two steps, since a suffix would become part of a search such as `:/fix`.
  const id = await ask(root, [...verify, name]);
  return id && /^\w+$/.test(id) ? ask(root, [...verify, `${id}^{commit}`]) : undefined;
}

export async function commitOf(root: string, name: string): Promise<string> {
  const id = await findCommit(root, name);
  if (id) return id;
  throw new BureauError(
    'usage',
    name === 'HEAD'
      ? t`This branch has no commit yet. Review the uncommitted changes instead.`
      : t`There is no branch or commit "${name}" in this repository. Check the name, or fetch it.`,
    { type: 'review-changes' },
  );
}

/** What a first commit is compared with. Its id depends on the repository's hash function. */
export async function emptyTree(root: string): Promise<string> {
  return (await git(root, ['hash-object', '-t', 'tree', '--stdin'])).toString().trim();
}

export async function firstParentOf(root: string, commit: string): Promise<string | undefined> {
  // Only the object itself tells a root commit from one whose parent a shallow clone left out.
  const object = await git(root, ['cat-file', 'commit', commit]);
  const parent = /^tree \w+\nparent (\w+)/.exec(object.toString())?.[1];
  if (!parent || (await findCommit(root, parent))) return parent;
  const problem = t`This clone is shallow, and lacks the parent of ${commit.slice(0, 7)}.`;
  throw new BureauError('usage', `${problem} ${DEEPEN}`, { type: 'review-changes' });
}

export async function mergeBaseOf(root: string, commit: string, name: string): Promise<string> {
  const base = await ask(root, ['merge-base', commit, 'HEAD']);
  if (base) return base;
  throw new BureauError(
    'usage',
    (await ask(root, ['rev-parse', '--is-shallow-repository'])) === 'true'
      ? t`This clone is shallow, and does not reach back to where the branch left ${name}. ${DEEPEN}`
      : t`This branch and ${name} have no commit in common. Choose another base.`,
    { type: 'review-changes' },
  );
}

async function describe(root: string, format: string, range: string[]): Promise<string[]> {
  const output = await git(root, ['rev-list', `--format=%x00${format}%x00`, ...range, '--']);
  // Between the descriptions lie the header lines that rev-list always prints.
  const parts = output.toString().split('\0');
  return parts.filter((_, index) => index % 2 === 1).map((part) => part.trim());
}

/** The messages of a range of commits, oldest first. A last line says if some were left out. */
export async function messagesOf(root: string, range: string[]): Promise<string> {
  const messages = await describe(root, '%B', ['--reverse', ...range]);
  const text = messages.slice(0, MAX_MESSAGES).join('\n\n');
  const isWhole = messages.length <= MAX_MESSAGES && text.length <= MAX_MESSAGE_CHARACTERS;
  return isWhole ? text : `${text.slice(0, MAX_MESSAGE_CHARACTERS)}\n[the rest is left out]`;
}

/** The branch that the current one would most likely be merged into. */
export async function defaultBase(workspace: Workspace): Promise<string | undefined> {
  const [branches, remoteHead] = await Promise.all([
    branchesOf(workspace),
    ask(workspace.root, ['symbolic-ref', '--quiet', 'refs/remotes/origin/HEAD']),
  ]);
  const candidates = [remoteHead?.replace('refs/remotes/', ''), ...USUAL_BASES];
  return candidates.find((name) => name && branches.includes(name));
}

/** Local and remote branches other than the current one, the most recently changed first. */
export async function branchesOf({ root }: Workspace): Promise<string[]> {
  const listing = await ask(root, [
    'for-each-ref',
    '--sort=-committerdate',
    '--format=%(refname:lstrip=2)%09%(HEAD)%(symref)',
    'refs/heads',
    'refs/remotes',
  ]);
  const rows = listing ? listing.split('\n').map((line) => line.split('\t')) : [];
  return rows.filter(([, marks]) => !marks?.trim()).map(([name]) => name!);
}

/** Newest first. */
export async function recentCommits({ root }: Workspace, limit = 50): Promise<Commit[]> {
  const head = await findCommit(root, 'HEAD');
  if (!head) return [];
  const commits = await describe(root, '%H%n%aI%n%an%n%s', [`--max-count=${limit}`, head]);
  return commits.map((commit) => {
    const [id = '', date = '', author = '', subject = ''] = commit.split('\n');
    return { id, subject, author, date };
  });
}
