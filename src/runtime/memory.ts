import { posix } from 'node:path';
import { parseClaims, recordPathOf } from '../core/claim';
import { FACTS_PATH, parseFacts } from '../core/facts';
import { lessonsIn, lessonsPathOf, listItems } from '../core/lessons';
import type { Role } from '../core/team';
import type { Order } from '../core/ticket';
import type { Workspace } from '../sources/workspace';

// What the workspace tells every ticket: guides, facts, banned terms and lessons.

const STYLE_GUIDES = [
  'STYLE.md',
  'STYLEGUIDE.md',
  'STYLE_GUIDE.md',
  'style-guide.md',
  'styleguide.md',
];
export const STYLE_PATH = '.bureau/memory/style.md';
export const BANNED_PATH = '.bureau/memory/banned.md';

/** A file that may not be sent is left out, as its owner meant. */
async function sendable(workspace: Workspace, path: string): Promise<string> {
  return (workspace.has(path) && (await workspace.readForModel(path).catch(() => null))) || '';
}

/** The guides in each folder from the root down to the files. */
export async function guidesFor(paths: string[], workspace: Workspace): Promise<Order['guides']> {
  const folders = new Set(['']);
  for (const path of paths) {
    for (
      let folder = posix.dirname(path);
      folder !== '.' && folder !== '/';
      folder = posix.dirname(folder)
    ) {
      folders.add(folder);
    }
  }
  const places = [
    ...[...folders]
      .sort()
      .flatMap((folder) =>
        ['AGENTS.md', ...STYLE_GUIDES].map((name) => ({ folder, path: posix.join(folder, name) })),
      ),
    ...[STYLE_PATH, ...STYLE_GUIDES.map((name) => `docs/${name}`)].map((path) => ({
      folder: '',
      path,
    })),
  ];
  const guides: Order['guides'] = [];
  for (const { folder, path } of places) {
    const text = await sendable(workspace, path);
    const globs = [folder ? `/${folder.replace(/[\\*?[\]]/g, '\\$&')}/` : '*'];
    // Where names ignore case, two of the names can be one file.
    const isKnown = guides.some(
      (guide) => guide.text === text && (guide.path === path || guide.globs[0] === globs[0]),
    );
    if (text && !isKnown) guides.push({ path, globs, text });
  }
  return guides;
}

export async function withLessons(role: Role, workspace: Workspace): Promise<Role> {
  return { ...role, lessons: lessonsIn(await sendable(workspace, lessonsPathOf(role.name))) };
}

/** Reads the shared memory, and Bureau's own files that the ticket may propose to change. */
export async function memoryFor(
  { teams, files, retrospect }: Order,
  workspace: Workspace,
): Promise<Pick<Order, 'knownFacts' | 'banned' | 'records'>> {
  const kinds = new Set(teams.flatMap(({ stages }) => stages.map(({ kind }) => kind)));
  const claimRecords = kinds.has('factcheck') ? files.map(({ path }) => recordPathOf(path)) : [];
  const paths = [
    ...claimRecords,
    ...(kinds.has('facts') ? [FACTS_PATH] : []),
    ...(retrospect?.roles ?? []).map(lessonsPathOf),
    ...(retrospect?.team ? [retrospect.team.path] : []),
  ];
  const records = await Promise.all(
    paths.map(async (path) => ({ path, text: await workspace.read(path) })),
  );
  // A damaged record is reported now, before any model is paid.
  for (const { path, text } of records.slice(0, claimRecords.length)) parseClaims(path, text ?? '');

  const text = await sendable(workspace, BANNED_PATH);
  // Headings, comments and sentences about the list are no terms.
  const entries = text.split('\n').flatMap((line) => {
    const isPlain =
      /^[^#<\s]/.test(line) && !/[.:。：]\s*$/.test(line.replace(/(→|->|=>).*|\b\w\.\s*$/, ''));
    return listItems(line)[0] ?? (isPlain ? line : []);
  });
  const banned = entries.map((entry) => {
    const [term = '', instead] = entry
      .split(/→|->|=>/)
      .map((side) => side.trim().replace(/^["“`](.*)["”`]$/, '$1'));
    return { term, instead: instead || null };
  });
  return {
    records,
    banned: banned.filter(({ term }) => term),
    knownFacts: parseFacts(await sendable(workspace, FACTS_PATH)),
  };
}
