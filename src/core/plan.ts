import { t } from '@vscode/l10n';
import { normalize, oneLine } from '../text/span';
import { refuse } from './refusal';
import { finished } from './stages/kind';
import type { Question } from './step';
import type { Ticket } from './ticket';

// The plan as the user edits it: a heading for each section, and a list item for each branch.

function questionsOf({ steps }: Ticket): Question[] {
  return finished(steps, 'plan').findLast(({ state }) => state === 'done')?.result.questions ?? [];
}

export function planText(ticket: Ticket): string {
  const questions = questionsOf(ticket);
  const sections = [...new Set(questions.map(({ section }) => section))].map((title) => {
    const items = questions
      .filter(({ section }) => section === title)
      .map(({ question }) => `- ${oneLine(question)}\n`);
    return (title ? `## ${oneLine(title)}\n\n` : '') + items.join('');
  });
  return sections.join('\n');
}

/** A section with no branch is researched by its title. */
export function parsePlan(text: string, ticket: Ticket): Question[] {
  const known = questionsOf(ticket);
  const questions = normalize(text)
    .split(/^(?=\s*#)/m)
    .flatMap((part) => {
      const rows = part
        .split('\n')
        .map((row) => row.trim())
        .filter(Boolean);
      const section = rows[0]?.startsWith('#') ? rows.shift()!.replace(/^#+\s*/, '') : undefined;
      const asked = rows.map((row) => row.replace(/^([-*+]|\d+[.)])\s*/, '')).filter(Boolean);
      return (asked.length === 0 && section ? [section] : asked).map((question) => {
        const keywords = known.find((other) => other.question === question)?.keywords ?? '';
        return { question, keywords, ...(section && { section }) };
      });
    });
  if (questions.length === 0) {
    refuse(t`The plan has no branches. Write each as a line that starts with "- ".`);
  }
  return questions;
}
