import { t } from '@vscode/l10n';
import { prettifyError } from 'zod';
import { BureauError } from '../core/errors';
import type { Models } from '../core/ports';
import { mayEdit, Tree, type Role, type Team } from '../core/team';
import type { Order } from '../core/ticket';
import { isDocument } from '../sources/readers/read';
import type { Request } from './api';
import type { Catalog } from './catalog';

/** What a ticket is about, besides what the user asked. */
export type Occasion = Partial<Pick<Order, 'stale' | 'retrospect'>>;

/** The team that the user named, or those that the router may pick from. */
export async function teamsFor(
  request: Request,
  occasion: Occasion,
  catalog: Catalog,
  models: Models,
): Promise<Team[]> {
  const fits = (team: Team): boolean => !misfitOf(team, request, occasion, catalog.roles);
  const teams =
    request.team === undefined ? catalog.teams.filter(fits) : [named(request, occasion, catalog)];
  if (teams.length === 0) throw new BureauError('usage', t`No team can take this request.`);
  return staffable(
    teams.map((team) => tuned(team, request.tree)),
    models,
  );
}

function named(request: Request, occasion: Occasion, { teams, roles, problems }: Catalog): Team {
  const mistakes = problems.filter(({ team }) => team === request.team);
  if (mistakes[0]) {
    const faults = mistakes.map(({ path, line, message }) => `${path}:${line}: ${message}`);
    const { path, line } = mistakes[0];
    throw new BureauError('usage', [...new Set(faults)].join('\n'), {
      type: 'open-file',
      path,
      line,
    });
  }
  const team = teams.find(({ name }) => name === request.team);
  if (!team) {
    const wanted = request.team!;
    const names = teams.map(({ name }) => name).join(', ');
    const hasBase = request.change?.kind === 'branch' || request.change?.kind === 'commit';
    throw new BureauError(
      'usage',
      hasBase
        ? t`The base has no team named ${wanted}. Teams come from the base of a branch or a commit, so that a change cannot rewrite its own review. Commit the team there first, or review uncommitted or staged changes.`
        : t`There is no team named ${wanted}. The teams are ${names}.`,
    );
  }
  const misfit = misfitOf(team, request, occasion, roles);
  if (misfit) throw new BureauError('usage', misfit);
  return team;
}

function misfitOf(
  { name, target, stages }: Team,
  { files = [], out, change }: Request,
  occasion: Occasion,
  roles: Role[],
): string | undefined {
  if (change) return target === 'change' ? undefined : t`The ${name} team does not review changes.`;
  switch (target) {
    case 'new':
      return undefined;
    case 'change':
      return t`The ${name} team reviews changes: use the review command.`;
    case 'claims':
      return occasion.stale
        ? undefined
        : t`The ${name} team works on stale claims: check the evidence, then refresh it.`;
    case 'ticket':
      return occasion.retrospect
        ? undefined
        : t`The ${name} team looks back on a ticket: use the reflect command.`;
    case 'files': {
      if (files.length === 0) return t`The ${name} team needs a file to work on.`;
      if (out !== undefined) {
        return t`The ${name} team works on files where they are, so it takes no output path.`;
      }
      const cast = stages.flatMap((stage) => stage.roles);
      const writers = roles.filter((role) => role.agent === 'writer' && cast.includes(role.name));
      return writersMisfitOf(
        name,
        writers,
        files.map(({ path }) => path),
      );
    }
  }
}

function writersMisfitOf(team: string, writers: Role[], paths: string[]): string | undefined {
  // A file that no writer may edit is only read, so it may be of any format.
  const isForAll = (path: string): boolean => writers.every((writer) => mayEdit(writer, path));
  if (paths.filter(isDocument).some(isForAll)) return t`The ${team} team can edit only text files.`;
  const editable = paths.filter((path) => !isDocument(path));
  const idle = writers.find((writer) => !editable.some((path) => mayEdit(writer, path)));
  if (!idle) return undefined;
  const globs = idle.edit ?? idle.read;
  return globs
    ? t`The ${team} team edits only files that match ${globs.join(', ')}.`
    : t`The ${team} team can edit only text files.`;
}

function tuned(team: Team, settings: Request['tree']): Team {
  const stages = team.stages.map((stage) => {
    const tree = stage.tree && Tree.safeParse({ ...stage.tree, ...settings });
    if (tree?.error) {
      throw new BureauError(
        'usage',
        t`The research settings are wrong. ${prettifyError(tree.error)}`,
        { type: 'open-settings', setting: 'bureau.research' },
      );
    }
    return tree ? { ...stage, tree: tree.data } : stage;
  });
  return { ...team, stages };
}

/** With no model, a team that only reviews documents still runs the checks in code. */
async function staffable(teams: Team[], models: Models): Promise<Team[]> {
  const stages = teams.flatMap((team) => team.stages).filter(({ when }) => when === 'always');
  try {
    await Promise.all(
      [...new Set(stages.flatMap(({ roles }) => roles))].map((role) => models.describe(role)),
    );
    return teams;
  } catch (error) {
    const onlyProofreads =
      teams.every(({ target }) => target === 'files') &&
      stages.every(({ kind }) => kind === 'review');
    if (!(error instanceof BureauError) || !onlyProofreads) throw error;
    return teams.map((team) => ({
      ...team,
      stages: team.stages.map((stage) =>
        stage.kind === 'review' ? { ...stage, roles: [] } : stage,
      ),
    }));
  }
}
