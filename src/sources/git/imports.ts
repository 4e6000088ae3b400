import { posix } from 'node:path';
import type { TextFile } from './snapshot';

// Guesses which file a name leads to, from the look of imports and the layout of folders. A miss
// costs a reviewer some context, never a changed line.

export interface Import {
  /** What is imported, as a path: from the root if it is relative, else as it was written. */
  target: string;
  isRelative: boolean;
  /** The names that the statement brings into the file. */
  names: string[];
}

/** Each gives the `source`, and perhaps the `names` that are taken from it. */
const QUOTED = [
  /^(?:import|export)\b(?<names>[^'";=()]{0,2000}?)\bfrom\s*['"](?<source>[^'"\n]+)/gm,
  /^[ \t]*(?:const|let|var)\b(?<names>[^=;]{1,2000})=\s*(?:require|await import)\(['"](?<source>[^'"\n]+)/gm,
  /^(?:import |\t|#include )(?<names>\w+ )?"(?<source>[\w./-]+)"$/gm,
];
const DOTTED = [
  /^[ \t]*from (?<source>[\w.]+) import (?<names>\([^)]{0,2000}|.*)/gm,
  /^(?:import(?: static)?|using) (?<source>[\w.]+)(?: as (?<names>\w+))?(?:\.\*)?;?$/gm,
  /^(?:pub )?use (?<source>\w+(?:(?:::|\\)\w+){0,20})\b(?<names>[^;]{0,2000});/gm,
];

/** Files of one family can call each other. Any other extension is a family of its own. */
const FAMILIES = [
  /^\.([cm]?[jt]sx?|vue|svelte|astro|html)$/,
  /^\.(pyi?|pyx)$/,
  /^\.([ch](pp|xx)?|cc|hh|mm?|swift)$/,
  /^\.(java|kts?|scala|groovy)$/,
];

/** In these, a bare name from another file has to be imported. */
export const MODULAR = /\.([cm]?[jt]sx?|py)$/;

/** The project's own code, under a name that its folders need not show. */
const ALIAS = /^([@~#$]\/|[#$]\w|(crate|super|self)\b|[\w-]+\.[\w.]+\/)/;

export function importsOf({ path, text }: TextFile): Import[] {
  return [...QUOTED, ...DOTTED].flatMap((pattern) =>
    [...text.matchAll(pattern)].map(({ groups }) => {
      const { source = '', names } = groups!;
      const written = QUOTED.includes(pattern) ? withoutExtension(source) : undotted(source);
      const isRelative = written.startsWith('.');
      return {
        target: isRelative ? posix.join(posix.dirname(path), written).replace(/\/$/, '') : written,
        isRelative,
        names: (names || posix.basename(written)).match(/[\w$]+/g) ?? [],
      };
    }),
  );
}

/** Python's `..a.b` is `../a/b`, and Rust's `a::b` is `a/b`. */
function undotted(source: string): string {
  const dots = /^\.*/.exec(source)![0].length;
  const parts = source
    .slice(dots)
    .split(/\.|::|\\/)
    .filter(Boolean);
  const ups = Array.from({ length: dots }, (_, index) => (index === 0 ? '.' : '..'));
  return [...ups, ...parts].join('/');
}

function withoutExtension(path: string): string {
  return path.replace(/(?<=[^./])(\.d)?\.([cm]?[jt]sx?|pyi?|go|rs|java|kt|[ch](pp)?|cs|php)$/, '');
}

/** Whether an import names the file, a folder whose index may pass it on, or neither. */
function reachOf({ target, isRelative }: Import, path: string): 'file' | 'folder' | undefined {
  const module = withoutExtension(path).replace(/\/(index|__init__|mod)$/, '');
  const folder = posix.dirname(path);
  if (isRelative) {
    if (module === target) return 'file';
    return target === folder || path.startsWith(`${target}/`) ? 'folder' : undefined;
  }
  const local = target.replace(/^([@~#$]|crate|super|self)\//, '');
  const overlaps = (one: string, other: string): boolean =>
    `/${one}`.endsWith(`/${other}`) || `/${other}`.endsWith(`/${one}`);
  // Rust and Java may end the path with the symbol itself.
  if (overlaps(module, local) || `/${module}`.endsWith(`/${posix.dirname(local)}`)) return 'file';
  return overlaps(folder, local) ? 'folder' : undefined;
}

/** Whether an import is plainly of something else, such as a library. */
function rulesOut(taken: Import, path: string): boolean {
  // Any file of the project may pass a name on.
  if (taken.isRelative || ALIAS.test(taken.target)) return false;
  const parts = withoutExtension(path).split('/');
  return !taken.target.split('/').some((part) => parts.includes(part));
}

function familyOf(path: string): RegExp | string {
  const extension = posix.extname(path);
  return FAMILIES.find((family) => family.test(extension)) ?? extension;
}

export const TIES = { none: 0, distant: 1, folder: 2, imported: 3, named: 4, exact: 5, itself: 6 };

/** How a file speaks of a symbol. */
export interface Mention {
  path: string;
  imports: Import[];
  /** What an import would bring in: the symbol, or what stands before it, as `os` in `os.stat`. */
  names: string[];
  /** Whether the file's code has the symbol, and never as a member of something. */
  isBare: boolean;
}

/** How likely a mention is to mean a definition in the file at `path`. Shared folders add a fraction. */
export function tieOf({ path: from, imports, names, isBare }: Mention, path: string): number {
  const bindingsOf = (name: string): Import[] =>
    imports.filter((taken) => taken.names.includes(name));
  const reaches = names.flatMap(bindingsOf).map((taken) => reachOf(taken, path));
  if (reaches.includes('file')) return TIES.exact;
  if (reaches.includes('folder')) return TIES.named;
  const isForeign = (name: string): boolean =>
    bindingsOf(name).some((taken) => rulesOut(taken, path));
  if (names.every(isForeign)) return TIES.none;
  if (from === path) return TIES.itself;
  if (familyOf(from) !== familyOf(path)) return TIES.none;

  const nearness = sharedPart(from, path);
  if (imports.some((taken) => reachOf(taken, path))) return TIES.imported + nearness;
  if (isBare && MODULAR.test(from) && imports.length > 0) {
    return reaches.length > 0 ? TIES.distant + nearness : TIES.none;
  }
  return posix.dirname(from) === posix.dirname(path) ? TIES.folder : TIES.distant + nearness;
}

/** Below 1, and higher the more folders two paths have in common. */
export function sharedPart(one: string, other: string): number {
  const [ours, theirs] = [one.split('/').slice(0, -1), other.split('/').slice(0, -1)];
  const parting = ours.findIndex((part, index) => part !== theirs[index]);
  return (parting < 0 ? ours.length : parting) / (Math.max(ours.length, theirs.length) + 1);
}
