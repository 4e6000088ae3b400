import * as vscode from 'vscode';
import type { Claim } from '../../core/claim';
import { hunksOf } from '../../core/proposal';
import type { Ticket } from '../../core/ticket';
import { count, plain } from '../plain';
import { addressOf, NOT_QUOTED } from './diagnostics';
import { VERDICTS } from './hover';
import { canReveal, labelOf } from './sources';
import type { PlacedClaim } from './watch';

interface Row extends vscode.QuickPickItem {
  run?: [command: string, argument: unknown];
}

const REVIEWS = { approved: 'approved', needs_revision: 'needs revision', blocked: 'blocked' };

/** Lists a claim's way into the document. The record has the outline; its ticket, the details. */
export async function traceClaim(claim: PlacedClaim, ticket: Ticket | undefined): Promise<void> {
  const sources = claim.sources.map((source, index): Row => ({
    label: `$(quote) ${plain(labelOf(source), 100)}`,
    description: source.state,
    detail: plain(source.recorded.quote ?? NOT_QUOTED, 200),
    run: canReveal(source) ? ['bureau.revealSource', addressOf(claim, index)] : undefined,
  }));
  const rows = [...sources, ...historyOf(claim.record, ticket)];
  const picked = await vscode.window.showQuickPick(rows, {
    title: 'Where Did This Come From?',
    placeHolder: plain(claim.record.claim, 200),
  });
  if (picked?.run) await vscode.commands.executeCommand(...picked.run);
}

function historyOf({ origin, verdict }: Claim, ticket: Ticket | undefined): Row[] {
  const step = ticket?.steps.find(({ id }) => id === origin.step);
  const panel: Row['run'] = ticket && ['bureau.showPanel', { id: ticket.id }];
  const asked: Row = {
    label: `$(inbox) ${plain(ticket?.objective ?? `Ticket ${origin.ticket}`, 100)}`,
    description: ticket ? `ticket ${ticket.id}` : 'not on this machine',
    run: panel,
  };
  const made: Row = {
    label: `$(person) ${origin.role ? `From the ${plain(origin.role, 40)}` : 'From no agent'}`,
    description: plain(
      [origin.step && `step ${origin.step}`, step?.label].filter(Boolean).join(' · '),
    ),
    run: panel,
  };
  const rounds = (ticket?.reports ?? []).map((report, index): Row => ({
    label: `$(checklist) Review ${index + 1}: ${REVIEWS[report.verdict]}`,
    description: count(report.findings.length, 'finding'),
    run: ['bureau.openReport', { id: origin.ticket }],
  }));
  const judges = origin.judges.length > 0 ? `, by ${origin.judges.join(', ')}` : '';
  const judged: Row = {
    label: `$(${VERDICTS[verdict].icon}) ${VERDICTS[verdict].text}`,
    description: plain(`after ${count(origin.reviews, 'review')}${judges}`),
  };
  const accepted: Row = {
    label: '$(check) Accepted',
    description: [plain(origin.date, 20), ticket && acceptanceOf(ticket)]
      .filter(Boolean)
      .join(' · '),
    run: panel,
  };
  const separator = { label: 'History', kind: vscode.QuickPickItemKind.Separator };
  return [separator, asked, made, ...rounds, judged, accepted];
}

function acceptanceOf({ proposal }: Ticket): string {
  const hunks = hunksOf(proposal);
  const accepted = hunks.filter(({ status }) => status === 'accepted');
  return `${accepted.length} of ${count(hunks.length, 'hunk')}`;
}
