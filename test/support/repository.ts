import { execFileSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, writeFiles, type Files } from './folder';

export type { Files };

export interface Repository {
  root: string;
  /** Runs git in the repository, whatever the user's own config, and returns its trimmed output. */
  git(...args: string[]): string;
  write(files: Files): void;
  /** Writes the files, commits everything, and returns the commit's id. */
  commit(files?: Files, message?: string): string;
}

/** Bureau's git reads the machine's config too. These make it see the same on every platform. */
const CONFIG = '[core]\nautocrlf = false\nfileMode = false\nsymlinks = true\n';

const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'))),
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CONFIG_GLOBAL: join(folderWith(), 'no-config'),
  GIT_AUTHOR_NAME: 'Ada',
  GIT_AUTHOR_EMAIL: 'ada@example.com',
  GIT_COMMITTER_NAME: 'Ada',
  GIT_COMMITTER_EMAIL: 'ada@example.com',
};

/** A folder that is not a repository yet. It is removed when the process ends. */
export function createFolder(files: Files = {}): Repository {
  const root = folderWith(files);

  function git(...args: string[]): string {
    return execFileSync('git', args, { cwd: root, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  const write = (contents: Files) => writeFiles(root, contents);

  function commit(contents: Files = {}, message = 'Change files'): string {
    write(contents);
    git('add', '--all');
    git('commit', '--quiet', '--allow-empty', '--message', message);
    return git('rev-parse', 'HEAD');
  }

  return { root, git, write, commit };
}

/** A real repository on the branch `main`. Given files, it has them as its first commit. */
export function createRepository(files?: Files): Repository {
  const repository = createFolder();
  repository.git('init', '--quiet', '--initial-branch=main', '--template=');
  appendFileSync(join(repository.root, '.git/config'), CONFIG);
  if (files) repository.commit(files, 'Start');
  return repository;
}
