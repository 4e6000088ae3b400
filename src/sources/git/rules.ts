import { posix } from 'node:path';
import ignore from 'ignore';
import type { Snapshot, TextFile } from './snapshot';

/** Instructions that a repository gives to agents. */
export interface Rule {
  path: string;
  /** The files that it applies to, in the syntax of `.gitignore`. */
  globs: string[];
  text: string;
}

const EVERYTHING = ['**'];
const FOLDER_RULES = ['AGENTS.md', 'CLAUDE.md'];
const GLOBAL_RULES = ['.github/copilot-instructions.md', '.claude/CLAUDE.md'];
const MAX_GLOBS = 200;

/** Each tool has its own field for the scope, and its own reading of a rule that has none. */
const SCOPED_RULES = [
  { folder: '.github/instructions', name: /\.instructions\.md$/, field: 'applyTo', unscoped: [] },
  { folder: '.cursor/rules', name: /\.mdc?$/, field: 'globs', unscoped: [] },
  { folder: '.claude/rules', name: /\.md$/, field: 'paths', unscoped: EVERYTHING },
];

/** The rules that apply to at least one of the paths. */
export async function rulesFor(snapshot: Snapshot, paths: string[]): Promise<Rule[]> {
  const rules = [...(await plainRules(snapshot, paths)), ...(await scopedRules(snapshot))];
  // CLAUDE.md is often a copy of AGENTS.md, or a link to it.
  const keys = rules.map(({ globs, text }) => `${globs.join()}\n${text}`);
  return rules.filter(({ globs, text }, index) => {
    if (!text || keys.indexOf(keys[index]!) < index) return false;
    const scope = ignore().add(globs);
    return paths.some((path) => scope.ignores(path));
  });
}

async function plainRules(snapshot: Snapshot, paths: string[]): Promise<Rule[]> {
  const folders = new Set(['.']);
  for (const path of paths) {
    for (let at = posix.dirname(path); !folders.has(at); at = posix.dirname(at)) folders.add(at);
  }
  const candidates = [...folders]
    .sort()
    .flatMap((folder) => FOLDER_RULES.map((name) => posix.join(folder, name)));

  return (await snapshot.read([...GLOBAL_RULES, ...candidates])).map(({ path, text }) => {
    const folder = posix.dirname(path).replace(/[\\*?[\]]/g, '\\$&');
    const isGlobal = folder === '.' || GLOBAL_RULES.includes(path);
    return { path, globs: isGlobal ? EVERYTHING : [`/${folder}/**`], text: text.trim() };
  });
}

async function scopedRules(snapshot: Snapshot): Promise<Rule[]> {
  const rules: Rule[] = [];
  for (const { folder, name, field, unscoped } of SCOPED_RULES) {
    const paths = (await snapshot.list(folder)).filter((path) => name.test(path));
    for (const file of await snapshot.read(paths)) {
      const { fields, text } = await parse(file);
      const scope = fields.alwaysApply === true ? EVERYTHING : globsIn(fields[field]);
      rules.push({ path: file.path, globs: scope.length > 0 ? scope : unscoped, text });
    }
  }
  return rules;
}

async function parse(file: TextFile): Promise<{ fields: Record<string, unknown>; text: string }> {
  const [whole = '', front = ''] = /^---\n(.*?\n)??---(?:\n|$)/s.exec(file.text) ?? [];
  const { parseDocument } = await import('yaml');
  const fields: Record<string, unknown> = {};
  // These files are seldom valid YAML. Each field is parsed alone, so that a bad description does
  // not hide the scope, and a bare `*.ts` is quoted, since YAML takes it for an alias.
  for (const entry of front.split(/^(?=\w)/m)) {
    const quoted = entry.replace(/^(\w+: *| *- +)([*{!].*)$/gm, "$1'$2'");
    const document = parseDocument(quoted.replace(/([[,] *)(\*[^,\]'"]*)(?=.*\]$)/gm, "$1'$2'"));
    try {
      Object.assign(fields, document.toJS());
    } catch {
      continue;
    }
  }
  return { fields, text: file.text.slice(whole.length).trim() };
}

function globsIn(scope: unknown): string[] {
  return [scope]
    .flat()
    .filter((item) => typeof item === 'string')
    .flatMap((list) => list.match(/(?:\{[^{}]*\}|[^,])+/g) ?? [])
    .flatMap((glob) => withoutBraces(glob.trim().replace(/^\.\//, '/')))
    .filter(Boolean);
}

/** `.gitignore` has no `{a,b}`. */
function withoutBraces(glob: string): string[] {
  let globs = [glob];
  for (const [group, choices = ''] of glob.matchAll(/\{([^{}]*)\}/g)) {
    globs = globs
      .flatMap((partial) => choices.split(',').map((one) => partial.replace(group, () => one)))
      .slice(0, MAX_GLOBS);
  }
  return globs;
}
