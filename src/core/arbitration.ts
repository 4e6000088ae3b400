import { t } from '@vscode/l10n';
import * as z from 'zod';
import { overlaps } from '../text/span';
import type { Event } from './event';
import { Fact, factLine, keyOf, plainly } from './facts';
import type { Finding } from './finding';
import type { Ticket } from './ticket';

// Disagreements are settled by rule, so the same one always ends the same way.

export const Ruling = z.object({
  rule: z.enum(['objection', 'combined', 'weight', 'in-turn', 'user']),
  text: z.string(),
});
export type Ruling = z.infer<typeof Ruling>;

/** What the rules leave to the user: two values for one fact, or two fixes for the same words. */
export const Dispute = z.object({
  about: z.string(),
  sides: z.array(
    z.object({
      role: z.string(),
      value: z.string(),
      fact: Fact.optional(),
      finding: z.number().optional(),
    }),
  ),
});
export type Dispute = z.infer<typeof Dispute>;

export function weightOf({ roles }: Pick<Ticket, 'roles'>, name: string): number {
  return name === 'user' ? Infinity : (roles.find((role) => role.name === name)?.weight ?? 1);
}

export function ruled(rulings: Ruling[], disputes: Dispute[] = []): Event[] {
  return rulings.length + disputes.length > 0 ? [{ type: 'ruled', rulings, disputes }] : [];
}

/** Takes requested facts in, field by field. Nothing is overwritten without a ruling. */
export function mergeFacts(
  ticket: Ticket,
  requests: Fact[],
): { facts: Fact[]; rulings: Ruling[]; disputes: Dispute[] } {
  const facts = new Map(ticket.facts.map((fact) => [keyOf(fact), fact]));
  const [rulings, disputes]: [Ruling[], Dispute[]] = [[], []];
  for (const request of requests.toSorted(
    (a, b) => weightOf(ticket, b.origin) - weightOf(ticket, a.origin),
  )) {
    const held = facts.get(keyOf(request));
    if (!held) facts.set(keyOf(request), request);
    if (!held || plainly(held.value) === plainly(request.value)) continue;

    const rival = {
      ...held,
      value: request.value,
      origin: request.origin,
      version: held.version + 1,
    };
    const lead = weightOf(ticket, rival.origin) - weightOf(ticket, held.origin);
    if (lead === 0) {
      const sides = [held, rival].map((fact) => ({ role: fact.origin, value: fact.value, fact }));
      disputes.push({ about: `${held.subject} · ${held.field}`, sides });
      continue;
    }
    const [winner, loser] = lead > 0 ? [rival, held] : [held, rival];
    facts.set(keyOf(winner), winner);
    rulings.push({
      rule: winner.origin === 'user' ? 'user' : 'weight',
      text: t`${factLine(winner)} (${winner.origin}) stands against “${loser.value}” (${loser.origin}).`,
    });
  }
  return { facts: [...facts.values()], rulings, disputes };
}

/** Settles what different reviewers demand of the same words. The findings share one version of each file. */
export function arbitrate(ticket: Ticket, findings: Finding[]): Event[] {
  const [rulings, disputes, overruled]: [Ruling[], Dispute[], Set<number>] = [[], [], new Set()];
  const demands = findings.filter(({ level, anchor }) => level === 'must' && anchor);
  for (const [index, a] of demands.entries()) {
    for (const b of demands.slice(index + 1)) {
      if (
        a.author === b.author ||
        a.path !== b.path ||
        !overlaps(a.anchor!, b.anchor!) ||
        overruled.has(a.id) ||
        overruled.has(b.id)
      ) {
        continue;
      }
      const about = t`${a.path}, line ${a.anchor!.line}`;
      const lead = weightOf(ticket, a.author) - weightOf(ticket, b.author);
      const [winner, loser] = lead > 0 ? [a, b] : [b, a];
      if (
        a.fix === null ||
        b.fix === null ||
        a.fix === b.fix ||
        a.anchor!.quote !== b.anchor!.quote
      ) {
        rulings.push({
          rule: 'combined',
          text: t`${about}: the ${a.author} and the ${b.author} are answered in one request.`,
        });
      } else if (lead === 0) {
        disputes.push({
          about: t`“${a.anchor!.quote}” in ${about}`,
          sides: [a, b].map(({ author, fix, id }) => ({ role: author, value: fix!, finding: id })),
        });
      } else {
        overruled.add(loser.id);
        rulings.push({
          rule: 'weight',
          text: t`${about}: “${winner.fix!}” (${winner.author}) stands against “${loser.fix!}” (${loser.author}).`,
        });
      }
    }
  }
  const closed: Event[] =
    overruled.size > 0 ? [{ type: 'marked', findings: [...overruled], state: 'closed' }] : [];
  return [...closed, ...ruled(rulings, disputes)];
}
