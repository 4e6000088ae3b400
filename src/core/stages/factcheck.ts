import { t } from '@vscode/l10n';
import { overlaps, touches } from '../../text/span';
import { statementsOf } from '../../text/statements';
import { inTurn } from '../apply';
import { claimsText, parseClaims, recordPathOf, type Claim } from '../claim';
import { originOf } from '../claims';
import { advance, enter, hasWritten, moveTo, queuedSteers, rolesOf } from '../course';
import { changedSpans, focusOf } from '../draft';
import type { Event } from '../event';
import { numbered } from '../evidence';
import { anchorAt, worded, type Level, type Remark, type Wording } from '../finding';
import { follow } from '../locate';
import { draftOf, fileAt } from '../proposal';
import { mark, raise, reopenUnanswered } from '../raise';
import { proposeRecord, recordText } from '../records';
import { fileReport } from '../report';
import { openFindings, type Ticket } from '../ticket';
import { failureGaps, finished, partsOf, type Job, type StageKind, type StepOf } from './kind';

const VERDICTS: Record<Claim['verdict'], { level: Level; title: string; untranslated: string }> = {
  contradicted: { level: 'must', title: t`Contradicted.`, untranslated: 'Contradicted.' },
  partly: { level: 'should', title: t`Partly supported.`, untranslated: 'Partly supported.' },
  unverified: { level: 'should', title: t`Unverified.`, untranslated: 'Unverified.' },
  supported: { level: 'optional', title: t`Supported.`, untranslated: 'Supported.' },
};

/** A verifier holds a document's claims against the sources. What is supported is put on record. */
export const factcheck: StageKind = {
  activity: t`Checking facts`,
  agents: ['verifier'],

  jobs(ticket, stage) {
    const receiver = rolesOf(ticket, stage, 'verifier')[0]!;
    return ticket.proposal.flatMap((file) => {
      const stale = ticket.stale.filter(({ path }) => path === file.path);
      const spans = hasWritten(ticket) ? changedSpans(file) : stale.length > 0 ? stale : undefined;
      return partsOf(file, focusOf(file, spans), stage).map(({ label, focus }): Job => ({
        receiver,
        label,
        task: { type: 'factcheck', path: file.path, focus },
      }));
    });
  },

  tolerates: () => 'if-asked',

  merge(ticket, _stage, steps) {
    const done = finished(steps, 'factcheck');
    const found = done.flatMap(({ result }) => result.claims.flatMap(({ evidence }) => evidence));
    const gaps = [...done.flatMap(({ result }) => result.gaps), ...failureGaps(steps)];
    return inTurn(
      ticket,
      { type: 'briefed', evidence: numbered(ticket.evidence, found), gaps, needs: [] },
      ...done.map((step) => (now: Ticket) => supersede(now, step)),
      (now) =>
        raise(
          now,
          done.flatMap((step) => remarksOf(now, step)),
        ),
      ...done.map((step) => (now: Ticket) => record(now, step)),
      fileReport,
    );
  },

  leave(ticket) {
    const { stage } = ticket.visits.at(-1)!;
    const unanswered = reopenUnanswered(ticket);
    if (ticket.team!.stages[stage + 1]?.kind !== 'write') {
      return [
        ...unanswered,
        ...(queuedSteers(ticket).length > 0 ? enter(ticket, stage, 'request') : advance(ticket)),
      ];
    }
    // A writer that follows is there to mend what no longer holds.
    const faulty = openFindings(ticket).filter(({ level }) => level !== 'optional');
    return faulty.length + queuedSteers(ticket).length > 0
      ? [...mark(faulty, 'sent'), ...advance(ticket)]
      : moveTo(ticket.status, 'confirmed');
  },
};

function supersede(ticket: Ticket, { task }: StepOf<'factcheck'>): Event[] {
  const earlier = openFindings(ticket).filter(({ path }) => path === task.path);
  const places = follow(ticket, earlier, draftOf(fileAt(ticket.proposal, task.path)));
  return mark(
    earlier.filter((_, index) =>
      task.focus.some((span) => places[index] && touches(span, places[index])),
    ),
    'closed',
  );
}

function remarksOf(
  ticket: Ticket,
  { task: { path }, result, receiver }: StepOf<'factcheck'>,
): Remark[] {
  const draft = draftOf(fileAt(ticket.proposal, path));
  return result.claims.map(({ verdict, reason, evidence, ...span }) => ({
    level: VERDICTS[verdict].level,
    dimension: 'fact',
    path,
    anchor: anchorAt(draft, span),
    ...wordingOf(verdict, reason),
    evidence: ticket.evidence
      .filter((item) =>
        evidence.some(({ path, quote }) => item.path === path && item.quote.includes(quote)),
      )
      .map(({ id }) => id),
    fix: null,
    author: receiver,
  }));
}

function wordingOf(verdict: Claim['verdict'], reason: string): Wording {
  if (verdict === 'unverified' && !reason) {
    return worded(
      t`Unverified. No source was found for this.`,
      'Unverified. No source was found for this.',
    );
  }
  const { title, untranslated } = VERDICTS[verdict];
  return worded(`${title} ${reason}`.trim(), `${untranslated} ${reason}`.trim());
}

function record(ticket: Ticket, { id, task, result, models }: StepOf<'factcheck'>): Event[] {
  if (task.path.startsWith('untitled:')) return [];
  const statements = statementsOf(draftOf(fileAt(ticket.proposal, task.path)), task.path);
  const supported = result.claims.flatMap(({ verdict, sources, ...span }): Claim[] => {
    const claim = statements.find((statement) => overlaps(statement, span))?.words;
    return claim && verdict === 'supported'
      ? [{ claim, verdict, sources, origin: originOf(ticket, id, models) }]
      : [];
  });
  if (supported.length === 0) return [];
  const path = recordPathOf(task.path);
  const text = claimsText([...parseClaims(path, recordText(ticket, path)), ...supported]);
  return proposeRecord(ticket, path, text, t`Records what the claims of ${task.path} rest on`, id);
}
