import * as vscode from 'vscode';
import { BureauError } from '../../core/errors';
import type { CheckedSource } from '../../runtime/evidence/check';
import type { Attention } from '../attention';
import type { Commands } from '../bureau';
import { notify, type Buttons } from '../notify';
import { pathOf } from '../paths';
import { count } from '../plain';
import { budgetSetting } from '../start';
import type { Desk, Runtimes } from '../runtimes';
import { clickedSubjects, currentSubjects, writingEditor } from '../subjects';
import { awaitsWeb, hasMoved, type ClaimAddress } from './diagnostics';
import { factCheck } from './factcheck';
import { compareSource, revealSource } from './sources';
import { traceClaim } from './trace';
import type { ClaimWatch, PlacedClaim } from './watch';

/** A hover or a quick fix names a claim, and a menu a file or folder. With neither, all count. */
type Argument = ClaimAddress | vscode.Uri | undefined;

const UNWATCHED = 'Accept a cited draft, or fact-check a document, to have its claims watched.';

export function evidenceCommands(
  runtimes: Runtimes,
  watch: ClaimWatch,
  models: { ensure(): Promise<boolean> },
  attention: Attention,
): Commands {
  function scopesOf(argument: Argument): { desk: Desk; paths: string[] }[] {
    if (!argument) return runtimes.all().map((desk) => ({ desk, paths: [] }));
    const uri = argument instanceof vscode.Uri ? argument : vscode.Uri.parse(argument.uri);
    const desk = runtimes.deskFor(uri);
    const path = pathOf(desk.root, uri);
    return path ? [{ desk, paths: [path] }] : [];
  }

  function claimAt({ uri, line, character }: ClaimAddress): PlacedClaim {
    const place = new vscode.Range(line, character, line, character);
    const claim = watch.at(vscode.Uri.parse(uri), place).at(-1);
    if (claim) return claim;
    throw new BureauError('usage', 'That claim has changed since. Hover over it again.');
  }

  function sourceAt(address: ClaimAddress): CheckedSource {
    return claimAt(address).sources[address.source ?? 0]!;
  }

  async function check(argument: Argument, web: boolean): Promise<void> {
    const { Notification, Window } = vscode.ProgressLocation;
    const options = { location: web ? Notification : Window, title: 'Checking evidence' };
    const claims = await vscode.window.withProgress(options, () =>
      Promise.all(scopesOf(argument).map(({ desk, paths }) => watch.check(desk, paths, web))),
    );
    void announce(claims.flat(), argument, web);
  }

  /** Opens a ticket in each root that has claims which need one. Resolves to the first one's id. */
  async function repair(
    argument: Argument,
    needsIt: (claim: PlacedClaim) => boolean,
    open: (desk: Desk, claims: PlacedClaim[]) => Promise<{ id: string } | undefined>,
    otherwise: string,
  ): Promise<string | undefined> {
    const tickets: ({ id: string } | undefined)[] = [];
    for (const { desk, paths } of scopesOf(argument)) {
      const claims = (await watch.check(desk, paths)).filter(needsIt);
      if (claims.length === 0) continue;
      const ticket = await open(desk, claims);
      if (ticket) attention.follow(ticket.id);
      tickets.push(ticket);
    }
    if (tickets.length === 0) void notify('Information', otherwise);
    return tickets[0]?.id;
  }

  async function refresh(
    { runtime }: Desk,
    claims: PlacedClaim[],
  ): Promise<{ id: string } | undefined> {
    if (!(await models.ensure())) return undefined;
    // A page is known to be stale only if the user has had it fetched.
    const web = claims.some(({ sources }) =>
      sources.some(({ state, recorded }) => state === 'stale' && /^https?:/.test(recorded.path)),
    );
    return runtime.refresh(documentsOf(claims), { web, budget: budgetSetting() });
  }

  return {
    checkEvidence: (argument: Argument) => check(argument, false),
    checkWebEvidence: (argument: Argument) => check(argument, true),
    revealSource: (address: ClaimAddress) => revealSource(claimAt(address).root, sourceAt(address)),
    compareSource: (address: ClaimAddress) => compareSource(sourceAt(address)),

    refreshEvidence: (argument: Argument) =>
      repair(argument, ({ state }) => state === 'stale', refresh, 'No claim is stale.'),

    mendLinks: (argument: Argument) =>
      repair(
        argument,
        hasMoved,
        ({ runtime }, claims) => runtime.mend(documentsOf(claims)),
        'No link needs mending.',
      ),

    async traceClaim(argument: Argument) {
      let claim = isAddress(argument) ? claimAt(argument) : undefined;
      const editor = writingEditor();
      if (!claim && editor) {
        const { uri } = editor.document;
        for (const { desk, paths } of scopesOf(uri)) await watch.check(desk, paths);
        claim = watch.at(uri, editor.selection).at(-1);
      }
      if (!claim) {
        const message = `There is no recorded claim at the cursor. ${UNWATCHED}`;
        return void notify('Information', message, { 'Fact-Check': ['bureau.factCheck'] });
      }
      const { ticket } = claim.record.origin;
      const known = runtimes.tickets().find(({ id }) => id === ticket);
      return traceClaim(claim, known);
    },

    async factCheck(argument: Argument, selected: unknown) {
      let subjects = clickedSubjects(argument, selected);
      if (isAddress(argument)) {
        const { uri, start, end } = claimAt(argument);
        subjects = [{ uri, selection: { start, end } }];
      }
      if (subjects.length === 0) subjects = await currentSubjects();
      if (subjects.length === 0 || !(await models.ensure())) return undefined;
      return factCheck(runtimes, attention, subjects);
    },
  };
}

function isAddress(argument: Argument): argument is ClaimAddress {
  return argument !== undefined && !(argument instanceof vscode.Uri);
}

function documentsOf(claims: PlacedClaim[]): string[] {
  return [...new Set(claims.map(({ document }) => document))];
}

function announce(claims: PlacedClaim[], scope: Argument, web: boolean): Promise<void> {
  if (claims.length === 0) {
    const message = `No claims are recorded here. ${UNWATCHED}`;
    return notify('Information', message, { 'Fact-Check': ['bureau.factCheck'] });
  }
  const [fresh, stale, unchecked] = ['fresh', 'stale', 'unchecked'].map(
    (wanted) => claims.filter(({ state }) => state === wanted).length,
  );
  const buttons: Buttons = {};
  if (stale) buttons.Refresh = ['bureau.refreshEvidence', scope];
  if (stale || unchecked) buttons['Show Problems'] = ['workbench.actions.view.problems'];
  if (claims.some(hasMoved)) buttons['Mend Links'] = ['bureau.mendLinks', scope];
  if (!web && claims.some(awaitsWeb)) buttons['Check the Web'] = ['bureau.checkWebEvidence', scope];
  const where = count(new Set(claims.map(({ uri }) => uri.toString())).size, 'document');
  const tally = `${fresh} fresh, ${stale} stale, ${unchecked} unchecked`;
  const message = `${count(claims.length, 'claim')} in ${where}: ${tally}.`;
  return notify(stale ? 'Warning' : 'Information', message, buttons);
}
