import ignore from 'ignore';

/** Whether any of these patterns, in the syntax of `.gitignore`, matches the path. */
export function matchesAny(globs: string[], path: string): boolean {
  return ignore({ allowRelativePaths: true }).add(globs).ignores(path);
}
