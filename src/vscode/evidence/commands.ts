import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { BureauError } from '../../core/errors';
import { isOutside } from '../../core/evidence';
import type { CheckedSource } from '../../runtime/evidence/check';
import type { Attention } from '../attention';
import type { Commands } from '../bureau';
import { notify } from '../notify';
import { pathOf } from '../paths';
import type { Desk, Runtimes } from '../runtimes';
import { budgetSetting, byDesk, startTicket } from '../start';
import {
  clickedSubjects,
  currentSubjects,
  describeSubjects,
  writingEditor,
  type Subject,
} from '../subjects';
import { hasMoved, type ClaimAddress } from './diagnostics';
import { compareSource, revealSource } from './sources';
import { announceCheck, announceNothing, announceVerdicts, showRefreshed } from './tallies';
import { traceClaim } from './trace';
import type { ClaimWatch, PlacedClaim } from './watch';

/** A hover or a quick fix names a claim, and a menu a file or folder. With neither, all count. */
type Argument = ClaimAddress | vscode.Uri | undefined;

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
    throw new BureauError('usage', t`That claim has changed since. Hover over it again.`);
  }

  function sourceAt(address: ClaimAddress): CheckedSource {
    return claimAt(address).sources[address.source ?? 0]!;
  }

  async function check(argument: Argument, web: boolean): Promise<void> {
    const { Notification, Window } = vscode.ProgressLocation;
    const options = { location: web ? Notification : Window, title: t`Checking evidence` };
    const claims = await vscode.window.withProgress(options, () =>
      Promise.all(scopesOf(argument).map(({ desk, paths }) => watch.check(desk, paths, web))),
    );
    announceCheck(claims.flat(), argument, web);
  }

  /** Opens a ticket in each root that has claims which need one. */
  async function repair(
    argument: Argument,
    needsIt: (claim: PlacedClaim) => boolean,
    open: (desk: Desk, claims: PlacedClaim[]) => Promise<void>,
    otherwise: string,
  ): Promise<void> {
    let isNeeded = false;
    for (const { desk, paths } of scopesOf(argument)) {
      const claims = (await watch.check(desk, paths)).filter(needsIt);
      isNeeded ||= claims.length > 0;
      if (claims.length > 0) await open(desk, claims);
    }
    if (!isNeeded) void notify('Information', otherwise);
  }

  async function refresh({ runtime }: Desk, claims: PlacedClaim[]): Promise<void> {
    if (!(await models.ensure())) return;
    // A page is known to be stale only if the user has had it fetched.
    const web = claims.some(({ sources }) =>
      sources.some(({ state, recorded }) => state === 'stale' && isOutside(recorded.path)),
    );
    const { id } = await runtime.refresh(documentsOf(claims), { web, budget: budgetSetting() });
    attention.follow(id, showRefreshed);
  }

  async function mend({ runtime }: Desk, claims: PlacedClaim[]): Promise<void> {
    attention.follow((await runtime.mend(documentsOf(claims))).id);
  }

  async function factCheck(subjects: Subject[]): Promise<void> {
    for (const [desk, own] of byDesk(runtimes, subjects)) {
      const objective = t`Fact-check ${describeSubjects(own)}`;
      const id = await startTicket(desk, { objective, team: 'fact-check' }, own);
      attention.follow(id, (ticket) => announceVerdicts(ticket, t`Watch Supported Claims`));
    }
  }

  return {
    checkEvidence: (argument: Argument) => check(argument, false),
    checkWebEvidence: (argument: Argument) => check(argument, true),
    revealSource: (address: ClaimAddress) => revealSource(claimAt(address).root, sourceAt(address)),
    compareSource: (address: ClaimAddress) => compareSource(sourceAt(address)),

    refreshEvidence: (argument: Argument) =>
      repair(argument, ({ state }) => state === 'stale', refresh, t`No claim is stale.`),

    mendLinks: (argument: Argument) => repair(argument, hasMoved, mend, t`No link needs mending.`),

    async traceClaim(argument: Argument) {
      let claim = isAddress(argument) ? claimAt(argument) : undefined;
      const editor = writingEditor();
      if (!claim && editor) {
        const { uri } = editor.document;
        for (const { desk, paths } of scopesOf(uri)) await watch.check(desk, paths);
        claim = watch.at(uri, editor.selection).at(-1);
      }
      if (!claim) return announceNothing(t`There is no recorded claim at the cursor.`);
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
      if (subjects.length > 0 && (await models.ensure())) await factCheck(subjects);
    },
  };
}

function isAddress(argument: Argument): argument is ClaimAddress {
  return argument !== undefined && !(argument instanceof vscode.Uri);
}

function documentsOf(claims: PlacedClaim[]): string[] {
  return [...new Set(claims.map(({ document }) => document))];
}
