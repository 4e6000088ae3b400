import { escapeMarkdown as plain } from '../text/markup';
import type { Evidence } from './evidence';
import { Level, type Finding } from './finding';
import { linkTo } from './footnotes';
import { openFindings, type Ticket } from './ticket';

// Links are relative to the workspace's root, where these documents are offered to be saved.
const HERE = 'document.md';

export function briefOf(ticket: Ticket): string {
  const questions = [...new Set(ticket.evidence.map(({ question }) => question))];
  const answers = questions.flatMap((question) =>
    section(
      question || 'Given',
      ticket.evidence.filter((item) => item.question === question).map(quoted),
      '\n\n',
    ),
  );
  return document([
    `# Brief: ${plain(ticket.objective)}`,
    ...section('Constraints', ticket.constraints.map(bullet)),
    ...(answers.length > 0 ? answers : ['No evidence has been gathered.']),
    ...section('Gaps', ticket.gaps.map(bullet)),
  ]);
}

export function reportOf(ticket: Ticket): string {
  const title = `# Review: ${plain(ticket.objective)}`;
  const report = ticket.reports.at(-1);
  if (!report) return document([title, 'No review has finished.']);

  const judges = report.models.map(plain).join(', ') || 'the checks in code alone';
  const checklist = Object.entries(report.checklist).map(
    ([name, state]) => `| ${name} | ${state} |`,
  );
  const levels = Level.options.flatMap((level) => {
    const findings = openFindings(ticket).filter((finding) => finding.level === level);
    return section(
      level[0]!.toUpperCase() + level.slice(1),
      findings.map((finding) => described(ticket, finding)),
    );
  });
  const coverage = report.coverage.map(({ path, state, reason }) =>
    bullet(`${path}: ${state}. ${reason ?? ''}`.trim()),
  );
  return document([
    title,
    `Verdict: **${report.verdict.replace('_', ' ')}**. Judged by ${judges}.`,
    ['| Dimension | Result |', '| --- | --- |', ...checklist].join('\n'),
    ...levels,
    ...section(
      'Refuted',
      ticket.findings
        .filter(({ state }) => state === 'refuted')
        .map((finding) => described(ticket, finding)),
    ),
    ...section('Coverage', coverage),
    ...section('Gaps', ticket.gaps.map(bullet)),
  ]);
}

function document(blocks: string[]): string {
  return `${blocks.join('\n\n')}\n`;
}

function section(title: string, items: string[], separator = '\n'): string[] {
  return items.length > 0 ? [`## ${plain(title)}`, items.join(separator)] : [];
}

function bullet(text: string): string {
  return `- ${plain(text)}`;
}

function quoted(evidence: Evidence): string {
  return `**E${evidence.id}** ${linkTo(evidence, HERE)}\n\n> ${plain(evidence.quote)}`;
}

function described({ evidence }: Ticket, finding: Finding): string {
  const { path, anchor, dimension, message, fix, verification } = finding;
  const sources = evidence.filter(({ id }) => finding.evidence.includes(id));
  return [
    `- **${plain(path)}${anchor ? `, line ${anchor.line}` : ''}** (${dimension}): ${plain(message)}`,
    ...(anchor?.quote ? [`  - Text: “${plain(anchor.quote)}”`] : []),
    ...(fix === null ? [] : [`  - Fix: “${plain(fix)}”`]),
    ...(verification
      ? [`  - The verifier: ${verification.verdict}. ${plain(verification.reason)}`]
      : []),
    ...sources.map((source) => `  - Source: ${linkTo(source, HERE)}: “${plain(source.quote)}”`),
  ].join('\n');
}
