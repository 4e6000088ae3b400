import { estimateTokens, fitting } from '../text/size';
import type { Passage } from './ports';
import type { Step } from './step';
import type { Ticket } from './ticket';

// Which of the passages that a search found a researcher reads.

const READING_TOKENS = 3000;
/** How many places in the ranking each further passage of one section drops. */
const REPEAT_PENALTY = 6;

export function keyOf({ path, line }: Passage): string {
  return `${path}:${line}`;
}

/** `rankings` has one list for each source. They take turns, since their scores do not compare. */
export function readingOf(
  rankings: Passage[][],
  isTaken: (passage: Passage) => boolean,
  most?: number,
): Passage[] {
  const repeats = new Map<string, number>();
  const ranked = rankings.flatMap((passages) =>
    passages
      .filter((passage) => !isTaken(passage))
      .map((passage, rank) => {
        // One long section, such as a listing, must not crowd out the others.
        const section = `${passage.path}\n${passage.heading}`;
        const earlier = (passage.heading && repeats.get(section)) || 0;
        repeats.set(section, earlier + 1);
        return { passage, rank: rank + earlier * REPEAT_PENALTY };
      }),
  );
  const distinct = new Map(
    ranked
      .sort((a, b) => a.rank - b.rank)
      .map(({ passage }) => [`${keyOf(passage)}\n${passage.text}`, passage]),
  );
  return fitting([...distinct.values()], READING_TOKENS, ({ text }) => estimateTokens(text))
    .slice(0, most)
    .sort((a, b) => a.path.localeCompare(b.path, 'en') || a.line - b.line);
}

/**
 * The passages that a branch leaves to others: those that an open step has claimed, and those that
 * its own ancestors read and found wanting. A step that has died holds nothing.
 */
export function claimedAgainst({ steps }: Ticket, step: Step): Set<string> {
  const ancestors = new Set<string | null>([step.parent]);
  for (const other of steps.toReversed()) if (ancestors.has(other.id)) ancestors.add(other.parent);
  const holds = ({ id, state }: Step): boolean =>
    state === 'open' ? id !== step.id : state === 'done' && ancestors.has(id);
  return new Set(steps.filter(holds).flatMap(({ claims }) => claims));
}
