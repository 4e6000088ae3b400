import { t } from '@vscode/l10n';
import { escapeMarkdown as plain } from '../text/markup';
import { sourceOf, type Evidence } from './evidence';
import { Dimension, Level, type Finding } from './finding';
import { hrefOf, linkTo } from './footnotes';
import { openFindings, type Ticket } from './ticket';

// Links are relative to the workspace's root, where these documents are offered to be saved.
const HERE = 'document.md';

const LEVELS = { must: t`Must`, should: t`Should`, optional: t`Optional` };
export const DIMENSIONS = {
  structure: t`structure`,
  fact: t`fact`,
  style: t`style`,
  compliance: t`compliance`,
  correctness: t`correctness`,
  security: t`security`,
  tests: t`tests`,
  design: t`design`,
};
const RESULTS = {
  passed: t`passed`,
  remarks: t`remarks`,
  failed: t`failed`,
  unchecked: t`unchecked`,
};
const COVERAGE = { reviewed: t`reviewed`, partial: t`partial`, skipped: t`skipped` };
const VERDICTS = {
  approved: t`Verdict: **approved**.`,
  needs_revision: t`Verdict: **needs revision**.`,
  blocked: t`Verdict: **blocked**.`,
};
const VERIFICATIONS = {
  confirmed: t`The verifier: confirmed.`,
  refuted: t`The verifier: refuted.`,
  unverified: t`The verifier: unverified.`,
};

export function briefOf(ticket: Ticket): string {
  const questions = [...new Set(ticket.evidence.map(({ question }) => question))];
  const answers = questions.flatMap((question) =>
    section(
      question || t`Given`,
      ticket.evidence.filter((item) => item.question === question).map(quoted),
      '\n\n',
    ),
  );
  return document([
    '# ' + t`Brief: ${plain(ticket.objective)}`,
    ...section(t`Constraints`, ticket.constraints.map(bullet)),
    ...(answers.length > 0 ? answers : [t`No evidence has been gathered.`]),
    ...section(t`Gaps`, ticket.gaps.map(bullet)),
  ]);
}

export function reportOf(ticket: Ticket): string {
  const title = '# ' + t`Review: ${plain(ticket.objective)}`;
  const report = ticket.reports.at(-1);
  if (!report) return document([title, t`No review has finished.`]);

  const models = report.models.map(plain).join(', ');
  const judges = models ? t`Judged by ${models}.` : t`Judged by the checks in code alone.`;
  const checklist = Dimension.options.flatMap((name) => {
    const result = report.checklist[name];
    return result ? row(DIMENSIONS[name], RESULTS[result]) : [];
  });
  const levels = Level.options.flatMap((level) => {
    const findings = openFindings(ticket).filter((finding) => finding.level === level);
    return section(
      LEVELS[level],
      findings.map((finding) => described(ticket, finding)),
    );
  });
  const coverage = report.coverage.map(({ path, state, reason }) =>
    bullet(`${path}: ${COVERAGE[state]}. ${reason ?? ''}`.trim()),
  );
  return document([
    title,
    `${VERDICTS[report.verdict]} ${judges}`,
    [row(t`Dimension`, t`Result`), row('---', '---'), ...checklist].join('\n'),
    ...levels,
    ...section(
      t`Refuted`,
      ticket.findings
        .filter(({ state }) => state === 'refuted')
        .map((finding) => described(ticket, finding)),
    ),
    ...section(t`Coverage`, coverage),
    ...section(t`Gaps`, ticket.gaps.map(bullet)),
  ]);
}

function document(blocks: string[]): string {
  return `${blocks.join('\n\n')}\n`;
}

function section(title: string, items: string[], separator = '\n'): string[] {
  return items.length > 0 ? [`## ${plain(title)}`, items.join(separator)] : [];
}

function row(...cells: string[]): string {
  return `| ${cells.join(' | ')} |`;
}

function link(evidence: Evidence): string {
  return linkTo(evidence, HERE, sourceOf(evidence));
}

function bullet(text: string): string {
  return `- ${opening(text)}`;
}

function quoted(evidence: Evidence): string {
  return `**E${evidence.id}** ${link(evidence)}\n\n> ${opening(evidence.quote)}`;
}

/** Text at the start of a line could also pass for a heading, a list or a rule. */
function opening(text: string): string {
  return plain(text.trim()).replace(/^(\d*)([#+.)-])/, '$1\\$2');
}

/** A fenced block in an item of a finding. No run of backticks in the text can close it. */
function fenced(label: string, text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return [label, fence, ...text.trimEnd().split(/\r\n?|\n/), fence].join('\n    ');
}

function placeOf({ files }: Ticket, { path, anchor }: Finding): string {
  const place = anchor ? t`${plain(path)}, line ${anchor.line}` : plain(path);
  // A draft may be in no file yet.
  const file = files.find((each) => each.path === path);
  if (!file || file.change?.deleted || path.startsWith('untitled:')) return place;
  return `[${place}](${hrefOf(path)}${anchor ? `#L${anchor.line}` : ''})`;
}

function described(ticket: Ticket, finding: Finding): string {
  const { anchor, dimension, message, fix, verification } = finding;
  const sources = ticket.evidence.filter(({ id }) => finding.evidence.includes(id));
  const isBlock = (text: string): boolean =>
    text.trim() !== '' && (ticket.change !== null || text.trim().includes('\n'));
  const shown = (text: string, label: string, inline: string): string =>
    isBlock(text) ? fenced(label, text) : inline;
  return [
    `- **${placeOf(ticket, finding)}** (${DIMENSIONS[dimension]}): ${plain(message)}`,
    ...(anchor?.quote ? [shown(anchor.quote, t`Text:`, t`Text: “${plain(anchor.quote)}”`)] : []),
    ...(fix === null ? [] : [shown(fix, t`Fix:`, t`Fix: “${plain(fix)}”`)]),
    ...(verification
      ? [`${VERIFICATIONS[verification.verdict]} ${plain(verification.reason)}`]
      : []),
    ...sources.map((source) => t`Source: ${link(source)}: “${plain(source.quote)}”`),
  ].join('\n  - ');
}
