import * as z from 'zod';
import { CodeDimension } from './finding';

export const Role = z.strictObject({
  name: z.string(),
  /** The kind of agent that plays it, which fixes what it sees and what it may return. */
  agent: z.enum([
    'router',
    'lead',
    'researcher',
    'analyst',
    'writer',
    'editor',
    'reviewer',
    'verifier',
  ]),
  instructions: z.string().min(1),
  /** What a reviewer's findings are about. */
  dimension: CodeDimension.optional(),
  /** A reviewer with `when` joins only for changes that meet one of these, or in a thorough review. */
  when: z
    .strictObject({
      paths: z.array(z.string()).default([]),
      /** Words that a changed line holds, alone or as part of a name. */
      words: z.array(z.string()).default([]),
      lines: z.int().positive().optional(),
    })
    .optional(),
});
export type Role = z.infer<typeof Role>;

/** How research may branch. The one budget covers first branches, follow-ups and steers alike. */
export const Tree = z.strictObject({
  /** In `sequential` and `hybrid`, each worker or batch of workers sees what earlier ones found. */
  mode: z.enum(['parallel', 'sequential', 'hybrid']).default('parallel'),
  workers: z.int().min(1).max(16).default(8),
  total: z.int().min(1).max(100).default(12),
  /** 1 allows no follow-ups. */
  depth: z.int().min(1).max(5).default(2),
  /** How many branches the critique before writing may add. */
  critique: z.int().min(0).max(8).default(2),
  checkpoints: z.enum(['minimal', 'each_phase', 'each_critique']).default('minimal'),
});
export type Tree = z.infer<typeof Tree>;

export const Stage = z.strictObject({
  name: z.string(),
  kind: z.enum(['research', 'write', 'review', 'verify', 'factcheck']),
  /** A research stage with no role takes the request and the named files as its evidence. */
  roles: z.array(z.string()).default([]),
  /** What gets a step of its own: a file, a section of one, a group of changed files, or an item of the outline. */
  each: z.enum(['file', 'section', 'group', 'item']).default('file'),
  /**
   * `facts-needed`: a writer asked for facts. `requested`: the user sent findings or a follow-up.
   */
  when: z.enum(['always', 'facts-needed', 'requested']).default('always'),
  /** Lets a research stage grow beyond its first questions. */
  tree: Tree.optional(),
  /** Waits for the user before the stage begins. */
  approve: z.boolean().default(false),
  /** How often a review may send the draft back before the user is asked. */
  reworks: z.int().min(0).max(5).default(2),
});
export type Stage = z.infer<typeof Stage>;

export const Team = z.strictObject({
  name: z.string(),
  /** The router picks a team by this. */
  description: z.string(),
  /** A `new` document, with named files as its sources; the named `files`; a `change` in git; or stale `claims`. */
  target: z.enum(['new', 'files', 'change', 'claims']),
  stages: z.array(Stage),
});
export type Team = z.infer<typeof Team>;
