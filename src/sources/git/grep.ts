import { INDEX } from './objects';
import { ask, failureOf, tryGit } from './run';

export interface Match {
  path: string;
  text: string;
}

const MAX_OUTPUT_BYTES = 16_000_000;
const MAX_LINE_LENGTH = 500;

// `git grep` has no plumbing form, so every setting that shapes its output is overruled.
const FLAGS = [
  '-z',
  '-I',
  '--fixed-strings',
  '--word-regexp',
  '--no-line-number',
  '--no-column',
  '--no-color',
  '--no-full-name',
  '--no-textconv',
  '--no-recurse-submodules',
];
const PLACES = ['.', ':(exclude,glob)**/node_modules/**', ':!*.min.js', ':!*.map'];

/** The lines of the workspace that hold any of the words, in the order of their paths. */
export async function grep(
  root: string,
  revision: string | null,
  words: string[],
): Promise<Match[]> {
  if (words.length === 0) return [];
  const patterns = words.flatMap((word) => ['-e', word]);
  const scope = await scopeOf(root, revision);
  const args = ['grep', ...FLAGS, ...patterns, ...scope, '--', ...PLACES];
  const { status, output, complaint } = await tryGit(root, args, { maxBytes: MAX_OUTPUT_BYTES });
  if (status === 1) return [];
  if (status !== 0) throw failureOf(root, args, complaint);

  const matches: Match[] = [];
  const prefix = revision && revision !== INDEX ? `${revision}:` : '';
  const rows = output.toString();
  for (const [, place = '', text = ''] of rows.matchAll(/([^\0]*)\0([^\n]*)\n/gy)) {
    const path = place.slice(prefix.length);
    if (text.length <= MAX_LINE_LENGTH) matches.push({ path, text: text.trimEnd() });
  }
  return matches;
}

async function scopeOf(root: string, revision: string | null): Promise<string[]> {
  if (revision) return [revision === INDEX ? '--cached' : revision];
  const isInRepository = (await ask(root, ['rev-parse', '--is-inside-work-tree'])) === 'true';
  return isInRepository ? ['--untracked'] : ['--no-index', '--exclude-standard'];
}
