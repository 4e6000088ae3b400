import * as z from 'zod';
import { matchesAny } from '../text/globs';
import { CodeDimension } from './finding';

// The descriptions here are shown to users as they edit team and role files.

const Names = z.preprocess(
  (value) => (typeof value === 'string' ? value.split(/\s*,\s*/) : value),
  z.array(z.string()),
);
const Globs = z.preprocess(
  (value) => (typeof value === 'string' ? [value] : value),
  z.array(
    z
      .string()
      .refine(
        (glob) => !/^[a-z]:|(^|\/)\.\.(\/|$)/i.test(glob),
        'A role has no rights outside the workspace.',
      ),
  ),
);

export const Agent = z.enum([
  'router',
  'lead',
  'researcher',
  'analyst',
  'keeper',
  'writer',
  'editor',
  'reviewer',
  'verifier',
  'presenter',
  'reflector',
]);
export type Agent = z.infer<typeof Agent>;

export const Shape = z.enum(['table', 'comparison', 'radar']);

/** A role's front matter. */
export const RoleSettings = z.strictObject({
  agent: Agent.describe(
    'The kind of agent that plays it, which fixes what it sees and may return.',
  ),
  extends: z
    .string()
    .optional()
    .describe('A role whose settings and instructions this one adds to.'),
  model: z
    .string()
    .regex(
      /^(?!builtin\b|vscode:)[^@\s]+$/,
      'A role can name a model at your endpoint, but not an endpoint or a file.',
    )
    .optional()
    .describe('A model at your own endpoint. Your setting for the role overrides it.'),
  checklist: z.array(z.string()).default([]).describe('Points that it must attend to.'),
  weight: z.number().min(0).default(1).describe('Of two roles that disagree, the heavier wins.'),
  read: Globs.optional().describe('The only paths that it may read, as in .gitignore.'),
  edit: Globs.optional().describe('For a writer: the only paths that it may change.'),
  newFacts: z
    .boolean()
    .default(true)
    .describe('For a writer: false refuses names and figures that the file lacks.'),
  shape: Shape.optional().describe('For a presenter: what it returns.'),
  dimension: CodeDimension.optional().describe('For a reviewer: what its findings are about.'),
  when: z
    .strictObject({
      paths: Globs.default([]),
      words: Names.default([]).describe('Words that a changed line holds, alone or in a name.'),
      lines: z.int().positive().optional().describe('This many changed lines or more.'),
    })
    .optional()
    .describe('For a reviewer: it joins only for changes that meet one of these.'),
});

export const Role = RoleSettings.extend({
  name: z.string(),
  instructions: z.string(),
  /** What the user has accepted into this role's memory. */
  lessons: z.array(z.string()).default([]),
});
export type Role = z.infer<typeof Role>;

export function mayRead({ read }: Role, path: string): boolean {
  return !read || matchesAny(read, path);
}

export function mayEdit(role: Role, path: string): boolean {
  return mayRead(role, path) && (!role.edit || matchesAny(role.edit, path));
}

export const Tree = z.strictObject({
  mode: z
    .enum(['parallel', 'sequential', 'hybrid'])
    .default('parallel')
    .describe('In sequential and hybrid, workers see what earlier ones found.'),
  workers: z.int().min(1).max(16).default(8).describe('Branches at once.'),
  total: z
    .int()
    .min(1)
    .max(100)
    .default(12)
    .describe('Branches in all: first ones, follow-ups and steers.'),
  depth: z.int().min(1).max(5).default(2).describe('1 allows no follow-ups.'),
  critique: z
    .int()
    .min(0)
    .max(8)
    .default(2)
    .describe('Branches that the critique before writing may add.'),
  checkpoints: z.enum(['minimal', 'each_phase', 'each_critique']).default('minimal'),
});
export type Tree = z.infer<typeof Tree>;

/** The agents that each kind of stage can use. */
export const STAFF = {
  research: ['lead', 'researcher', 'analyst'],
  facts: ['keeper'],
  write: ['writer'],
  review: ['editor', 'reviewer'],
  verify: ['verifier'],
  factcheck: ['verifier'],
  present: ['presenter'],
  reflect: ['reflector'],
} satisfies Record<string, Agent[]>;

export const Stage = z.strictObject({
  name: z.string().describe('What the panel calls the stage.'),
  kind: z.enum(Object.keys(STAFF) as (keyof typeof STAFF)[]).describe('What the stage does.'),
  roles: Names.default([]).describe(
    'They run together. Research with none takes the request and the named files as evidence.',
  ),
  each: z
    .enum(['file', 'section', 'group', 'item'])
    .default('file')
    .describe('What gets a step of its own.'),
  items: z
    .string()
    .optional()
    .describe('With each: item, write in order the facts whose subject starts with this word.'),
  when: z
    .enum(['always', 'facts-needed', 'requested'])
    .default('always')
    .describe(
      'facts-needed: a writer asked for facts. requested: you sent findings or a follow-up.',
    ),
  tree: Tree.optional().describe('Lets research grow beyond its first questions.'),
  approve: z.boolean().default(false).describe('Waits for you before the stage begins.'),
  reworks: z.int().min(0).max(5).default(2).describe('How often a review may send the draft back.'),
});
export type Stage = z.infer<typeof Stage>;

export const TeamSettings = z.strictObject({
  description: z.string().describe('What the team is for. The router picks by this.'),
  target: z
    .enum(['new', 'files', 'change', 'claims', 'ticket'])
    .describe(
      'A new document, the named files, a change in git, stale claims, or a closed ticket.',
    ),
  citations: z
    .enum(['footnotes', 'inline', 'none'])
    .optional()
    .describe('Overrides your citation style.'),
  stages: z.array(Stage).max(30).describe('They run in this order.'),
});

export const Team = TeamSettings.extend({ name: z.string() });
export type Team = z.infer<typeof Team>;
