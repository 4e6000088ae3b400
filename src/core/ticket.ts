import * as z from 'zod';
import { Dispute, Ruling } from './arbitration';
import { Budget, DEFAULT_BUDGET, Usage } from './budget';
import { Evidence, Found, Passage } from './evidence';
import { Exhibit } from './exhibit';
import { Fact } from './facts';
import { Finding, ReviewReport } from './finding';
import { Proposal, Span } from './proposal';
import { Role } from './role';
import { Question, Step } from './step';
import type { Team } from './team';

/** The stages import this file, and the schema of a team imports them. So event.ts validates teams. */
const AnyTeam = z.custom<Team>();

export const Status = z.enum(['pending', 'in_progress', 'review', 'confirmed', 'blocked']);
export type Status = z.infer<typeof Status>;

/** The state machine: where each state may lead. */
export const TRANSITIONS: Record<Status, Status[]> = {
  pending: ['in_progress', 'blocked'],
  in_progress: ['review', 'blocked'],
  review: ['in_progress', 'confirmed', 'blocked'],
  confirmed: ['in_progress', 'blocked'],
  blocked: ['pending', 'in_progress', 'review', 'confirmed'],
};

/** `resume` goes on or tries again; `proceed` goes on without what is missing. */
export const Choice = z.enum(['resume', 'proceed', 'steer', 'settle', 'choose-model', 'cancel']);
export type Choice = z.infer<typeof Choice>;

export const Checkpoint = z.enum(['plan', 'critique', 'brief', 'stage']);
export type Checkpoint = z.infer<typeof Checkpoint>;

export const Blocked = z.object({
  reason: z.enum([
    'paused',
    'interrupted',
    'budget',
    'research_budget',
    'checkpoint',
    'conflict',
    'no_evidence',
    'must_findings',
    'failed',
    'cancelled',
    'damaged',
  ]),
  message: z.string(),
  choices: z.array(z.object({ id: Choice, label: z.string() })),
  /** At `plan` the user may edit the branches and outline, and at `brief` the evidence. */
  checkpoint: Checkpoint.optional(),
  /** The setting that is at fault. */
  setting: z.string().optional(),
  /** How many times over resuming adds the budget, if more than once. */
  times: z.number().optional(),
});
export type Blocked = z.infer<typeof Blocked>;

/** A file as it stood, unsaved text included, when the ticket opened. */
export const Snapshot = z.object({
  path: z.string(),
  text: z.string(),
  selection: Span.nullable(),
  /** Whether the text was extracted, as from a PDF. */
  converted: z.boolean().optional(),
  /** For a file of a change under review: its text before the change, and what else befell it. */
  change: z
    .object({ before: z.string(), renamedFrom: z.string().nullable(), deleted: z.boolean() })
    .optional(),
});
export type Snapshot = z.infer<typeof Snapshot>;

/** What a ticket is opened with. */
export const Order = z.object({
  id: z.string(),
  objective: z.string(),
  /** In the user's words: "for a team lead", "under 500 words", "outline: A; B; C". */
  constraints: z.array(z.string()),
  /** The chosen team, or those that the router picks from. */
  teams: z.array(AnyTeam),
  roles: z.array(Role),
  /** The files and folders that the user named, and the text of the files. */
  named: z.array(z.string()),
  files: z.array(Snapshot),
  /** Where a new document goes, and what is there now. */
  out: z.object({ path: z.string(), text: z.string().nullable() }),
  /** The workspace's style guides and rules. Each applies to the files that its globs match. */
  guides: z.array(z.object({ path: z.string(), globs: z.array(z.string()), text: z.string() })),
  /** The change under review, whose files are in `files`. */
  change: z
    .object({
      message: z.string(),
      /** The commit that holds the new side, `:0` for the index, or null for the working tree. */
      revision: z.string().nullable(),
      thorough: z.boolean(),
      skipped: z.array(z.object({ path: z.string(), reason: z.string() })),
      /** The files that were withheld because they hold a private key. */
      keys: z.array(z.string()),
      /** The files that were skipped because they were only renamed. */
      renamed: z.array(z.string()).optional(),
    })
    .nullable(),
  /** Evidence of earlier tickets, whose sources have not changed since. */
  recalled: z.array(Found),
  /** For a refresh: the claims whose sources changed, with those sources as they are now. */
  stale: z.array(Span.extend({ path: z.string(), passages: z.array(Passage) })),
  /** Bureau's own files that the ticket may propose to change, as they stood. */
  records: z.array(z.object({ path: z.string(), text: z.string().nullable() })),
  /** Changes that code worked out before the ticket opened, such as mended links. */
  prepared: z.array(
    z.object({
      path: z.string(),
      text: z.string().nullable(),
      mended: z.string(),
      reason: z.string(),
    }),
  ),
  /** The shared facts when the ticket opened. */
  knownFacts: z.array(Fact),
  banned: z.array(z.object({ term: z.string(), instead: z.string().nullable() })),
  /** For a reflection: the roles of the ticket looked back on, and what went wrong there. */
  retrospect: z
    .object({
      roles: z.array(z.string()),
      notes: z.array(z.string()),
      /** Its team's text, and where the workspace's own version of that belongs. */
      team: z.object({ path: z.string(), text: z.string() }).optional(),
    })
    .nullable(),
  citations: z.enum(['footnotes', 'inline', 'none']),
  /** Fingerprints of the findings that the user dismissed on earlier tickets. */
  dismissed: z.array(z.string()),
  budget: Budget,
});
export type Order = z.infer<typeof Order>;

