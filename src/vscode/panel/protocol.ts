import * as z from 'zod';
import { Action } from '../../core/action';
import type { Change } from './changes';
import type { View } from './view';

// The webview imports only types from this file, which keeps zod out of its bundle.

/** What the user left in the panel for one ticket. */
export const Memo = z.object({
  typed: z.string().max(20_000),
  ticked: z.array(z.number()).max(1000),
  /** The sections and rows that the user opened or closed. */
  open: z.record(z.string().max(40), z.boolean()),
  scroll: z.number(),
});
export type Memo = z.infer<typeof Memo>;

const id = z.string();

/** Each names its ticket, since the panel may have moved to another while it was on its way. */
export const ToHost = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('remember'), id, memo: Memo }),
  z.object({ type: z.literal('act'), id, action: Action }),
  z.object({
    type: z.literal('command'),
    id,
    name: z.enum([
      'openProposal',
      'acceptAll',
      'rejectAll',
      'openBrief',
      'openReport',
      'chooseModel',
      'editPlan',
      'followPlan',
      'editBrief',
      'exportMermaid',
      'buildOn',
      'reflect',
    ]),
  }),
  z.object({ type: z.literal('revealFinding'), id, finding: z.number() }),
  z.object({ type: z.literal('revealEvidence'), id, evidence: z.number() }),
  z.object({ type: z.literal('openTranscript'), id, step: z.string() }),
]);
export type ToHost = z.infer<typeof ToHost>;

export type StatisticsRequest = 'figures' | 'newTicket';

export type ToWebview =
  | { type: 'show'; view: View; memo: Memo | null }
  | { type: 'changes'; changes: Change[] }
  /** There is no ticket to show. */
  | { type: 'empty'; reason: string }
  /** A request failed. It comes back, so that what the user typed is not lost. */
  | { type: 'refused'; reason: string; request: ToHost };
