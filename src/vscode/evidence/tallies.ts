import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { pendingHunks } from '../../core/proposal';
import { openFindings, type Ticket } from '../../core/ticket';
import { count } from '../../text/count';
import { notify, type Buttons } from '../notify';
import { isDecidable } from '../summary';
import { awaitsWeb, hasMoved } from './diagnostics';
import type { PlacedClaim } from './watch';

// Says what a check found, and offers the next step. A diff of the record alone would tell little.

export function announceNothing(what: string): void {
  const advice = t`Accept a cited draft, or fact-check a document, to have its claims watched.`;
  void notify('Information', `${what} ${advice}`, { [t`Fact-Check`]: ['bureau.factCheck'] });
}

/** `scope` is what was checked, and so what the buttons act on. */
export function announceCheck(claims: PlacedClaim[], scope: unknown, web: boolean): void {
  if (claims.length === 0) return announceNothing(t`No claims are recorded here.`);
  const amount = (wanted: PlacedClaim['state']): number =>
    claims.filter(({ state }) => state === wanted).length;
  const [fresh, stale, unchecked] = [amount('fresh'), amount('stale'), amount('unchecked')];
  const buttons: Buttons = {};
  if (stale) buttons[t`Refresh`] = ['bureau.refreshEvidence', scope];
  if (stale || unchecked) buttons[t`Show Problems`] = ['workbench.actions.view.problems'];
  if (claims.some(hasMoved)) buttons[t`Mend Links`] = ['bureau.mendLinks', scope];
  if (!web && claims.some(awaitsWeb)) {
    buttons[t`Check the Web`] = ['bureau.checkWebEvidence', scope];
  }
  const { size } = new Set(claims.map(({ uri }) => uri.toString()));
  const where = size === 1 ? t`1 document` : t`${size} documents`;
  const message = t`${count(claims.length, 'claim')} in ${where}: ${fresh} fresh, ${stale} stale, ${unchecked} unchecked.`;
  void notify(stale ? 'Warning' : 'Information', message, buttons);
}

export function announceVerdicts(ticket: Ticket, accept: string): Promise<void> {
  const { id } = ticket;
  const [gap] = ticket.gaps;
  const findings = openFindings(ticket);
  const at = (level: string): number => findings.filter((each) => each.level === level).length;
  const checked = count(findings.length, 'claim');
  const tally = t`Checked ${checked}: ${at('optional')} supported, ${at('must')} contradicted, ${at('should')} in doubt.`;
  const caveat = gap ? t`Left open: ${gap}` : '';
  return notify('Information', `${tally} ${caveat}`, {
    ...(isDecidable(ticket) && { [accept]: ['bureau.acceptAll', { id }] }),
    [t`Open Report`]: ['bureau.openReport', { id }],
  });
}

export async function showRefreshed(ticket: Ticket): Promise<void> {
  const edits = pendingHunks(ticket.proposal.filter(({ isRecord }) => !isRecord));
  if (edits.length === 0) await announceVerdicts(ticket, t`Update the Record`);
  else await vscode.commands.executeCommand('bureau.openProposal', { id: ticket.id });
}
