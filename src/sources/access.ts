import { existsSync, lstatSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { t } from '@vscode/l10n';
import ignore, { type Ignore } from 'ignore';
import { BureauError } from '../core/errors';

// What may be read and written. Paths are relative to the root, with `/` between their parts.

const SECRETS = ignore().add([
  '.env',
  '.env.*',
  '*.env',
  '.envrc',
  '*.pem',
  '*.key',
  '*.p12',
  '*.pfx',
  '*.ppk',
  '*.jks',
  'id_rsa',
  'id_dsa',
  'id_ecdsa',
  'id_ed25519',
  '.ssh/',
  '.aws/',
  '.netrc',
  '.npmrc',
  '.pypirc',
  '.git-credentials',
]);

const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[\s\S]{0,200}?[A-Za-z0-9+/]{40}/;

export function holdsPrivateKey(text: string): boolean {
  return PRIVATE_KEY.test(text);
}

export function toPosix(path: string): string {
  return path.split(sep).join('/');
}

/** The real location of a path, which need not exist yet. Refuses any that leaves the workspace. */
export function resolveIn(root: string, path: string): string {
  const parts = path.split(/[\\/]/);
  const real =
    isAbsolute(path) || parts.includes('..') ? undefined : realLocation(join(root, path));
  const inside = real === undefined ? '..' : relative(root, real);
  if (real === undefined || inside.split(sep)[0] === '..' || isAbsolute(inside)) {
    throw new BureauError(
      'usage',
      parts.includes('..')
        ? t`${path} has ".." in it, and so could be outside the workspace. Bureau reads and writes only inside ${root}.`
        : t`${path} is outside the workspace. Bureau reads and writes only inside ${root}.`,
    );
  }
  if ([...parts, ...inside.split(sep)].some((part) => /^\.git[. ]*$/i.test(part))) {
    throw new BureauError(
      'usage',
      t`${path} is git's own data, which Bureau never reads or writes.`,
    );
  }
  return real;
}

/** The path with its links followed. It is empty for the root. */
export function realPathIn(root: string, path: string): string {
  return toPosix(relative(root, resolveIn(root, path)));
}

function realLocation(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  const folder = realLocation(dirname(path));
  if (statSync(folder, { throwIfNoEntry: false })?.isFile()) {
    throw new BureauError('usage', t`${folder} is a file, so nothing can be inside it.`);
  }
  // Writing to a link that leads nowhere would create its target, wherever that is.
  if (lstatSync(path, { throwIfNoEntry: false })) {
    throw new BureauError('usage', t`${path} is a broken link.`);
  }
  return join(folder, basename(path));
}

/** Returns a test of whether the ignore files of a given name, at any depth, list a path. */
export function listedIn(root: string, name: string): (path: string) => boolean {
  const rules = new Map<string, Ignore | undefined>();
  const rulesAt = (folder: string): Ignore | undefined => {
    if (!rules.has(folder)) {
      const file = join(folder, name);
      rules.set(folder, existsSync(file) ? rulesIn(readFileSync(file)) : undefined);
    }
    return rules.get(folder);
  };
  const top = repositoryOf(root) ?? root;

  return (path) => {
    const location = join(root, path);
    // The nearest file that speaks of the path has the last word.
    for (let folder = dirname(location); folder.length >= top.length; folder = dirname(folder)) {
      const inner = toPosix(location.slice(folder.length)).replace(/^\//, '');
      const { ignored = false, unignored = false } = rulesAt(folder)?.test(inner.normalize()) ?? {};
      if (ignored || unignored) return ignored;
      if (folder === top) break;
    }
    return false;
  };
}

function rulesIn(bytes: Buffer): Ignore {
  // Windows PowerShell's `>` writes UTF-16, and macOS may keep an accent apart from its letter.
  const text = new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes);
  return ignore().add(text.normalize());
}

function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
}

/** Returns a function that says why a path may never be sent to a model, if it may not. */
export function privacyOf(root: string): (path: string) => string | undefined {
  const isListed = listedIn(root, '.bureauignore');
  return (path) => {
    if (SECRETS.ignores(path)) return t`files like it hold secrets`;
    return isListed(path) ? t`.bureauignore lists it` : undefined;
  };
}
