import * as z from 'zod';

export const Role = z.strictObject({
  name: z.string(),
  /** The kind of agent that plays it, which fixes what it sees and what it may return. */
  agent: z.enum(['router', 'lead', 'researcher', 'writer', 'editor']),
  instructions: z.string().min(1),
});
export type Role = z.infer<typeof Role>;

export const Stage = z.strictObject({
  name: z.string(),
  kind: z.enum(['research', 'write', 'review']),
  /** A research stage with no role takes the request and the named files as its evidence. */
  roles: z.array(z.string()).default([]),
  /** `section` gives each section of a long document a step of its own; they run together. */
  each: z.enum(['file', 'section']).default('file'),
  /**
   * `facts-needed`: a writer asked for facts. `requested`: the user sent findings or a follow-up.
   */
  when: z.enum(['always', 'facts-needed', 'requested']).default('always'),
  /** How often a review may send the draft back before the user is asked. */
  reworks: z.int().min(0).max(5).default(2),
});
export type Stage = z.infer<typeof Stage>;

export const Team = z.strictObject({
  name: z.string(),
  /** The router picks a team by this. */
  description: z.string(),
  /** `new` writes one document, with named files as sources. `files` works on the named files. */
  target: z.enum(['new', 'files']),
  stages: z.array(Stage).min(1),
});
export type Team = z.infer<typeof Team>;
