import * as vscode from 'vscode';
import { sourceOf } from '../../core/evidence';
import type { Finding } from '../../core/finding';
import type { Ticket } from '../../core/ticket';

const LABELS = { must: 'Must fix', should: 'Should fix', optional: 'Optional' };

const SEVERITY = {
  must: vscode.DiagnosticSeverity.Error,
  should: vscode.DiagnosticSeverity.Warning,
  optional: vscode.DiagnosticSeverity.Hint,
};

export function diagnosticOf(finding: Finding, range: vscode.Range): vscode.Diagnostic {
  const diagnostic = new vscode.Diagnostic(range, finding.message, SEVERITY[finding.level]);
  const code = [finding.dimension, finding.verification?.verdict].filter(Boolean).join(', ');
  return Object.assign(diagnostic, { source: 'Bureau', code });
}

export function labelOf({ state, level, verification }: Finding): string {
  if (state === 'sent') return 'With the writer';
  return [LABELS[level], verification?.verdict].filter(Boolean).join(' · ');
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
    comment('Bureau', dimension, [message, ...mend, ...sources]),
    ...(verification ? [comment('Verifier', verification.verdict, [verification.reason])] : []),
  ];
}
