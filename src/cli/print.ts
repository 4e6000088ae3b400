import { structuredPatch } from 'diff';
import type { Event } from '../core/event';
import { exhibitText } from '../core/exhibit';
import { Level, type Finding } from '../core/finding';
import type { FilePreview } from '../core/landing';
import { pendingHunks } from '../core/proposal';
import { openFindings, type Choice, type Ticket } from '../core/ticket';
import type { Line } from '../store/overview';
import { count } from '../text/count';
import { lineFinder } from '../text/span';

/** Text from files and models cannot move the cursor, recolour the terminal or reorder a line. */
export function harmless(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');
}

const VERDICTS = { approved: 'approved', needs_revision: 'needs revision', blocked: 'incomplete' };

export function oneLine(text: string, width = Infinity): string {
  const flat = text.replace(/\s+/g, ' ').trim();
  return flat.length > width ? `${flat.slice(0, width - 1)}…` : flat;
}

function stateOf({ status, reason, outcome }: Pick<Line, 'status' | 'reason' | 'outcome'>): string {
  const detail = outcome ?? reason;
  return (detail ? `${status} (${detail})` : status).replaceAll('_', ' ');
}

export function listText(tickets: Line[]): string {
  if (tickets.length === 0) return 'No tickets yet. Start one with: bureau run "what you want"';
  const width = tickets.reduce((widest, ticket) => Math.max(widest, stateOf(ticket).length), 0);
  return tickets
    .map(
      (ticket) =>
        `${ticket.id}  ${stateOf(ticket).padEnd(width)}  ${oneLine(ticket.objective, 70)}`,
    )
    .join('\n');
}

/** "Approved" would read as a pass, when the target may only have been the wrong one. */
export function emptyLines({ change, files }: Ticket): string[] {
  const isEmpty = change !== null && files.length + change.skipped.length === 0;
  return isEmpty ? ['There is nothing to review: no file has changed.'] : [];
}

export function ticketText(ticket: Ticket): string {
  const [empty] = emptyLines(ticket);
  if (empty) return empty;
  const { id, usage, blocked } = ticket;
  const report = ticket.reports.at(-1);
  const cost = usage.cost > 0 ? `, $${usage.cost.toFixed(4)}` : '';

  const sections = [
    [
      `${id}  ${stateOf({ ...ticket, reason: blocked?.reason ?? null })}  ${oneLine(ticket.objective, 100)}`,
      report &&
        `Review: ${VERDICTS[report.verdict]}, by ${report.models.join(', ') || 'the checks in code'}`,
      `Spent: ${count(usage.calls, 'call')}, ${count(usage.inputTokens + usage.outputTokens, 'token')}${cost}`,
    ],
    findingLines(ticket),
    unreadLines(ticket),
    blocked?.reason === 'no_evidence' ? [] : ticket.gaps.map((gap) => `Gap: ${oneLine(gap)}`),
    ticket.rulings
      .filter(({ rule }) => rule !== 'objection')
      .map(({ rule, text }) => `Ruled (${rule}): ${oneLine(text)}`),
    ticket.exhibits.map(exhibitText),
    ticket.steers.map(
      ({ text, step }) => `Steer (${step ? `taken by ${step}` : 'queued'}): ${oneLine(text)}`,
    ),
    blockedLines(ticket),
    proposalLines(ticket),
  ];
  return sections
    .map((section) => section.filter(Boolean).join('\n'))
    .filter(Boolean)
    .join('\n\n');
}

/** In a code review, what is a matter of taste or was refuted is only counted. */
function findingLines(ticket: Ticket): string[] {
  const open = openFindings(ticket);
  const lines = Level.options
    .filter((level) => level !== 'optional' || !ticket.change)
    .flatMap((level) => open.filter((finding) => finding.level === level).map(findingText));
  const folded = open.length - lines.length;
  const refuted = ticket.findings.filter(({ state }) => state === 'refuted').length;
  if (folded + refuted === 0) return lines;
  return [...lines, `Folded away: ${folded} optional, ${refuted} refuted. --json lists them.`];
}

