import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { DIMENSIONS } from '../../core/documents';
import { sourceOf } from '../../core/evidence';
import type { Finding } from '../../core/finding';
import type { Ticket } from '../../core/ticket';

const LABELS = { must: t`Must fix`, should: t`Should fix`, optional: t`Optional` };

const VERDICTS = { confirmed: t`confirmed`, refuted: t`refuted`, unverified: t`unverified` };

const SEVERITY = {
  must: vscode.DiagnosticSeverity.Error,
  should: vscode.DiagnosticSeverity.Warning,
  optional: vscode.DiagnosticSeverity.Hint,
};

export function diagnosticOf(finding: Finding, range: vscode.Range): vscode.Diagnostic {
  const diagnostic = new vscode.Diagnostic(range, finding.message, SEVERITY[finding.level]);
  const code = [DIMENSIONS[finding.dimension], verdictOn(finding)].filter(Boolean).join(', ');
  return Object.assign(diagnostic, { source: 'Bureau', code });
}

export function labelOf(finding: Finding): string {
  if (finding.state === 'sent') return t`With the writer`;
  return [LABELS[finding.level], verdictOn(finding)].filter(Boolean).join(' · ');
}

function verdictOn({ verification }: Finding): string {
  return verification ? VERDICTS[verification.verdict] : '';
}

/** A body that is a string, not a `MarkdownString`, is shown as plain text. */
export function commentsOn({ evidence, change }: Ticket, finding: Finding): vscode.Comment[] {
  const { message, anchor, fix, dimension, verification } = finding;
  const sources = evidence
    .filter(({ id }) => finding.evidence.includes(id))
    .map((source) => `“${source.quote}” (${sourceOf(source)})`);
  // Code is better read in the diff that Fix opens.
  const mend = fix === null || change ? [] : [`“${anchor?.quote ?? ''}” → “${fix}”`];
  const comment = (name: string, label: string, lines: string[]): vscode.Comment => ({
    author: { name },
    label,
    mode: vscode.CommentMode.Preview,
    body: lines.join('\n'),
  });
  return [
    comment('Bureau', DIMENSIONS[dimension], [message, ...mend, ...sources]),
    ...(verification
      ? [comment(t`Verifier`, VERDICTS[verification.verdict], [verification.reason])]
      : []),
  ];
}
