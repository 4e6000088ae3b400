import { t } from '@vscode/l10n';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import pMap from 'p-map';
import { messageOf } from '../../core/errors';
import { privacyOf } from '../access';
import type { Workspace } from '../workspace';
import type { Entry } from './entries';
import { excludedByName, excludedByText, MAX_BYTES, TOO_LARGE } from './exclusions';
import { MODES, readBlobs, type Content, type Version } from './objects';

export interface ChangedFile {
  path: string;
  renamedFrom: string | null;
  before: string;
  after: string;
  deleted: boolean;
}

export interface SkippedFile {
  path: string;
  /** A label that stands beside the path. */
  reason: string;
}

export interface Contents {
  files: ChangedFile[];
  skipped: SkippedFile[];
  /** The paths of the skipped files that were only renamed. */
  renamed: string[];
}

const OPEN_FILES = 32;
const UNMERGED = t`it has unresolved merge conflicts`;

/** Reads both sides of each entry, or says why it is not for review. Both lists are by path. */
export async function readEntries(workspace: Workspace, entries: Entry[]): Promise<Contents> {
  const whyPrivate = privacyOf(workspace.root);
  const reasons = new Map(entries.map((entry) => [entry, whyUnread(entry, whyPrivate)]));
  const ids = entries
    .filter((entry) => !reasons.get(entry))
    .flatMap(({ before, after }) => [before?.id ?? [], after?.id ?? []].flat());
  const blobs = await readBlobs(workspace.root, ids);

  async function contentOf(version: Version | null, path: string): Promise<Content> {
    if (!version) return { text: '' };
    return version.id ? blobs.get(version.id)! : readWorking(workspace, path);
  }

  async function read(entry: Entry): Promise<ChangedFile | SkippedFile | undefined> {
    const { path, renamedFrom } = entry;
    const unread = reasons.get(entry);
    if (unread) return { path, reason: unread };
    const before = await contentOf(entry.before, path);
    const after = await contentOf(entry.after, path);
    if ('reason' in after) return { path, ...after };
    if ('reason' in before) return { path, ...before };
    if (entry.isUnsaved && before.text === after.text) return undefined;

    const file = { path, renamedFrom, before: before.text, after: after.text };
    const reason = whyUnreviewed(entry, file.before, file.after);
    return reason ? { path, reason } : { ...file, deleted: !entry.after };
  }

  const inOrder = entries.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const results = await pMap(inOrder, read, { concurrency: OPEN_FILES });
  const listed = results.filter((result) => result !== undefined);
  return {
    files: listed.filter((result) => 'after' in result),
    skipped: listed.filter((result) => 'reason' in result),
    renamed: inOrder.filter(isOnlyRenamed).map(({ path }) => path),
  };
}

async function readWorking(workspace: Workspace, path: string): Promise<Content> {
  try {
    const stats = statSync(join(workspace.root, path), { throwIfNoEntry: false });
    if (stats && stats.size > MAX_BYTES) return { reason: TOO_LARGE };
    const text = await workspace.read(path);
    if (text === null) return { reason: t`it could not be found` };
    return text.length > MAX_BYTES ? { reason: TOO_LARGE } : { text };
  } catch (error) {
    return { reason: t`it could not be read: ${messageOf(error)}` };
  }
}

function whyUnread(
  entry: Entry,
  whyPrivate: (path: string) => string | undefined,
): string | undefined {
  const { path, renamedFrom, before, after } = entry;
  const privacy = whyPrivate(path);
  if (privacy) return t`it is never sent to a model: ${privacy}`;
  const pastPrivacy = renamedFrom && whyPrivate(renamedFrom);
  if (pastPrivacy) return t`it was ${renamedFrom}, which is never sent to a model: ${pastPrivacy}`;
  if (entry.isUnmerged && !after) return UNMERGED;

  const { mode } = after ?? before ?? {};
  if (mode === MODES.submodule) return t`it is a submodule`;
  if (mode === MODES.link) return t`it is a symbolic link`;
  if (before?.id && before.id === after?.id) return whyUnchanged(entry);
  return excludedByName(path);
}

function whyUnreviewed(entry: Entry, before: string, after: string): string | undefined {
  if (entry.isUnmerged && /^<{7} /m.test(after)) return UNMERGED;
  if (before === after) return whyUnchanged(entry);
  const versions = [before, after].filter((text) => text !== '');
  return excludedByText(entry.path, versions);
}

function isOnlyRenamed({ renamedFrom, before, after }: Entry): boolean {
  return Boolean(renamedFrom && before?.id && before.id === after?.id);
}

function whyUnchanged({ renamedFrom, before, after }: Entry): string {
  if (!before || !after) return t`it is empty`;
  if (renamedFrom) return t`it was only renamed, from ${renamedFrom}`;
  if (before.mode !== after.mode) return t`only its mode changed`;
  return t`its text is the same, apart from line ends or encoding`;
}