export const BLANK_ORDER: Order = {
  id: '',
  objective: '',
  constraints: [],
  teams: [],
  roles: [],
  named: [],
  files: [],
  out: { path: '', text: null },
  guides: [],
  change: null,
  recalled: [],
  stale: [],
  records: [],
  prepared: [],
  knownFacts: [],
  banned: [],
  retrospect: null,
  citations: 'footnotes',
  dismissed: [],
  budget: DEFAULT_BUDGET,
};

/** What the stages produce. Each visit keeps a checkpoint of it. */
export const Work = z.object({
  /** With `gaps`, the brief. */
  evidence: z.array(Evidence),
  /** What was not found, not read or not done, each with the reason. */
  gaps: z.array(z.string()),
  /** Facts that a writer asked for, until research has looked for them. */
  needs: z.array(Question),
  proposal: Proposal,
  findings: z.array(Finding),
  /** The texts that findings are anchored in, by hash. */
  versions: z.record(z.string(), z.string()),
  reports: z.array(ReviewReport),
  facts: z.array(Fact),
  rulings: z.array(Ruling),
  /** Those that still wait for the user. */
  disputes: z.array(Dispute),
  exhibits: z.array(Exhibit),
});
export type Work = z.infer<typeof Work>;

/** Why a stage is entered. `request` is the user's doing, and renews the allowance of reworks. */
export const Why = z.enum(['next', 'facts', 'rework', 'in-turn', 'request']);
export type Why = z.infer<typeof Why>;

export const Visit = z.object({
  stage: z.number(),
  why: Why,
  at: z.number(),
  checkpoint: Work,
  /** The checkpoints that the user has let it pass. */
  passed: z.array(Checkpoint),
});
export type Visit = z.infer<typeof Visit>;

export const Ticket = z.object({
  ...Order.shape,
  ...Work.shape,
  createdAt: z.number(),
  updatedAt: z.number(),
  /** Null until the router has picked. */
  team: AnyTeam.nullable(),
  status: Status,
  /** Every state that it has been in, the present one last. */
  path: z.array(Status),
  blocked: Blocked.nullable(),
  outcome: z.enum(['accepted', 'partly_accepted', 'rejected', 'cancelled']).nullable(),
  /** The stages entered so far, the current one last. */
  visits: z.array(Visit),
  steps: z.array(Step),
  /** `step` names the step that took the steer, and is null while it is queued. */
  steers: z.array(
    z.object({
      text: z.string(),
      at: z.number(),
      step: z.string().nullable(),
      /** Why it made no branch. */
      note: z.string().optional(),
    }),
  ),
  usage: Usage,
  /** How many times over the user has granted the budget. */
  grants: z.number(),
});
export type Ticket = z.infer<typeof Ticket>;

export function isRunning({ status }: Pick<Ticket, 'status'>): boolean {
  return status !== 'confirmed' && status !== 'blocked';
}

/** The findings that still stand. */
export function openFindings({ findings }: Pick<Ticket, 'findings'>): Finding[] {
  return findings.filter(({ state }) => state === 'open' || state === 'sent');
}

/** Whether the team has handed its work over, so that the user may decide on it. */
export function isAtRest({ status, blocked }: Ticket): boolean {
  return status === 'confirmed' || blocked?.reason === 'must_findings';
}

/** Whether the team's product is its findings: it writes only when the user asks it to. */
export function reviewsOnly({ team }: Ticket): boolean {
  return team?.stages.every(({ kind, when }) => kind !== 'write' || when !== 'always') ?? false;
}

export function workOf(ticket: Ticket): Work {
  return Object.fromEntries(Work.keyof().options.map((name) => [name, ticket[name]])) as Work;
}
