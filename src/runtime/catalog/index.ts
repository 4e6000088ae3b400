import { t } from '@vscode/l10n';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { STAFF, TeamSettings, type Agent, type Role, type Stage, type Team } from '../../core/team';
import type { TextFile } from '../../sources/git/snapshot';
import type { Workspace } from '../../sources/workspace';
import { normalize } from '../../text/span';
import { readDefinition, type Definition, type Problem } from './definition';
import { readRole, type Files } from './role';

export type { Problem, TextFile };

type Entry = [string, () => TextFile];
type Cast = Map<string, Awaited<ReturnType<typeof readRole>>>;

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
      // A file that cannot be read counts as empty, which is a mistake in that file alone.
      if (/\.(ya?ml|md)$/i.test(name)) {
        files.push({ path, text: (await workspace.readForModel(path).catch(() => null)) ?? '' });
      }
    }
  }
  return files;
}

/**
 * Each team and role is named after its file, and one of the workspace's own replaces a built-in
 * one. Given the name of a team that exists, it reads only that team and its roles.
 */
export async function loadCatalog(
  media: string,
  own: TextFile[] = [],
  only?: string,
): Promise<Catalog> {
  function filesOf(kind: keyof typeof KINDS): Files {
    const builtIn = readdirSync(join(media, kind))
      .sort()
      .map((name): Entry => [
        name,
        () => ({
          path: `${kind}/${name}`,
          text: normalize(readFileSync(join(media, kind, name), 'utf8')),
        }),
      ]);
    const theirs = own
      .filter(({ path }) => path.startsWith(`.bureau/${kind}/`) && KINDS[kind].test(path))
      .map((file): Entry => [file.path, () => file]);
    return new Map([...builtIn, ...theirs].map(([path, read]) => [posix.parse(path).name, read]));
  }

  const [teamFiles, roleFiles] = [filesOf('teams'), filesOf('roles')];
  const isNarrow = only !== undefined && teamFiles.has(only);
  const cast: Cast = new Map();
  async function hire(names: Iterable<string>): Promise<void> {
    for (const name of names) {
      if (roleFiles.has(name) && !cast.has(name)) cast.set(name, await readRole(name, roleFiles));
    }
  }
  await hire(isNarrow ? [] : roleFiles.keys());

  const [teams, problems]: [Team[], Catalog['problems']] = [[], []];
  for (const name of isNarrow ? [only] : teamFiles.keys()) {
    const definition = await readDefinition(teamFiles.get(name)!());
    // A name inside the file is harmless, but the file's own name counts.
    delete definition.value?.name;
    const team = definition.value && definition.check(TeamSettings, definition.value);
    await hire(team?.stages.flatMap(({ roles }) => roles) ?? []);
    if (team) checkStages(team.stages, team.target, cast, definition);
    if (definition.problems.length === 0) teams.push({ ...team!, name });
    problems.push(...definition.problems.map((problem) => ({ ...problem, team: name })));
  }
  const rank = ({ name }: Team): number =>
    USUAL.includes(name) ? USUAL.indexOf(name) : USUAL.length;
  return {
    teams: teams.sort((a, b) => rank(a) - rank(b)),
    roles: [...cast.values()].flatMap(({ role }) => role ?? []),
    problems: [...[...cast.values()].flatMap((member) => member.problems), ...problems],
  };
}

/** A team's text, and the path at which the workspace has, or would have, its own version. */
export function teamFile(media: string, own: TextFile[], name: string): TextFile | undefined {
  const theirs = own.find(({ path }) => path.replace(KINDS.teams, '') === `.bureau/teams/${name}`);
  const builtIn = join(media, 'teams', `${name}.yaml`);
  if (theirs || !existsSync(builtIn)) return theirs;
  return { path: `.bureau/teams/${name}.yaml`, text: normalize(readFileSync(builtIn, 'utf8')) };
}

function checkStages(
  stages: Stage[],
  target: Team['target'],
  cast: Cast,
  definition: Definition,
): void {
  if (stages.length === 0) definition.report(['stages'], t`A team needs a stage.`);
  if (target === 'new' && !stages.some(({ kind, when }) => kind === 'write' && when === 'always')) {
    definition.report(['target'], t`A team that makes a new document needs a write stage.`);
  }

  stages.forEach((stage, index) => {
    const report = (key: string, message: string): void =>
      definition.report(['stages', index, key], message);
    const allowed: Agent[] =
      stage.kind === 'review' ? [target === 'change' ? 'reviewer' : 'editor'] : STAFF[stage.kind];
    const agents = stage.roles.flatMap((name) => cast.get(name)?.role?.agent ?? []);
    for (const name of stage.roles) {
      const { role, problems: [fault] = [] } = cast.get(name) ?? {};
      const agent = role?.agent;
      if (fault) definition.problems.push(fault);
      else if (!agent) report('roles', t`There is no role named "${name}".`);
      else if (!allowed.includes(agent)) {
        report(
          'roles',
          t`The agent of "${name}" is ${agent}, and this stage takes only ${allowed.join(', ')}.`,
        );
      }
    }
    const mistakes: [boolean, string, string][] = [
      [
        stage.roles.length === 0 && stage.kind !== 'research' && stage.kind !== 'review',
        'kind',
        t`A ${stage.kind} stage needs roles.`,
      ],
      [
        agents.includes('lead') && !agents.includes('researcher'),
        'roles',
        t`A lead needs a researcher in its stage.`,
      ],
      [
        agents.includes('analyst') && agents.length > 1,
        'roles',
        t`An analyst needs a stage of its own, after the research.`,
      ],
      [
        stage.kind === 'verify' && (target !== 'change' || stages[index - 1]?.kind !== 'review'),
        'kind',
        t`A verify stage follows the review of a change. For a document, use factcheck.`,
      ],
      [
        (stage.kind === 'reflect') !== (target === 'ticket'),
        'kind',
        t`A reflect stage goes with "target: ticket", and no other stage does.`,
      ],
      [
        stage.items !== undefined && stage.each !== 'item',
        'items',
        t`"items" goes with "each: item".`,
      ],
      [
        stage.when === 'facts-needed' && stage.kind !== 'research',
        'when',
        t`Only a research stage can wait for facts to be needed.`,
      ],
      [
        stage.when === 'requested' && stage.kind !== 'write',
        'when',
        t`Only a write stage can wait for a request.`,
      ],
    ];
    for (const [isMade, key, message] of mistakes) if (isMade) report(key, message);
  });
}
