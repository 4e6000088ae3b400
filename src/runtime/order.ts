import { randomBytes } from 'node:crypto';
import { posix } from 'node:path';
import { prettifyError } from 'zod';
import { Budget, DEFAULT_BUDGET } from '../core/budget';
import { parseClaims, recordPathOf } from '../core/claim';
import { BureauError } from '../core/errors';
import type { Models } from '../core/ports';
import { Tree, type Team } from '../core/team';
import { BLANK_ORDER, type Order, type Snapshot } from '../core/ticket';
import { readChange, type Change } from '../sources/git/change';
import { listFiles } from '../sources/walk';
import type { Workspace } from '../sources/workspace';
import { isConverted } from '../sources/readers';
import { storeText } from '../sources/texts';
import { dismissals } from '../store/dismissals';
import { isProse } from '../text/blocks';
import { clip } from '../text/span';
import type { Request } from './api';
import type { Catalog } from './catalog';
import type { Office } from './office';
import { recall } from './recall';

const MAX_REQUEST_LENGTH = 20_000;
const MAX_FILES = 500;
const GUIDES = [
  'AGENTS.md',
  'STYLE.md',
  'STYLEGUIDE.md',
  'STYLE_GUIDE.md',
  'style-guide.md',
  'styleguide.md',
];

/** Checks a request, and takes the snapshots that its ticket will work from. */
export async function orderFor(
  request: Request,
  catalog: Catalog,
  office: Office,
  stale: Order['stale'] = [],
): Promise<Order> {
  const { workspace, models, state } = office;
  const change =
    request.change && (await readChange(workspace, request.change, workspace.unsaved()));
  const objective = [change && `Review ${change.title}`, request.objective.trim()]
    .filter(Boolean)
    .join(': ');
  const constraints = (request.constraints ?? [])
    .map((constraint) => constraint.trim())
    .filter(Boolean);
  if (!objective) throw new BureauError('usage', 'Say what the team is to do.');
  if (objective.length + constraints.join('').length > MAX_REQUEST_LENGTH) {
    throw new BureauError(
      'usage',
      `A request can have ${MAX_REQUEST_LENGTH} characters. Put the rest in a file, and name that.`,
    );
  }
  const budget = Budget.safeParse({ ...DEFAULT_BUDGET, ...request.budget });
  if (!budget.success)
    throw new BureauError('usage', 'Each limit of a budget must be a number above zero.');

  const named = (request.files ?? []).map((file) => ({ ...file, path: tidy(file.path) }));
  const teams = await staffable(
    candidates(request, catalog.teams, stale.length > 0).map((team) => tuned(team, request.tree)),
    models,
  );
  const files = change ? change.files.map(snapshotOf) : await snapshots(named, teams, office);
  const out = await destination(request, teams, workspace);
  const used = new Set([
    'router',
    ...teams.flatMap(({ stages }) => stages.flatMap(({ roles }) => roles)),
  ]);
  return {
    ...blankOrder(),
    stale,
    citations: request.citations ?? 'footnotes',
    records: await recordsFor(teams, files, workspace),
    objective,
    constraints,
    teams,
    roles: catalog.roles.filter(({ name }) => used.has(name)),
    named: named.some(({ path }) => path === '.') ? [] : named.map(({ path }) => path),
    files,
    out,
    guides:
      change?.rules ?? (await guidesFor([out.path, ...files.map(({ path }) => path)], workspace)),
    change: change
      ? {
          message: change.message,
          revision: change.revision,
          skipped: change.skipped,
          thorough: request.thorough ?? false,
        }
      : null,
    recalled: await recall(request.buildOn ?? [], office),
    dismissed: dismissals(state),
    budget: budget.data,
  };
}

export function blankOrder(): Order {
  return { ...BLANK_ORDER, id: randomBytes(4).toString('hex') };
}

async function recordsFor(
  teams: Team[],
  files: Snapshot[],
  workspace: Workspace,
): Promise<Order['records']> {
  const checksFacts = teams.some(({ stages }) => stages.some(({ kind }) => kind === 'factcheck'));
  const records: Order['records'] = [];
  for (const path of checksFacts ? files.map((file) => recordPathOf(file.path)) : []) {
    const text = await workspace.read(path);
    // A damaged record is reported now, before any model is paid.
    parseClaims(path, text ?? '');
    records.push({ path, text });
  }
  return records;
}

function snapshotOf({ path, after, ...change }: Change['files'][number]): Snapshot {
  return { path, text: after, selection: null, change };
}

/** `..` is left in, to be refused. */
function tidy(path: string): string {
  return (
    path
      .split('/')
      .filter((part, index) => (index === 0 ? part !== '.' : part && part !== '.'))
      .join('/') || '.'
  );
}

