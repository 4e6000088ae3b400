import ignore from 'ignore';

/** Whether any of these patterns, in the syntax of `.gitignore`, matches the path. */
export function matchesAny(globs: string[], path: string): boolean {
  // macOS may store the accents of a name apart from their letters.
  const patterns = globs.map((glob) => glob.normalize());
  return ignore({ allowRelativePaths: true }).add(patterns).ignores(path.normalize());
}