export function unreadLines({ reports }: Ticket): string[] {
  return (reports.at(-1)?.coverage ?? [])
    .filter(({ state }) => state !== 'reviewed')
    .map(({ path, state, reason }) => `${path}: ${state}: ${oneLine(reason ?? '')}`);
}

export function blockedLines({ id, blocked }: Ticket): string[] {
  if (!blocked) return [];
  const choices = blocked.choices.map(
    (choice) => `  ${choice.label}: ${commandFor(choice.id, id)}`,
  );
  return [blocked.message, ...choices];
}

export function proposalLines({ id, proposal, outcome }: Ticket): string[] {
  const pending = pendingHunks(proposal);
  if (pending.length === 0 || outcome !== null) return [];
  const paths = [...new Set(pending.map(({ path }) => path))].join(', ');
  return [
    `${count(pending.length, 'hunk')} proposed for ${paths}.`,
    `  Read: bureau diff ${id}`,
    `  Apply: bureau accept ${id}`,
  ];
}

function findingText({ id, path, anchor, level, message, fix, verification }: Finding): string {
  const doubt = verification?.verdict === 'unverified' ? ' (unverified)' : '';
  const isShort = fix !== null && fix.length + (anchor?.quote.length ?? 0) < 80;
  const suggestion = isShort ? ` (“${oneLine(anchor?.quote ?? '')}” → “${oneLine(fix)}”)` : '';
  return `${path}${anchor ? `:${anchor.line}` : ''}: ${level}${doubt}: ${oneLine(message)}${suggestion} [${id}]`;
}

function commandFor(choice: Choice, id: string): string {
  const commands: Record<Choice, string> = {
    resume: `bureau resume ${id}`,
    proceed: `bureau resume ${id} --proceed`,
    settle: `bureau resume ${id} --choose N`,
    steer: `bureau steer ${id} TEXT`,
    'choose-model': 'set BUREAU_MODEL, and check it with bureau doctor',
    cancel: `bureau cancel ${id}`,
  };
  return commands[choice];
}

export function progressText(ticket: Ticket, event: Event): string[] {
  const step = 'step' in event ? ticket.steps.find(({ id }) => id === event.step) : undefined;
  switch (event.type) {
    case 'opened':
      return [`Ticket ${ticket.id}`];
    case 'entered':
      return [
        `${ticket.team!.stages[event.stage]!.name}${event.why === 'rework' ? ' (rework)' : ''}`,
      ];
    case 'assigned':
      return event.steps.map(
        ({ id, receiver, label }) => `  ${id} ${receiver}: ${oneLine(label, 100)}`,
      );
    case 'failed':
      return [`  ${step!.receiver} failed: ${oneLine(event.failure.message)}`];
    case 'searched':
      return event.call.service === 'workspace'
        ? []
        : [`  asked ${event.call.service}: ${oneLine(event.call.query, 100)}`];
    case 'steer_taken':
      return [
        `  ${step!.receiver} took the steer: ${oneLine(ticket.steers[event.steer]!.text, 80)}`,
      ];
    default:
      return [];
  }
}

/** A unified diff. Each file's hunks are listed above it, by the numbers that `--hunk` takes. */
export function diffText({ path, exists, current, proposed, hunks }: FilePreview): string {
  const lineAt = lineFinder(current);
  const notes = hunks.map(({ hunk, current: { start }, conflict }) => {
    const warning = conflict ? ` CONFLICT: ${conflict}` : '';
    return `# Hunk ${hunk.id}, line ${lineAt(start)}: ${oneLine(hunk.reason)}${warning}`;
  });
  if (current === proposed) return notes.join('\n');
  const changes = structuredPatch('', '', current, proposed).hunks.flatMap((change) => {
    const range = (start: number, length: number): string =>
      `${length === 0 ? start - 1 : start},${length}`;
    return [
      `@@ -${range(change.oldStart, change.oldLines)} +${range(change.newStart, change.newLines)} @@`,
      ...change.lines,
    ];
  });
  return [...notes, `--- ${exists ? `a/${path}` : '/dev/null'}`, `+++ b/${path}`, ...changes].join(
    '\n',
  );
}
