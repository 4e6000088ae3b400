import * as vscode from 'vscode';
import { pendingHunks } from '../../core/proposal';
import { openFindings, type Ticket } from '../../core/ticket';
import { notify, type Buttons } from '../notify';
import { count } from '../plain';
import { isDecidable } from '../summary';
import { awaitsWeb, hasMoved } from './diagnostics';
import type { PlacedClaim } from './watch';

// Says what a check found, and offers the next step. A diff of the record alone would tell little.

export function announceNothing(what: string): void {
  const advice = 'Accept a cited draft, or fact-check a document, to have its claims watched.';
  void notify('Information', `${what} ${advice}`, { 'Fact-Check': ['bureau.factCheck'] });
}

/** `scope` is what was checked, and so what the buttons act on. */
export function announceCheck(claims: PlacedClaim[], scope: unknown, web: boolean): void {
  if (claims.length === 0) return announceNothing('No claims are recorded here.');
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
  void notify(stale ? 'Warning' : 'Information', message, buttons);
}

export function announceVerdicts(ticket: Ticket, accept: string): Promise<void> {
  const { id, gaps } = ticket;
  const findings = openFindings(ticket);
  const at = (level: string): number => findings.filter((each) => each.level === level).length;
  const tally = `${at('optional')} supported, ${at('must')} contradicted, ${at('should')} in doubt`;
  const caveat = gaps.length > 0 ? ` Left open: ${gaps[0]}` : '';
  return notify('Information', `Checked ${count(findings.length, 'claim')}: ${tally}.${caveat}`, {
    ...(isDecidable(ticket) && { [accept]: ['bureau.acceptAll', { id }] }),
    'Open Report': ['bureau.openReport', { id }],
  });
}

export async function showRefreshed(ticket: Ticket): Promise<void> {
  const edits = pendingHunks(ticket.proposal.filter(({ isRecord }) => !isRecord));
  if (edits.length === 0) await announceVerdicts(ticket, 'Update the Record');
  else await vscode.commands.executeCommand('bureau.openProposal', { id: ticket.id });
}
