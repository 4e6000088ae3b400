import { t } from '@vscode/l10n';
import * as z from 'zod';
import { Names, type Agent } from './role';
import * as KINDS from './stages';

export { mayEdit, RoleSettings, type Agent, type Role } from './role';

// The descriptions here are shown to users as they edit team files.

export const Tree = z.strictObject({
  mode: z
    .enum(['parallel', 'sequential', 'hybrid'])
    .default('parallel')
    .describe(t`In sequential and hybrid, workers see what earlier ones found.`),
  workers: z
    .int()
    .min(1)
    .max(16)
    .default(8)
    .describe(t`Branches at once.`),
  total: z
    .int()
    .min(1)
    .max(100)
    .default(12)
    .describe(t`Branches in all: first ones, follow-ups and steers.`),
  depth: z
    .int()
    .min(1)
    .max(5)
    .default(2)
    .describe(t`1 allows no follow-ups.`),
  critique: z
    .int()
    .min(0)
    .max(8)
    .default(2)
    .describe(t`Branches that the critique before writing may add.`),
  checkpoints: z.enum(['minimal', 'each_phase', 'each_critique']).default('minimal'),
});
export type Tree = z.infer<typeof Tree>;

type Kind = keyof typeof KINDS;

/** The agents that each kind of stage can use. */
export const STAFF = Object.fromEntries(
  Object.entries(KINDS).map(([name, { agents }]) => [name, agents]),
) as Record<Kind, Agent[]>;

export const Stage = z.strictObject({
  name: z.string().describe(t`What the panel calls the stage.`),
  kind: z.enum(Object.keys(KINDS) as Kind[]).describe(t`What the stage does.`),
  roles: Names.default([]).describe(
    t`They run together. Research with none takes the request and the named files as evidence.`,
  ),
  each: z
    .enum(['file', 'section', 'group', 'item'])
    .default('file')
    .describe(t`What gets a step of its own.`),
  items: z
    .string()
    .optional()
    .describe(t`With each: item, write in order the facts whose subject starts with this word.`),
  when: z
    .enum(['always', 'facts-needed', 'requested'])
    .default('always')
    .describe(
      t`facts-needed: a writer asked for facts. requested: you sent findings or a follow-up.`,
    ),
  tree: Tree.optional().describe(t`Lets research grow beyond its first questions.`),
  approve: z
    .boolean()
    .default(false)
    .describe(t`Waits for you before the stage begins.`),
  reworks: z
    .int()
    .min(0)
    .max(5)
    .default(2)
    .describe(t`How often a review may send the draft back.`),
});
export type Stage = z.infer<typeof Stage>;

export const TeamSettings = z.strictObject({
  description: z.string().describe(t`What the team is for. The router picks by this.`),
  target: z
    .enum(['new', 'files', 'change', 'claims', 'ticket'])
    .describe(
      t`A new document, the named files, a change in git, stale claims, or a closed ticket.`,
    ),
  citations: z
    .enum(['footnotes', 'inline', 'none'])
    .optional()
    .describe(t`Overrides your citation style.`),
  stages: z
    .array(Stage)
    .max(30)
    .describe(t`They run in this order.`),
});

export const Team = TeamSettings.extend({ name: z.string() });
export type Team = z.infer<typeof Team>;
