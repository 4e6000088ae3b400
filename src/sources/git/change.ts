import { t } from '@vscode/l10n';
import type { Workspace } from '../workspace';
import { readEntries, type Contents } from './contents';
import {
  chosenEntries,
  entriesBetween,
  stagedEntries,
  uncommittedEntries,
  type Entry,
} from './entries';
import {
  commitOf,
  emptyTree,
  findCommit,
  firstParentOf,
  mergeBaseOf,
  messagesOf,
  prefixOf,
} from './history';
import { INDEX } from './objects';
import { rulesFor, type Rule } from './rules';
import { snapshotAt, workingSnapshot, type Snapshot, type TextFile } from './snapshot';

export { branchesOf, defaultBase, recentCommits } from './history';

export type Target =
  | { kind: 'uncommitted' }
  | { kind: 'staged' }
  | { kind: 'branch'; base: string }
  | { kind: 'commit'; rev: string }
  | { kind: 'files'; paths: string[] };

/** Every file that git lists as changed is in `files` or in `skipped`. */
export interface Change extends Contents {
  /** Such as "Review staged changes". */
  title: string;
  /** What the commits say of themselves. */
  message: string;
  /** What holds the new side: a commit, `INDEX`, or null for the working tree. */
  revision: string | null;
  rules: Rule[];
  /** The teams and roles at the base of a branch or a commit, else null. */
  team: TextFile[] | null;
}

interface Comparison extends Pick<Change, 'title' | 'message' | 'revision'> {
  entries: Entry[];
  /** Where rules and roles come from, so that a change cannot rewrite its own review. */
  base: string | null;
}

/**
 * Reads a change and writes nothing. `unsaved` names the files that have unsaved text in an editor,
 * since git cannot list one whose only change is there.
 */
export async function readChange(
  workspace: Workspace,
  target: Target,
  unsaved: string[] = [],
): Promise<Change> {
  const { entries, base, ...heading } = await compare(workspace, target, unsaved);
  const [contents, snapshot] = await Promise.all([
    readEntries(workspace, entries),
    base ? snapshotAt(workspace, base) : workingSnapshot(workspace),
  ]);
  const paths = contents.files.map(({ path }) => path);
  const [rules, team] = await Promise.all([
    rulesFor(snapshot, paths),
    base ? teamIn(snapshot) : null,
  ]);
  return { ...heading, ...contents, rules, team };
}

async function compare(
  workspace: Workspace,
  target: Target,
  unsaved: string[],
): Promise<Comparison> {
  const { root } = workspace;
  const local = { message: '', revision: null, base: null };
  if (target.kind === 'files') {
    const entries = await chosenEntries(workspace, target.paths);
    const title =
      entries.length === 1 ? t`Review ${entries[0]!.path}` : t`Review ${entries.length} files`;
    return { ...local, title, entries };
  }

  const prefix = await prefixOf(root);
  if (target.kind === 'branch') return compareBranch(root, target.base);
  if (target.kind === 'commit') return compareCommit(root, target.rev);

  const head = (await findCommit(root, 'HEAD')) ?? (await emptyTree(root));
  if (target.kind === 'staged') {
    const entries = await stagedEntries(root, head);
    return { ...local, title: t`Review staged changes`, revision: INDEX, entries };
  }
  const entries = await uncommittedEntries(root, prefix, head, unsaved);
  return { ...local, title: t`Review uncommitted changes`, entries };
}

async function compareBranch(root: string, name: string): Promise<Comparison> {
  const revision = await commitOf(root, 'HEAD');
  const base = await commitOf(root, name);
  const [entries, message] = await Promise.all([
    mergeBaseOf(root, base, name).then((fork) => entriesBetween(root, fork, revision)),
    messagesOf(root, ['--no-merges', `${base}..${revision}`]),
  ]);
  return { title: t`Review changes since ${name}`, message, revision, base, entries };
}

/** A merge is compared with its first parent, which shows what it brought to the branch. */
async function compareCommit(root: string, name: string): Promise<Comparison> {
  const revision = await commitOf(root, name);
  const base = (await firstParentOf(root, revision)) ?? (await emptyTree(root));
  const [entries, message] = await Promise.all([
    entriesBetween(root, base, revision),
    messagesOf(root, ['--max-count=1', revision]),
  ]);
  return { title: t`Review commit ${revision.slice(0, 7)}`, message, revision, base, entries };
}

async function teamIn(snapshot: Snapshot): Promise<TextFile[]> {
  const teams = await snapshot.list('.bureau/teams');
  const roles = await snapshot.list('.bureau/roles');
  return snapshot.read([...teams, ...roles]);
}