function candidates(
  { team: name, files = [], out, change }: Request,
  teams: Team[],
  hasStale: boolean,
): Team[] {
  const misfit = ({ target }: Team): string | undefined => {
    if ((target === 'change') !== (change !== undefined))
      return change ? 'does not review changes' : 'reviews changes: use the review command';
    if (target === 'claims')
      return hasStale ? undefined : 'works on stale claims: check the evidence, then refresh it';
    if (target !== 'files') return undefined;
    if (files.length === 0) return 'needs a file to work on';
    if (files.some(({ path }) => /\.(pdf|docx)$/i.test(path))) return 'can edit only text files';
    return out === undefined
      ? undefined
      : 'works on files where they are, so it takes no output path';
  };
  if (name === undefined) return teams.filter((team) => !misfit(team));
  const team = teams.find((candidate) => candidate.name === name);
  if (!team)
    throw new BureauError(
      'usage',
      `There is no team named ${name}. The teams are ${teams.map((t) => t.name).join(', ')}.`,
    );
  if (misfit(team)) throw new BureauError('usage', `The ${name} team ${misfit(team)}.`);
  return [team];
}

function tuned(team: Team, settings: Request['tree']): Team {
  const stages = team.stages.map((stage) => {
    const tree = stage.tree && Tree.safeParse({ ...stage.tree, ...settings });
    if (tree?.error)
      throw new BureauError(
        'usage',
        `The research settings are wrong. ${prettifyError(tree.error)}`,
      );
    return tree ? { ...stage, tree: tree.data } : stage;
  });
  return { ...team, stages };
}

/** With no model, a team that only reviews documents still runs the checks in code. */
async function staffable(teams: Team[], models: Models): Promise<Team[]> {
  const stages = teams.flatMap((team) => team.stages).filter(({ when }) => when === 'always');
  try {
    await Promise.all(stages.flatMap(({ roles }) => roles.map((role) => models.describe(role))));
    return teams;
  } catch (error) {
    if (
      !(error instanceof BureauError) ||
      teams.some(({ target }) => target !== 'files') ||
      stages.some(({ kind }) => kind !== 'review')
    )
      throw error;
    return teams.map((team) => ({
      ...team,
      stages: team.stages.map((stage) =>
        stage.kind === 'review' ? { ...stage, roles: [] } : stage,
      ),
    }));
  }
}

async function snapshots(
  named: NonNullable<Request['files']>,
  teams: Team[],
  { workspace, state }: Office,
): Promise<Snapshot[]> {
  // A team that searches finds the named files by itself, however many they are.
  const searches = ({ target, stages }: Team): boolean =>
    target === 'new' && stages.every(({ roles }) => roles.length > 0);
  const files = new Map<string, Snapshot>();
  for (const { path, selection } of named) {
    const kind = workspace.kindOf(path);
    if (!kind) throw new BureauError('usage', `There is no file or folder named ${path}.`);
    if (kind === 'file') workspace.requireSendable(path);
    if (teams.every(searches)) continue;
    const paths =
      kind === 'file'
        ? [path]
        : (await listFiles(workspace, path === '.' ? [] : [path])).files.filter(isProse);
    if (paths.length === 0 && !teams.some(searches))
      throw new BureauError('usage', `${path} holds no documents.`);
    if (files.size + paths.length > MAX_FILES)
      throw new BureauError('usage', `A ticket can work on ${MAX_FILES} files. Name fewer.`);
    for (const file of paths) {
      const converted = isConverted(file) && teams.every(({ target }) => target === 'new');
      const text =
        (await (converted ? workspace.extract(file) : workspace.readForModel(file))) ?? '';
      if (converted) storeText(state, text);
      const span = selection && clip(selection, { start: 0, end: text.length });
      files.set(file, {
        path: file,
        text,
        converted,
        selection: span && span.start < span.end ? span : null,
      });
    }
  }
  return [...files.values()];
}

async function destination(
  { objective, out }: Request,
  teams: Team[],
  workspace: Workspace,
): Promise<Order['out']> {
  if (out !== undefined) return { path: tidy(out), text: await workspace.readForModel(tidy(out)) };
  const words =
    objective
      .split(/[,.:;!?，。：；！？\n]/)[0]!
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const stem = [...words.slice(0, 8).join('-')].slice(0, 48).join('').replace(/-$/, '') || 'draft';
  let path = `${stem}.md`;
  for (let copy = 2; teams.some(({ target }) => target === 'new') && workspace.kindOf(path); copy++)
    path = `${stem}-${copy}.md`;
  return { path, text: null };
}

/** The guides in each folder from the root down to the files. */
async function guidesFor(paths: string[], workspace: Workspace): Promise<Order['guides']> {
  const folders = new Set(['']);
  for (const path of paths) {
    for (let folder = posix.dirname(path); folder !== '.'; folder = posix.dirname(folder))
      folders.add(folder);
  }
  const places = [...folders]
    .sort()
    .flatMap((folder) => GUIDES.map((name) => ({ folder, path: posix.join(folder, name) })));
  const guides: Order['guides'] = [];
  for (const place of [
    ...places,
    ...GUIDES.slice(1).map((name) => ({ folder: '', path: `docs/${name}` })),
  ]) {
    // A guide that may not be sent is left out, as its owner meant.
    const text = await workspace
      .read(place.path)
      .then((found) => found && workspace.readForModel(place.path))
      .catch(() => null);
    const globs = [place.folder ? `/${place.folder.replace(/[\\*?[\]]/g, '\\$&')}/` : '*'];
    // Where names ignore case, two of the names can be one file.
    const isKnown = guides.some((guide) => guide.text === text && guide.globs[0] === globs[0]);
    if (text && !isKnown) guides.push({ path: place.path, globs, text });
  }
  return guides;
}
