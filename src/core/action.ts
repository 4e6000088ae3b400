import * as z from 'zod';

const Text = z.string().trim().min(1).max(20_000);

/** What the user can ask of a ticket. It is plain JSON, so another process can post it. */
export const Action = z.discriminatedUnion('type', [
  /** Steers a running ticket, or asks a follow-up of a finished one. */
  z.object({ type: z.literal('steer'), text: Text }),
  z.object({ type: z.literal('pause') }),
  z.object({ type: z.literal('resume') }),
  z.object({ type: z.literal('proceed') }),
  z.object({ type: z.literal('cancel') }),
  /** Sends findings to the writer, with the user's reply if there is one. */
  z.object({
    type: z.literal('send'),
    findings: z.array(z.number()).min(1),
    comment: Text.optional(),
  }),
  /** Proposes a finding's own fix, or sends the finding to the writer if it has none. */
  z.object({ type: z.literal('fix'), finding: z.number() }),
  /** Dismisses a finding for good. On a `must`, this overrules the editor. */
  z.object({ type: z.literal('dismiss'), finding: z.number() }),
  /** Rejects a hunk and has it written again on the current text. */
  z.object({ type: z.literal('redo'), hunk: z.number(), comment: Text.optional() }),
  /** Drops a branch of the research under way, with what it found. */
  z.object({ type: z.literal('drop'), step: z.string() }),
  /** At the plan checkpoint: the edited text of `planText`. */
  z.object({ type: z.literal('edit-plan'), text: Text }),
  /** At the brief checkpoint: evidence to strike, and facts of the user's own to add. */
  z.object({ type: z.literal('edit-brief'), strike: z.array(z.number()), add: z.array(Text) }),
  /** Decides the first dispute for one of its sides, counted from 0. */
  z.object({ type: z.literal('settle'), side: z.number() }),
  /** Proposes an exhibit, counted from 0, as a table at the end of the document. */
  z.object({ type: z.literal('insert'), exhibit: z.number() }),
  /** Goes back to a step's checkpoint and runs it again, skipping the cache. */
  z.object({ type: z.literal('rerun'), step: z.string() }),
  /** Changes the order, and redoes what depended on the part that changed. */
  z.object({ type: z.literal('change'), objective: Text, constraints: z.array(Text) }),
]);
export type Action = z.infer<typeof Action>;
