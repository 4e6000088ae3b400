import { citations } from '../text/markup';
import { firstIndex, overlaps, spansAfter, splice, touches, type Span } from '../text/span';
import { statementsOf } from '../text/statements';
import type { Claim, Support } from './claim';
import { stageOf } from './course';
import type { Evidence } from './evidence';
import { locate } from './locate';
import { draftOf, type Hunk } from './proposal';
import { openFindings, type Ticket } from './ticket';

/** A claim whose sources are still the ticket's evidence. */
export type Asserted = Omit<Claim, 'sources'> & { evidence: Evidence[] };

export function originOf(ticket: Ticket, step: string | null, judges: string[]): Claim['origin'] {
  const role = ticket.steps.find(({ id }) => id === step)?.receiver ?? null;
  const date = new Date(ticket.updatedAt).toISOString().slice(0, 10);
  return { ticket: ticket.id, step, role, judges, reviews: ticket.reports.length, date };
}

/** The claims that accepting these hunks puts in a document, each with what the editor made of it. */
export function claimsIn(
  ticket: Ticket,
  path: string,
  live: string,
  placed: { hunk: Hunk; current: Span }[],
): Asserted[] {
  if (ticket.evidence.length === 0) return [];
  const marked = placed.map(({ hunk, current }) => ({ ...current, text: hunk.text, hunk }));
  const text = splice(live, marked);
  const statements = statementsOf(text, path);
  const markers = citations(text);
  const verdictOf = judge(ticket, path);
  const claims = new Map<string, Asserted>();

  spansAfter(marked).forEach((span, index) => {
    const { hunk } = marked[index]!;
    // A marker follows its statement. An edit that answers a finding rests on that finding's evidence.
    const cited = markers
      .filter((marker) => overlaps(marker, span))
      .map((marker) => ({
        statement: statements[firstIndex(statements, ({ start }) => start >= marker.start) - 1],
        ids: [Number(marker.value)],
      }));
    const ids = ticket.findings
      .filter(({ id }) => hunk.findings.includes(id))
      .flatMap(({ evidence }) => evidence);
    const answered =
      cited.length > 0
        ? []
        : statements
            .filter((statement) => touches(statement, span))
            .map((statement) => ({ statement, ids }));

    for (const { statement, ids: own } of [...cited, ...answered]) {
      const evidence = sourcesOf(ticket.evidence, own);
      if (!statement || evidence.length === 0) continue;
      const known = claims.get(statement.words)?.evidence ?? [];
      const origin = originOf(ticket, hunk.step, ticket.reports.at(-1)?.models ?? []);
      claims.set(statement.words, {
        claim: statement.words,
        verdict: verdictOf(statement.words),
        evidence: [...new Set([...known, ...evidence])],
        origin,
      });
    }
  });
  return [...claims.values()];
}

/** A calculation rests on its inputs. The user's own words are in no file to watch. */
function sourcesOf(all: Evidence[], ids: number[]): Evidence[] {
  const cited = all.filter(({ id }) => ids.includes(id));
  const inputs = all.filter(({ id }) =>
    cited.some(({ calculation }) => calculation?.from.includes(id)),
  );
  return [...cited, ...inputs].filter(({ path }) => path !== null && !path.startsWith('untitled:'));
}

/** Only words that an editor read, and found no fault of fact in, are supported. */
function judge(ticket: Ticket, path: string): (words: string) => Support {
  const review = ticket.visits.findLast((visit) => stageOf(ticket, visit)!.kind === 'review');
  const file = review?.checkpoint.proposal.find((candidate) => candidate.path === path);
  const wasRead = ticket.reports
    .at(-1)
    ?.coverage.some((entry) => entry.path === path && entry.state === 'reviewed');
  if (!file || !wasRead) return () => 'unverified';

  const text = draftOf(file);
  const statements = new Map(
    statementsOf(text, path).map((statement) => [statement.words, statement]),
  );
  const faults = openFindings(ticket).filter(
    (finding) =>
      finding.path === path && finding.dimension === 'fact' && finding.level !== 'optional',
  );
  const places = locate(ticket, faults, text);
  return (words) => {
    const statement = statements.get(words);
    const levels = faults
      .filter((_, index) => statement && places[index] && overlaps(places[index], statement))
      .map(({ level }) => level);
    if (!statement || levels.includes('must')) return 'unverified';
    return levels.length > 0 ? 'partly' : 'supported';
  };
}
