import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { isOutside } from '../../core/evidence';
import type { CheckedClaim, CheckedSource } from '../../runtime/evidence/check';
import { contrast } from '../../text/contrast';
import { plain } from '../plain';
import type { PlacedClaim } from './watch';

/** What commands take to name a claim, and perhaps one of its sources. It fits in a link. */
export interface ClaimAddress {
  uri: string;
  line: number;
  character: number;
  source?: number;
}

export const NOT_QUOTED = t`(not recorded, as git ignores the file)`;

export function addressOf({ uri, range: { start } }: PlacedClaim, source?: number): ClaimAddress {
  return { uri: uri.toString(), line: start.line, character: start.character, source };
}

export function hasMoved({ needsMending }: CheckedClaim): boolean {
  return needsMending;
}

export function awaitsWeb({ sources }: CheckedClaim): boolean {
  return sources.some(({ state, recorded }) => state === 'unchecked' && isOutside(recorded.path));
}

export function diagnosticsOf(claim: PlacedClaim): vscode.Diagnostic[] {
  const { Warning, Information, Hint } = vscode.DiagnosticSeverity;
  function diagnostic(code: string, message: string, severity: number): vscode.Diagnostic[] {
    const made = new vscode.Diagnostic(claim.range, message, severity);
    return [Object.assign(made, { source: 'Bureau', code })];
  }

  const reason = plain(claim.reason ?? '');
  if (claim.state === 'stale') {
    const changes = claim.sources.filter(({ state }) => state === 'stale').flatMap(wasAndNow);
    return diagnostic('stale', [t`This claim is stale. ${reason}`, ...changes].join('\n'), Warning);
  }
  if (claim.state === 'unchecked') {
    // A report from the web would otherwise be underlined from top to bottom.
    const isUnread = claim.sources.some(({ state }) => state === 'unchecked');
    const message = t`This claim is unchecked. ${reason}`;
    return diagnostic('unchecked', message, isUnread ? Hint : Information);
  }
  const moved = t`This claim still holds, but it or its source has moved.`;
  return hasMoved(claim) ? diagnostic('moved', moved, Hint) : [];
}

function wasAndNow({ recorded, now }: CheckedSource): string[] {
  const [was, found] =
    recorded.quote && now
      ? contrast(recorded.quote, now.text)
      : [recorded.quote ?? NOT_QUOTED, now?.text ?? t`(nothing like it)`];
  return [t`Was: ${plain(was)}`, t`Now: ${plain(found)}`];
}

/** What can be done about a claim, as commands. Both the hover and the quick fixes offer them. */
export function remediesOf(claim: PlacedClaim): vscode.Command[] {
  const stale = claim.sources.findIndex(({ state }) => state === 'stale');
  const isStale = claim.state === 'stale';
  const isReworded =
    claim.state === 'unchecked' && claim.sources.every(({ state }) => state !== 'unchecked');
  const remedies: [boolean, string, string][] = [
    [isStale, t`Refresh stale claims`, 'refreshEvidence'],
    [stale >= 0, t`Compare old and new source`, 'compareSource'],
    [isReworded, t`Fact-check this claim`, 'factCheck'],
    [awaitsWeb(claim), t`Check web sources`, 'checkWebEvidence'],
    [hasMoved(claim), t`Mend moved links`, 'mendLinks'],
  ];
  const address = addressOf(claim, Math.max(stale, 0));
  return remedies
    .filter(([applies]) => applies)
    .map(([, title, name]) => ({ title, command: `bureau.${name}`, arguments: [address] }));
}
