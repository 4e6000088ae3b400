import { blocksOf } from '../../text/blocks';
import { hashOf } from '../../text/hash';
import { clip, lineFinder, slice } from '../../text/span';
import { advance, enter, queuedSteers, rolesOf } from '../course';
import type { Evidence } from '../evidence';
import { block, noEvidence } from '../gates';
import type { Question } from '../step';
import type { Ticket } from '../ticket';
import { failureGaps, finished, type Job, type StageKind } from './kind';

type Found = Omit<Evidence, 'id'>;

/** A lead splits the question, researchers search together, and code gathers the brief. */
export const research: StageKind = {
  jobs(ticket, stage, steps) {
    const search = (questions: Question[], parent?: string): Job[] =>
      rolesOf(ticket, stage, 'researcher').flatMap((receiver) =>
        questions.map((q): Job => ({
          receiver,
          parent,
          label: q.question,
          task: { type: 'search', ...q },
        })),
      );
    const [lead] = rolesOf(ticket, stage, 'lead');
    if (ticket.needs.length > 0) return search(ticket.needs);
    if (!lead) return search([{ question: ticket.objective, keywords: '' }]);

    const [plan] = finished(steps, 'plan');
    if (plan) return search(plan.result.questions, plan.id);
    return [{ receiver: lead, label: 'Plan the research', task: { type: 'plan' } }];
  },

  tolerates: (steps) => (finished(steps, 'search').length > 0 ? 'always' : 'never'),

  merge(ticket, stage, steps) {
    const searches = finished(steps, 'search').map(({ result }) => result);
    const found =
      stage.roles.length > 0 ? searches.flatMap(({ evidence }) => evidence) : given(ticket);
    const gaps = [...searches.flatMap((search) => search.gaps), ...failureGaps(steps)];
    return [{ type: 'briefed', evidence: numbered(ticket.evidence, found), gaps, needs: [] }];
  },

  leave(ticket, stage) {
    const { stage: index, why } = ticket.visits.at(-1)!;
    if (why === 'facts') return enter(ticket, ticket.visits.at(-2)!.stage, 'next');
    const canPlan = rolesOf(ticket, stage, 'lead').length > 0;
    if (canPlan && queuedSteers(ticket).length > 0) return enter(ticket, index, 'request');
    return ticket.evidence.length === 0 ? block(noEvidence(ticket.gaps)) : advance(ticket);
  },
};

/** Numbers new evidence on from the old, leaving out quotes that the brief holds already. */
function numbered(known: Evidence[], found: Found[]): Evidence[] {
  const holds = (outer: Found, inner: Found): boolean =>
    outer.path === inner.path && outer.quote.includes(inner.quote);
  const fresh = found.filter((item, index) => {
    const isCovered = (other: Found, at: number): boolean =>
      holds(other, item) && (at < index || !holds(item, other));
    return !known.some((other) => holds(other, item)) && !found.some(isCovered);
  });
  return fresh.map((item, index) => ({ ...item, id: known.length + index + 1 }));
}

/** The user's request and notes, block by block. */
function given({ objective, constraints, files }: Ticket): Found[] {
  const common = { heading: '', page: null, converted: false, trust: 1, question: '' };
  const request = [objective, ...constraints].join('\n');
  const notes = files.flatMap(({ path, text, selection }) => {
    const [hash, lineAt] = [hashOf(text), lineFinder(text)];
    return blocksOf(text, path)
      .map((note) => clip(note, selection ?? note))
      .filter(({ start, end }) => start < end)
      .map((note) => ({
        ...common,
        path,
        hash,
        startLine: lineAt(note.start),
        endLine: lineAt(note.end),
        quote: slice(text, note),
      }));
  });
  return [
    { ...common, path: null, hash: hashOf(request), startLine: 1, endLine: 1, quote: request },
    ...notes,
  ];
}
