import * as z from 'zod';
import { Usage } from './budget';
import { ClaimSource, Support } from './claim';
import { Found } from './evidence';
import { Exhibit } from './exhibit';
import { Wish } from './facts';
import { Remark, Verification } from './finding';
import { Edit, Span } from './proposal';

export const Question = z.object({
  question: z.string(),
  keywords: z.string(),
  /** The section of the outline that it serves. */
  section: z.string().optional(),
});
export type Question = z.infer<typeof Question>;

/** What a step is to do. Spans refer to the draft of the file. */
export const Task = z.discriminatedUnion('type', [
  z.object({ type: z.literal('route') }),
  z.object({ type: z.literal('plan') }),
  Question.extend({
    type: z.literal('search'),
    origin: z.enum(['plan', 'writer', 'steer', 'follow-up', 'critique']),
    depth: z.number(),
  }),
  z.object({ type: z.literal('calculate') }),
  z.object({ type: z.literal('facts') }),
  z.object({ type: z.literal('present') }),
  z.object({ type: z.literal('reflect') }),
  z.object({
    type: z.literal('compose'),
    path: z.string(),
    /** The `frame` is the opening and the close, written once the sections are. Items are written in order. */
    part: z.enum(['whole', 'section', 'frame', 'item']),
    section: z.string().optional(),
  }),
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
  z.object({ type: z.literal('factcheck'), path: z.string(), focus: z.array(Span) }),
]);
export type Task = z.infer<typeof Task>;
export type TaskOf<T extends Task['type']> = Extract<Task, { type: T }>;

export function pathsOf(task: Task): string[] {
  if (task.type === 'check') return task.files.map(({ path }) => path);
  if (task.type === 'inspect') return task.paths;
  return 'path' in task ? [task.path] : [];
}

export const Verdict = Verification.extend({ finding: z.number() });

export const Result = z.discriminatedUnion('type', [
  z.object({ type: z.literal('route'), team: z.string() }),
  z.object({
    type: z.literal('plan'),
    questions: z.array(Question),
    /** What is poor about the split, if anything. */
    warning: z.string().optional(),
  }),
  z.object({
    type: z.literal('search'),
    evidence: z.array(Found),
    /** What the sources do not say, which a follow-up may look for. */
    needs: z.array(z.string()),
    /** What could not be searched or was dropped, each with the reason. */
    gaps: z.array(z.string()),
    contribution: z.string().optional(),
    confidence: z.enum(['low', 'medium', 'high']).optional(),
  }),
  z.object({ type: z.literal('calculate'), evidence: z.array(Found), gaps: z.array(z.string()) }),
  z.object({
    type: z.literal('compose'),
    text: z.string(),
    closing: z.string().optional(),
    summary: z.string().optional(),
  }),
  z.object({ type: z.literal('facts'), facts: z.array(Wish) }),
  z.object({ type: z.literal('present'), exhibit: Exhibit }),
  z.object({
    type: z.literal('reflect'),
    lessons: z.array(z.object({ role: z.string(), lesson: z.string() })),
    /** A new text for the team's file. */
    team: z.object({ text: z.string(), reason: z.string() }).optional(),
  }),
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
  z.object({
    type: z.literal('factcheck'),
    claims: z.array(
      Span.extend({
        verdict: Support,
        reason: z.string(),
        evidence: z.array(Found),
        sources: z.array(ClaimSource),
      }),
    ),
    gaps: z.array(z.string()),
  }),
]);
export type Result = z.infer<typeof Result>;
export type ResultOf<T extends Result['type']> = Extract<Result, { type: T }>;

export const Failure = z.object({
  kind: z.enum([
    'usage',
    'setup',
    'budget',
    'searches',
    'overflow',
    'model',
    'conflict',
    'storage',
  ]),
  /** The setting that is at fault. */
  setting: z.string().optional(),
  /** The most that the call could have cost which the budget refused. */
  refused: Usage.optional(),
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

/** One call through the gate. It is for the log: no model sees it. */
export const SearchCall = z.object({
  service: z.string(),
  query: z.string(),
  /** What came back, before any screening. */
  results: z.array(z.object({ title: z.string(), url: z.string() })),
  /** How many of the results no earlier call had brought. */
  fresh: z.number(),
  setAside: z.array(z.object({ source: z.string(), reason: z.string() })),
});
export type SearchCall = z.infer<typeof SearchCall>;

/** One request that was sent. A step has more of them than exchanges if it had to retry. */
export const Attempt = z.object({
  model: z.string(),
  usage: Usage,
  sentAt: z.number(),
  ms: z.number(),
});
export type Attempt = z.infer<typeof Attempt>;

/** A prompt and its reply, by the hash under which they are stored. */
export const Exchanges = z.array(z.object({ hash: z.string(), cached: z.boolean() }));

export const Step = Assignment.extend({
  state: z.enum(['open', 'done', 'failed', 'withdrawn', 'dropped']),
  startedAt: z.number(),
  endedAt: z.number().nullable(),
  result: Result.nullable(),
  failure: Failure.nullable(),
  usage: Usage,
  attempts: z.array(Attempt),
  exchanges: Exchanges,
  searches: z.array(SearchCall),
  /** The passages that it reads. No other step reads them while it is open. */
  claims: z.array(z.string()),
  /** The models whose replies it used, cached ones included. */
  models: z.array(z.string()),
});
export type Step = z.infer<typeof Step>;
