import { readdir, readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import {
  RoleSettings,
  STAFF,
  TeamSettings,
  type Agent,
  type Role,
  type Stage,
  type Team,
} from '../../core/team';
import type { Workspace } from '../../sources/workspace';
import { normalize } from '../../text/span';
import { readDefinition, type Definition, type Problem, type TextFile } from './definition';

export type { Problem, TextFile };

/** The router sees these first, since a small model leans to the top of a list. */
const USUAL = ['revise', 'report', 'draft'];
const KINDS = { teams: /\.ya?ml$/i, roles: /\.md$/i };

export interface Catalog {
  teams: Team[];
  roles: Role[];
  /** The mistakes in the workspace's own files. `team` names the team that cannot run for it. */
  problems: (Problem & { team?: string })[];
}

/** The workspace's own team and role files. */
export async function ownDefinitions(workspace: Workspace): Promise<TextFile[]> {
  const files: TextFile[] = [];
  for (const kind of Object.keys(KINDS)) {
    for (const name of await readdir(join(workspace.root, '.bureau', kind)).catch(() => [])) {
      const path = `.bureau/${kind}/${name}`;
      if (/\.(ya?ml|md)$/i.test(name))
        files.push({ path, text: (await workspace.readForModel(path)) ?? '' });
    }
  }
  return files;
}

/** Each team and role is named after its file. One of the workspace's own replaces a built-in one. */
export async function loadCatalog(media: string, own: TextFile[] = []): Promise<Catalog> {
  async function filesOf(kind: keyof typeof KINDS): Promise<Map<string, TextFile>> {
    const read = async (name: string): Promise<TextFile> => ({
      path: `${kind}/${name}`,
      text: normalize(await readFile(join(media, kind, name), 'utf8')),
    });
    const builtIn = await Promise.all((await readdir(join(media, kind))).sort().map(read));
    const files = [
      ...builtIn,
      ...own.filter(({ path }) => path.startsWith(`.bureau/${kind}/`) && KINDS[kind].test(path)),
    ];
    return new Map(files.map((file) => [posix.parse(file.path).name, file]));
  }

  const { roles, faults } = await readRoles(await filesOf('roles'));
  const catalog: Catalog = {
    teams: [],
    roles: [...roles.values()],
    problems: [...faults.values()].flat(),
  };
  for (const [name, file] of await filesOf('teams')) {
    const definition = await readDefinition(file);
    // A name inside the file is harmless, but the file's own name counts.
    delete definition.value?.name;
    const team = definition.value && definition.check(TeamSettings, definition.value);
    if (team) checkStages(team.stages, team.target, roles, faults, definition);
    if (definition.problems.length === 0) catalog.teams.push({ ...team!, name });
    catalog.problems.push(...definition.problems.map((problem) => ({ ...problem, team: name })));
  }
  const rank = ({ name }: Team): number =>
    USUAL.includes(name) ? USUAL.indexOf(name) : USUAL.length;
  catalog.teams.sort((a, b) => rank(a) - rank(b));
  return catalog;
}

async function readRoles(
  files: Map<string, TextFile>,
): Promise<{ roles: Map<string, Role>; faults: Map<string, Problem[]> }> {
  const read = new Map<string, Definition & { body: string }>();
  for (const [name, { path, text }] of files) {
    const [, lead = '', front, body = ''] =
      /^(\s*---[ \t]*\n)(.*?)\n---[ \t]*(?:\n|$)(.*)/s.exec(text) ?? [];
    const definition = await readDefinition(
      { path, text: front ?? '' },
      lead.split('\n').length - 1,
    );
    if (front === undefined)
      definition.problems[0]!.message =
        'A role starts with its settings between two lines of "---".';
    read.set(name, { ...definition, body: body.trim() });
  }

  /** A role's settings and instructions, with those of the roles that it extends. */
  function inherited(
    name: string,
    own: Definition,
    chain: string[],
  ): { settings: object; instructions: string } | undefined {
    const { value, body } = read.get(name)!;
    const parent = value?.extends;
    if (typeof parent !== 'string') return value && { settings: value, instructions: body };
    if (chain.includes(parent))
      return void own.report(
        ['extends'],
        `These roles extend each other in a cycle: ${[...chain, parent].join(' → ')}.`,
      );
    if (!read.get(parent)?.value)
      return void own.report(['extends'], `There is no usable role named "${parent}".`);
    const base = inherited(parent, own, [...chain, parent]);
    return (
      base && {
        settings: { ...base.settings, ...value },
        instructions: `${base.instructions}\n${body}`.trim(),
      }
    );
  }

  const [roles, faults] = [new Map<string, Role>(), new Map<string, Problem[]>()];
  for (const [name, definition] of read) {
    const whole = inherited(name, definition, [name]);
    const settings = whole && definition.check(RoleSettings, whole.settings);
    if (settings?.edit && settings.agent !== 'writer')
      definition.report(
        ['edit'],
        `Only a writer may edit, and this role's agent is ${settings.agent}.`,
      );
    if (settings && !whole.instructions)
      definition.report([], 'Write the instructions below the settings.');
    if (definition.problems.length > 0) faults.set(name, definition.problems);
    else roles.set(name, { ...settings!, name, instructions: whole!.instructions, lessons: [] });
  }
  return { roles, faults };
}

function checkStages(
  stages: Stage[],
  target: Team['target'],
  roles: Map<string, Role>,
  faults: Map<string, Problem[]>,
  definition: Definition,
): void {
  if (stages.length === 0) definition.report(['stages'], 'A team needs a stage.');
  if (target === 'new' && !stages.some(({ kind, when }) => kind === 'write' && when === 'always'))
    definition.report(['target'], 'A team that makes a new document needs a write stage.');

  stages.forEach((stage, index) => {
    const report = (key: string, message: string): void =>
      definition.report(['stages', index, key], message);
    const allowed: Agent[] =
      stage.kind === 'review' ? [target === 'change' ? 'reviewer' : 'editor'] : STAFF[stage.kind];
    const agents = stage.roles.flatMap((name) => roles.get(name)?.agent ?? []);
    for (const name of stage.roles) {
      const agent = roles.get(name)?.agent;
      if (faults.has(name)) definition.problems.push(faults.get(name)![0]!);
      else if (!agent) report('roles', `There is no role named "${name}".`);
      else if (!allowed.includes(agent))
        report(
          'roles',
          `The agent of "${name}" is ${agent}, and this stage takes only ${allowed.join(' or ')}.`,
        );
    }
    const mistakes: [boolean, string, string][] = [
      [
        stage.roles.length === 0 && stage.kind !== 'research' && stage.kind !== 'review',
        'kind',
        `A ${stage.kind} stage needs roles.`,
      ],
      [
        agents.includes('lead') && !agents.includes('researcher'),
        'roles',
        'A lead needs a researcher in its stage.',
      ],
      [
        agents.includes('analyst') && agents.length > 1,
        'roles',
        'An analyst needs a stage of its own, after the research.',
      ],
      [
        stage.kind === 'verify' && (target !== 'change' || stages[index - 1]?.kind !== 'review'),
        'kind',
        'A verify stage follows the review of a change. For a document, use factcheck.',
      ],
      [
        (stage.kind === 'reflect') !== (target === 'ticket'),
        'kind',
        'A reflect stage goes with "target: ticket", and no other stage does.',
      ],
      [
        stage.items !== undefined && stage.each !== 'item',
        'items',
        '"items" goes with "each: item".',
      ],
      [
        stage.when === 'facts-needed' && stage.kind !== 'research',
        'when',
        'Only a research stage can wait for facts to be needed.',
      ],
      [
        stage.when === 'requested' && stage.kind !== 'write',
        'when',
        'Only a write stage can wait for a request.',
      ],
    ];
    for (const [isMade, key, message] of mistakes) if (isMade) report(key, message);
  });
}
