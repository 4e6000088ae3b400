import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Contents by path. Null deletes the file. */
export type Files = Record<string, string | Uint8Array | null>;

export interface Repository {
  root: string;
  /** Runs git in the repository, whatever the user's own config, and returns its trimmed output. */
  git(...args: string[]): string;
  write(files: Files): void;
  /** Writes the files, commits everything, and returns the commit's id. */
  commit(files?: Files, message?: string): string;
}

const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'bureau-git-')));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));

const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'))),
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CONFIG_GLOBAL: join(scratch, 'no-config'),
  GIT_AUTHOR_NAME: 'Ada',
  GIT_AUTHOR_EMAIL: 'ada@example.com',
  GIT_COMMITTER_NAME: 'Ada',
  GIT_COMMITTER_EMAIL: 'ada@example.com',
};

/** A folder that is not a repository yet. It is removed when the process ends. */
export function createFolder(files: Files = {}): Repository {
  const root = mkdtempSync(join(scratch, 'repository-'));

  function git(...args: string[]): string {
    return execFileSync('git', args, { cwd: root, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  function write(contents: Files): void {
    for (const [path, content] of Object.entries(contents)) {
      const location = join(root, path);
      mkdirSync(dirname(location), { recursive: true });
      if (content === null) rmSync(location);
      else writeFileSync(location, content);
    }
  }

  function commit(contents: Files = {}, message = 'Change files'): string {
    write(contents);
    git('add', '--all');
    git('commit', '--quiet', '--allow-empty', '--message', message);
    return git('rev-parse', 'HEAD');
  }

  write(files);
  return { root, git, write, commit };
}

/** A real repository on the branch `main`. Given files, it has them as its first commit. */
export function createRepository(files?: Files): Repository {
  const repository = createFolder();
  repository.git('init', '--quiet', '--initial-branch=main', '--template=');
  if (files) repository.commit(files, 'Start');
  return repository;
}
