import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Claim } from '../../core/claim';
import { hunksOf } from '../../core/proposal';
import type { Ticket } from '../../core/ticket';
import { count } from '../../text/count';
import { plain } from '../plain';
import { addressOf, NOT_QUOTED } from './diagnostics';
import { VERDICTS } from './hover';
import { canReveal, labelOf } from './sources';
import type { PlacedClaim } from './watch';

interface Row extends vscode.QuickPickItem {
  run?: [command: string, argument: unknown];
}

const REVIEWS = {
  approved: (round: number) => t`Review ${round}: approved`,
  needs_revision: (round: number) => t`Review ${round}: needs revision`,
  blocked: (round: number) => t`Review ${round}: blocked`,
};

const STATES = { fresh: t`fresh`, moved: t`moved`, stale: t`stale`, unchecked: t`unchecked` };

/** Lists a claim's way into the document. The record has the outline; its ticket, the details. */
export async function traceClaim(claim: PlacedClaim, ticket: Ticket | undefined): Promise<void> {
  const sources = claim.sources.map((source, index): Row => ({
    label: `$(quote) ${plain(labelOf(source), 100)}`,
    description: STATES[source.state],
    detail: plain(source.recorded.quote ?? NOT_QUOTED, 200),
    run: canReveal(source) ? ['bureau.revealSource', addressOf(claim, index)] : undefined,
  }));
  const rows = [...sources, ...historyOf(claim.record, ticket)];
  const picked = await vscode.window.showQuickPick(rows, {
    title: t`Where Did This Come From?`,
    placeHolder: plain(claim.record.claim, 200),
  });
  if (picked?.run) await vscode.commands.executeCommand(...picked.run);
}

function historyOf({ origin, verdict }: Claim, ticket: Ticket | undefined): Row[] {
  const step = ticket?.steps.find(({ id }) => id === origin.step);
  const panel: Row['run'] = ticket && ['bureau.showPanel', { id: ticket.id }];
  const asked: Row = {
    label: '$(inbox) ' + plain(ticket?.objective ?? t`Ticket ${origin.ticket}`, 100),
    description: ticket ? t`ticket ${ticket.id}` : t`not on this machine`,
    run: panel,
  };
  const made: Row = {
    label: '$(person) ' + (origin.role ? t`From the ${plain(origin.role, 40)}` : t`From no agent`),
    description: plain(
      [origin.step && t`step ${origin.step}`, step?.label].filter(Boolean).join(' · '),
    ),
    run: panel,
  };
  const rounds = (ticket?.reports ?? []).map((report, index): Row => ({
    label: `$(checklist) ${REVIEWS[report.verdict](index + 1)}`,
    description: count(report.findings.length, 'finding'),
    run: ['bureau.openReport', { id: origin.ticket }],
  }));
  const [reviews, judges] = [count(origin.reviews, 'review'), origin.judges.join(', ')];
  const judged: Row = {
    label: `$(${VERDICTS[verdict].icon}) ${VERDICTS[verdict].text}`,
    description: plain(judges ? t`after ${reviews}, by ${judges}` : t`after ${reviews}`),
  };
  const accepted: Row = {
    label: '$(check) ' + t`Accepted`,
    description: [plain(origin.date, 20), ticket && acceptanceOf(ticket)]
      .filter(Boolean)
      .join(' · '),
    run: panel,
  };
  const separator = { label: t`History`, kind: vscode.QuickPickItemKind.Separator };
  return [separator, asked, made, ...rounds, judged, accepted];
}

function acceptanceOf({ proposal }: Ticket): string {
  const hunks = hunksOf(proposal);
  const accepted = hunks.filter(({ status }) => status === 'accepted');
  return t`${accepted.length} of ${count(hunks.length, 'hunk')}`;
}
