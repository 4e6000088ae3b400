import { estimateTokens, fitting } from '../text/size';
import { oneLine } from '../text/span';
import { wordsOf } from './finding';
import { hunksOf } from './proposal';
import type { Ticket } from './ticket';

// A role's memory is a Markdown list, the newest lesson last.

/** What one prompt may spend on lessons. The newest are kept. */
const LESSON_TOKENS = 300;

export function lessonsPathOf(role: string): string {
  return `.bureau/memory/roles/${role}.md`;
}

export function listItems(text: string): string[] {
  return [...text.matchAll(/^\s*(?:[-*+]|\d+[.)])\s+(.+)/gm)].map(([, item]) => item!.trim());
}

export function lessonsIn(text: string): string[] {
  return fitting(listItems(text).reverse(), LESSON_TOKENS, estimateTokens).reverse();
}

export function withLesson(text: string, role: string, lesson: string): string {
  const item = oneLine(lesson);
  if (listItems(text).includes(item)) return text;
  const opening = text.trim()
    ? `${text.trimEnd()}\n`
    : `# Lessons for the ${role}\n\n<!-- bureau-lessons 1 -->\n\n`;
  return `${opening}- ${item}\n`;
}

/** What went wrong on a ticket: what was rejected, reworked, repeated or wasted, and by whom. */
export function retrospectOf(ticket: Ticket): string[] {
  const authorOf = (id: string | null): string =>
    ticket.steps.find((step) => step.id === id)?.receiver ?? 'editor';
  const writer = ticket.steps.findLast(
    ({ task }) => task.type === 'compose' || task.type === 'revise',
  )?.receiver;
  const quoted = (text: string): string =>
    JSON.stringify(text.length > 200 ? `${text.slice(0, 200)}…` : text);
  return [
    ...ticket.findings
      .filter(({ author }) => author === 'user')
      .map((finding) => `${writer}: ${wordsOf(finding)}`),
    ...ticket.steers.map(
      ({ text }) => `${writer ?? 'editor'}: The user had to add: ${quoted(text)}`,
    ),
    ...hunksOf(ticket.proposal)
      .filter(({ status }) => status === 'rejected')
      .map(
        ({ step, before, text }) =>
          `${authorOf(step)}: The user rejected changing ${quoted(before)} to ${quoted(text)}`,
      ),
    ...ticket.findings.flatMap(({ author, level, state, ...finding }) => {
      const message = wordsOf(finding);
      if (state === 'dismissed' || state === 'refuted') {
        return `${author}: This finding was ${state}: ${quoted(message)}`;
      }
      return writer && level === 'must' && author !== 'user'
        ? `${writer}: The draft was faulted: ${quoted(message)}`
        : [];
    }),
    ...ticket.steps.flatMap(({ receiver, label, result, usage }) => {
      if (result?.type === 'search' && result.evidence.length === 0) {
        return `${receiver}: Nothing was found for ${quoted(label)}`;
      }
      return result?.type === 'revise' && usage.calls > 1
        ? `${receiver}: Its edits of ${label} took ${usage.calls} calls`
        : [];
    }),
  ].slice(0, 40);
}
