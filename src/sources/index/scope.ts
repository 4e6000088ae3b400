import { t } from '@vscode/l10n';
import { privacyOf, realPathIn } from '../access';
import { listFiles } from '../walk';
import { openWorkspace } from '../workspace';

/** Machines write these, and their words would match anything. */
const GENERATED =
  /(^|\/)(package-lock\.json|pnpm-lock\.yaml|go\.sum)$|\.(lock|min\.(js|css)|(js|css)\.map)$/;
const MAX_NAMES = 5;
const MAX_LINES = 12;

export interface Skip {
  path: string;
  reason: string;
}

/** The files that one search looks at, and those that it passes over. */
export async function scopeOf(
  root: string,
  named: string[],
  unsaved: Map<string, string>,
): Promise<{ files: string[]; skips: Skip[] }> {
  const workspace = openWorkspace(root);
  const whyPrivate = privacyOf(root);
  const [untitled, allowed, skips]: [string[], string[], Skip[]] = [[], [], []];
  for (const path of named) {
    if (path.startsWith('untitled:') && unsaved.has(path)) {
      untitled.push(path);
      continue;
    }
    // A link must not lend a private file another name.
    const real = realPathIn(root, path) || '.';
    const kind = workspace.kindOf(real);
    const names = real === '.' ? [] : [path, real].map((name) => spelled(name, kind));
    const reason = names.map(whyPrivate).find(Boolean);
    if (reason) skips.push({ path, reason });
    else if (kind || unsaved.has(real)) allowed.push(real);
    else skips.push({ path, reason: t`there is no such file or folder` });
  }
  if (named.length > 0 && allowed.length === 0) return { files: untitled, skips };

  const listing = await listFiles(workspace, allowed);
  const isNoise = (path: string): boolean => GENERATED.test(path) && !allowed.includes(path);
  const passedOver: [string, string[]][] = [
    [t`listed in .gitignore`, listing.ignored],
    [t`the folder cannot be opened`, listing.closed],
    [t`links are not followed`, listing.links],
    [t`generated files are read only when named`, listing.files.filter(isNoise)],
  ];
  for (const [reason, paths] of passedOver) {
    for (const path of paths) skips.push({ path, reason });
  }
  return { files: [...untitled, ...listing.files.filter((path) => !isNoise(path))], skips };
}

/** A path as ignore files see it. */
function spelled(path: string, kind: string | undefined): string {
  return path.replace(/^(\.\/)+|\/+$/g, '') + (kind === 'folder' ? '/' : '');
}

/** One line for each reason, since a folder of photographs must not bury a locked PDF. */
export function describeSkips(skips: Skip[]): string[] {
  const groups = new Map<string, string[]>();
  for (const { path, reason } of skips) {
    if (!groups.has(reason)) groups.set(reason, []);
    groups.get(reason)!.push(path);
  }
  const lines = [...groups].map(([reason, paths]) => {
    const [names, more] = [paths.slice(0, MAX_NAMES).join(', '), paths.length - MAX_NAMES];
    return more > 0
      ? t`Skipped ${names} and ${more} more: ${reason}.`
      : t`Skipped ${names}: ${reason}.`;
  });
  if (lines.length <= MAX_LINES) return lines;
  const rest = [...groups.values()].slice(MAX_LINES).flat();
  return [...lines.slice(0, MAX_LINES), t`Skipped all or part of ${rest.length} more files.`];
}
