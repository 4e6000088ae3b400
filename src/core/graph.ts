import { sourceOf, type Evidence } from './evidence';
import type { Step, TaskOf } from './step';
import type { Ticket } from './ticket';

/** A branch of the research, with what it put in the brief and the branches that grew from it. */
export interface Branch {
  step: Step & { task: TaskOf<'search'> };
  evidence: Evidence[];
  children: Branch[];
}

export function researchTree({ steps, evidence }: Ticket): Branch[] {
  const searches = steps.filter(
    (step): step is Branch['step'] => step.task.type === 'search' && step.state !== 'withdrawn',
  );
  const grow = (step: Branch['step']): Branch => ({
    step,
    evidence: evidence.filter(({ question }) => question === step.task.question),
    children: searches.filter(({ parent }) => parent === step.id).map(grow),
  });
  return searches.filter(({ parent }) => !searches.some(({ id }) => id === parent)).map(grow);
}

/** The research as a Mermaid mind map. */
export function mermaidOf(ticket: Ticket): string {
  // Any character that Mermaid could read as syntax is written as an entity.
  const label = (text: string): string =>
    `"${text.replace(/\s+/g, ' ').replace(/[^\p{L}\p{N} .,?'/–-]/gu, (character) => `#${character.codePointAt(0)};`)}"`;
  const rows = ({ step, evidence, children }: Branch, depth: number): string[] =>
    step.state === 'dropped'
      ? []
      : [
          `${'  '.repeat(depth)}${step.id}[${label(step.label)}]`,
          ...evidence.map(
            (item) => `${'  '.repeat(depth + 1)}e${item.id}(${label(sourceOf(item))})`,
          ),
          ...children.flatMap((child) => rows(child, depth + 1)),
        ];
  const branches = researchTree(ticket).flatMap((branch) => rows(branch, 2));
  return `${['mindmap', `  root((${label(ticket.objective)}))`, ...branches].join('\n')}\n`;
}
