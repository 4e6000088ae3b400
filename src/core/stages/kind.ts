import { t } from '@vscode/l10n';
import { headingText, type Block } from '../../text/blocks';
import { sectionsOf } from '../../text/sections';
import { lineFinder, type Span } from '../../text/span';
import type { Event } from '../event';
import { draftOf, type ProposedFile } from '../proposal';
import type { Agent } from '../role';
import type { Assignment, Result, ResultOf, Step, Task, TaskOf } from '../step';
import type { Stage } from '../team';
import type { Checkpoint, Ticket } from '../ticket';

/** A text is read again and again, and small sections keep that cheap. It is revised once. */
const READING_TOKENS = 1400;
const WRITING_TOKENS = 3000;

export type Job = Pick<Assignment, 'receiver' | 'task' | 'label'> & {
  parent?: string;
  /** The steer that it is a branch for. */
  steer?: number;
};

/** What the mediator needs to know of a kind of stage. `steps` are those of the current visit. */
export interface StageKind {
  /** What a ticket is said to be doing meanwhile, such as "Writing". */
  activity: string;
  /** The agents that its roles may have. */
  agents: Agent[];
  /** Every job that the visit calls for, given its results so far. The mediator skips those it has. */
  jobs(ticket: Ticket, stage: Stage, steps: Step[]): Job[];
  /** Whether it can hand out more jobs while steps are still open. */
  isEager?: true;
  /** The checkpoint, if any, that stands before these jobs. */
  checkpoint?(ticket: Ticket, stage: Stage, jobs: Job[]): Checkpoint | undefined;
  /** Whether failed steps leave enough to go on with: on its own, if the user says so, or never. */
  tolerates(steps: Step[]): 'always' | 'if-asked' | 'never';
  /** Merges the results into the ticket, once no step is open. */
  merge(ticket: Ticket, stage: Stage, steps: Step[]): Event[];
  /** Decides where the ticket goes from here, once the results are merged. */
  leave(ticket: Ticket, stage: Stage): Event[];
}

export type StepOf<T extends Result['type']> = Step & { task: TaskOf<T>; result: ResultOf<T> };

export function finished<T extends Result['type']>(steps: Step[], type: T): StepOf<T>[] {
  return steps.filter((step): step is StepOf<T> => step.result?.type === type);
}

/** The same job for each of a stage's roles. */
export function forEachRole({ name, roles }: Stage, task: Task): Job[] {
  return roles.map((receiver) => ({ receiver, label: name, task }));
}

export function noteGaps(gaps: string[]): Event {
  return { type: 'briefed', evidence: [], gaps, needs: [] };
}

export function failureGaps(steps: Step[]): string[] {
  return steps.flatMap(({ receiver, label, failure }) =>
    failure ? t`The ${receiver} failed on “${label}”: ${failure.message}` : [],
  );
}

/** Divides the blocks that a stage works on among its steps. */
export function partsOf(
  file: ProposedFile,
  blocks: Block[],
  stage: Stage,
): { label: string; focus: Span[] }[] {
  const draft = draftOf(file);
  const parts =
    stage.each === 'section'
      ? sectionsOf(draft, blocks, stage.kind === 'write' ? WRITING_TOKENS : READING_TOKENS)
      : [blocks];
  const lineAt = lineFinder(draft);
  return parts
    .filter((part) => part.length > 0)
    .map((part) => {
      const first = part[0]!;
      const place =
        first.kind === 'heading' ? headingText(draft, first) : t`from line ${lineAt(first.start)}`;
      return {
        label: parts.length > 1 ? `${file.path}: ${place}` : file.path,
        focus: part.map(({ start, end }) => ({ start, end })),
      };
    });
}
