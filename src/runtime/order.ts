import { t } from '@vscode/l10n';
import { randomBytes } from 'node:crypto';
import { Budget, DEFAULT_BUDGET } from '../core/budget';
import { BureauError } from '../core/errors';
import type { Team } from '../core/team';
import { BLANK_ORDER, type Order, type Snapshot } from '../core/ticket';
import { readChange, type Change } from '../sources/git/change';
import { PRIVATE_KEY } from '../sources/git/exclusions';
import { isConverted } from '../sources/readers';
import { isDocument } from '../sources/readers/read';
import { storeText } from '../sources/texts';
import { listFiles } from '../sources/walk';
import type { Workspace } from '../sources/workspace';
import { dismissals } from '../store/dismissals';
import { isProse } from '../text/blocks';
import { clip } from '../text/span';
import type { Request } from './api';
import { loadCatalog, ownDefinitions } from './catalog';
import { guidesFor, memoryFor, withLessons } from './memory';
import type { Office } from './office';
import { recall } from './recall';
import { teamsFor, type Occasion } from './staffing';
import { ownTurn } from './turns';

const MAX_REQUEST_LENGTH = 20_000;
const MAX_FILES = 500;

/** Checks a request, and takes the snapshots that its ticket will work from. */
export async function orderFor(
  request: Request,
  office: Office,
  occasion: Occasion = {},
): Promise<Order> {
  const { workspace, models, state } = office;
  await ownTurn();
  const change =
    request.change && (await readChange(workspace, request.change, workspace.unsaved()));
  const terms = termsOf(request, change?.title);

  // A branch is reviewed by its base's team, so that it cannot rewrite its own review.
  const catalog = await loadCatalog(
    office.media,
    change?.team ?? (await ownDefinitions(workspace)),
    request.team,
  );
  const teams = await teamsFor(request, occasion, catalog, models);
  const used = new Set([
    'router',
    ...teams.flatMap(({ stages }) => stages.flatMap(({ roles }) => roles)),
  ]);
  const roles = catalog.roles.filter(({ name }) => used.has(name));

  const named = (request.files ?? []).map((file) => ({ ...file, path: tidy(file.path) }));
  const files = change ? change.files.map(snapshotOf) : await snapshots(named, teams, office);
  const out = await destination(request, teams, workspace);
  const order: Order = {
    ...blankOrder(),
    ...occasion,
    ...terms,
    teams,
    roles: change?.team
      ? roles
      : await Promise.all(roles.map((role) => withLessons(role, workspace))),
    named: named.some(({ path }) => path === '.') ? [] : named.map(({ path }) => path),
    files,
    out,
    citations: request.citations ?? 'footnotes',
    guides:
      change?.rules ?? (await guidesFor([out.path, ...files.map(({ path }) => path)], workspace)),
    change: change
      ? {
          message: change.message,
          revision: change.revision,
          skipped: change.skipped,
          keys: change.skipped
            .filter(({ reason }) => reason === PRIVATE_KEY)
            .map(({ path }) => path),
          renamed: change.renamed,
          thorough: request.thorough ?? false,
        }
      : null,
    recalled: await recall(request.buildOn ?? [], office),
    dismissed: dismissals(state),
  };
  return change ? order : { ...order, ...(await memoryFor(order, workspace)) };
}

export function blankOrder(): Order {
  return { ...BLANK_ORDER, id: randomBytes(4).toString('hex') };
}

function termsOf(
  request: Request,
  title?: string,
): Pick<Order, 'objective' | 'constraints' | 'budget'> {
  const objective = [title, request.objective.trim()].filter(Boolean).join(': ');
  const constraints = (request.constraints ?? [])
    .map((constraint) => constraint.trim())
    .filter(Boolean);
  const budget = Budget.safeParse({ ...DEFAULT_BUDGET, ...request.budget }).data;
  if (!objective) throw new BureauError('usage', t`Say what the team is to do.`);
  if (objective.length + constraints.join('').length > MAX_REQUEST_LENGTH) {
    throw new BureauError(
      'usage',
      t`A request can have ${MAX_REQUEST_LENGTH} characters. Put the rest in a file, and name that.`,
    );
  }
  if (!budget) {
    throw new BureauError('usage', t`Each limit of a budget must be a number above zero.`);
  }
  return { objective, constraints, budget };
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
    if (!kind) {
      throw new BureauError('usage', t`There is no file or folder named ${path}.`, {
        type: 'show-explorer',
      });
    }
    if (kind === 'file') workspace.requireSendable(path);
    if (teams.every(searches)) continue;
    const paths =
      kind === 'file'
        ? [path]
        : (await listFiles(workspace, path === '.' ? [] : [path])).files.filter(isProse);
    if (paths.length === 0 && !teams.some(searches)) {
      throw new BureauError('usage', t`${path} holds no documents.`, { type: 'show-explorer' });
    }
    if (files.size + paths.length > MAX_FILES) {
      throw new BureauError('usage', t`A ticket can work on ${MAX_FILES} files. Name fewer.`, {
        type: 'show-explorer',
      });
    }
    for (const file of paths) {
      // A saved page is a source to a new document, but text to edit for other teams.
      const converted =
        isDocument(file) || (isConverted(file) && teams.every(({ target }) => target === 'new'));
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
  if (out !== undefined && /\.(pdf|docx?|odt|rtf|pptx|xlsx)$/i.test(out)) {
    throw new BureauError(
      'usage',
      t`Bureau writes text, so it cannot make ${out}. Name a .md file.`,
    );
  }
  if (out !== undefined) return { path: tidy(out), text: await workspace.readForModel(tidy(out)) };
  const words =
    objective
      .split(/[,.:;!?，。：；！？\n]/)[0]!
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const stem = [...words.slice(0, 8).join('-')].slice(0, 48).join('').replace(/-$/, '') || 'draft';
  let path = `${stem}.md`;
  for (
    let copy = 2;
    teams.some(({ target }) => target === 'new') && workspace.kindOf(path);
    copy++
  ) {
    path = `${stem}-${copy}.md`;
  }
  return { path, text: null };
}
