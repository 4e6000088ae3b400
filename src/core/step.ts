import * as z from 'zod';
import { Usage } from './budget';
import { Evidence } from './evidence';
import { Remark, Verification } from './finding';
import { Edit, Span } from './proposal';

/** What a step is to do. Spans refer to the draft of the file. */
export const Task = z.discriminatedUnion('type', [
  z.object({ type: z.literal('route') }),
  z.object({ type: z.literal('plan') }),
  z.object({ type: z.literal('search'), question: z.string(), keywords: z.string() }),
  z.object({ type: z.literal('compose'), path: z.string() }),
  z.object({
    type: z.literal('revise'),
    path: z.string(),
    /** The only spans that may change. */
    focus: z.array(Span),
    findings: z.array(z.number()),
  }),
  /** The checks that code can make. They come before any editor. */
  z.object({
    type: z.literal('check'),
    files: z.array(z.object({ path: z.string(), focus: z.array(Span) })),
  }),
  z.object({
    type: z.literal('review'),
    path: z.string(),
    focus: z.array(Span),
    /** What the checks in code found there: certain faults, and places for the editor to judge. */
    known: z.array(Remark),
    hints: z.array(Remark),
  }),
  z.object({ type: z.literal('inspect'), paths: z.array(z.string()) }),
  z.object({ type: z.literal('verify'), findings: z.array(z.number()) }),
]);
export type Task = z.infer<typeof Task>;
export type TaskOf<T extends Task['type']> = Extract<Task, { type: T }>;

export function pathsOf(task: Task): string[] {
  if (task.type === 'check') return task.files.map(({ path }) => path);
  if (task.type === 'inspect') return task.paths;
  return 'path' in task ? [task.path] : [];
}

export const Question = z.object({ question: z.string(), keywords: z.string() });
export type Question = z.infer<typeof Question>;

export const Verdict = Verification.extend({ finding: z.number() });

export const Result = z.discriminatedUnion('type', [
  z.object({ type: z.literal('route'), team: z.string() }),
  z.object({ type: z.literal('plan'), questions: z.array(Question) }),
  z.object({
    type: z.literal('search'),
    evidence: z.array(Evidence.omit({ id: true })),
    gaps: z.array(z.string()),
  }),
  z.object({ type: z.literal('compose'), text: z.string() }),
  z.object({
    type: z.literal('revise'),
    edits: z.array(Edit.omit({ step: true })),
    /** Facts that the writer lacks. */
    needs: z.array(z.string()),
    /** Edits that code refused, each with the reason. */
    gaps: z.array(z.string()),
  }),
  z.object({ type: z.literal('check'), known: z.array(Remark), hints: z.array(Remark) }),
  z.object({ type: z.literal('review'), remarks: z.array(Remark), gaps: z.array(z.string()) }),
  z.object({ type: z.literal('inspect'), remarks: z.array(Remark) }),
  z.object({ type: z.literal('verify'), verdicts: z.array(Verdict) }),
]);
export type Result = z.infer<typeof Result>;
export type ResultOf<T extends Result['type']> = Extract<Result, { type: T }>;

export const Failure = z.object({
  kind: z.enum(['usage', 'setup', 'budget', 'overflow', 'model', 'conflict', 'storage']),
  message: z.string(),
});
export type Failure = z.infer<typeof Failure>;

/** A step as the mediator hands it out. */
export const Assignment = z.object({
  id: z.string(),
  parent: z.string().nullable(),
  /** A step that the user runs again skips the cache. */
  sender: z.enum(['mediator', 'user']),
  receiver: z.string(),
  /** The index of the visit to a stage that it belongs to. The draft is fixed during a visit. */
  visit: z.number(),
  task: Task,
  /** A few words for people, such as the question or the section. */
  label: z.string(),
});
export type Assignment = z.infer<typeof Assignment>;

export const Step = Assignment.extend({
  state: z.enum(['open', 'done', 'failed', 'withdrawn']),
  startedAt: z.number(),
  endedAt: z.number().nullable(),
  result: Result.nullable(),
  failure: Failure.nullable(),
  usage: Usage,
  /** The models whose replies it used, cached ones included. */
  models: z.array(z.string()),
});
export type Step = z.infer<typeof Step>;
