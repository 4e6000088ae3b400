import { t } from '@vscode/l10n';
import * as z from 'zod';
import { matchesAny } from '../text/globs';
import { CodeDimension } from './finding';

// The descriptions here are shown to users as they edit role files.

export const Names = z.preprocess(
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
        t`A role has no rights outside the workspace.`,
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
    t`The kind of agent that plays it, which fixes what it sees and may return.`,
  ),
  extends: z
    .string()
    .optional()
    .describe(t`A role whose settings and instructions this one adds to.`),
  model: z
    .string()
    .regex(
      /^(?!builtin\b|vscode:)[^@\s]+$/,
      t`A role can name a model at your endpoint, but not an endpoint or a file.`,
    )
    .optional()
    .describe(t`A model at your own endpoint. Your setting for the role overrides it.`),
  checklist: z
    .array(z.string())
    .default([])
    .describe(t`Points that it must attend to.`),
  weight: z
    .number()
    .min(0)
    .default(1)
    .describe(t`Of two roles that disagree, the heavier wins.`),
  read: Globs.optional().describe(t`The only paths that it may read, as in .gitignore.`),
  edit: Globs.optional().describe(t`For a writer: the only paths that it may change.`),
  newFacts: z
    .boolean()
    .default(true)
    .describe(t`For a writer: false refuses names and figures that the file lacks.`),
  shape: Shape.optional().describe(t`For a presenter: what it returns.`),
  dimension: CodeDimension.optional().describe(t`For a reviewer: what its findings are about.`),
  when: z
    .strictObject({
      paths: Globs.default([]),
      words: Names.default([]).describe(t`Words that a changed line holds, alone or in a name.`),
      lines: z
        .int()
        .positive()
        .optional()
        .describe(t`This many changed lines or more.`),
    })
    .optional()
    .describe(t`For a reviewer: it joins only for changes that meet one of these.`),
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
