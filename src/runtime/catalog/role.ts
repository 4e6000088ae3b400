import { t } from '@vscode/l10n';
import { RoleSettings, type Role } from '../../core/team';
import type { TextFile } from '../../sources/git/snapshot';
import { readDefinition, type Definition, type Problem } from './definition';

/** Files by their names, each read when it is needed. */
export type Files = Map<string, () => TextFile>;

const FRONT_MATTER = /^(\s*---[ \t]*\n)(.*?)\n---[ \t]*(?:\n|$)(.*)/s;

async function readFile({ path, text }: TextFile): Promise<Definition & { body: string }> {
  const [, lead = '', front, body = ''] = FRONT_MATTER.exec(text) ?? [];
  const definition = await readDefinition({ path, text: front ?? '' }, lead.split('\n').length - 1);
  if (front === undefined) {
    definition.problems[0]!.message = t`A role starts with its settings between two lines of "---".`;
  }
  return { ...definition, body: body.trim() };
}

/** Reads a role, with the settings and instructions of those that it extends. */
export async function readRole(
  name: string,
  files: Files,
): Promise<{ role?: Role; problems: Problem[] }> {
  const { value, body, problems, report, check } = await readFile(files.get(name)!());
  const chain = [name];
  let [settings, instructions, parent] = [value, body, value?.extends];
  while (typeof parent === 'string' && problems.length === 0) {
    const base = files.has(parent) ? await readFile(files.get(parent)!()) : undefined;
    if (chain.includes(parent)) {
      report(
        ['extends'],
        t`These roles extend each other in a cycle: ${[...chain, parent].join(' → ')}.`,
      );
    } else if (!base?.value) report(['extends'], t`There is no usable role named "${parent}".`);
    chain.push(parent);
    settings = { ...base?.value, ...settings };
    instructions = `${base?.body}\n${instructions}`.trim();
    parent = base?.value?.extends;
  }

  const role = problems.length === 0 ? check(RoleSettings, settings) : undefined;
  if (role?.edit && role.agent !== 'writer') {
    report(['edit'], t`Only a writer may edit, and this role's agent is ${role.agent}.`);
  }
  if (role && !instructions) report([], t`Write the instructions below the settings.`);
  return role && problems.length === 0
    ? { role: { ...role, name, instructions, lessons: [] }, problems }
    : { problems };
}
