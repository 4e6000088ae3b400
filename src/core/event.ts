import * as z from 'zod';
import { Dispute, Ruling } from './arbitration';
import { Evidence } from './evidence';
import { Exhibit } from './exhibit';
import { Fact } from './facts';
import { Finding, ReviewReport } from './finding';
import { Hunk, ProposedFile } from './proposal';
import {
  Assignment,
  Attempt,
  Exchanges,
  Failure,
  Question,
  Result,
  SearchCall,
  Verdict,
} from './step';
import { Team } from './team';
import { Blocked, Checkpoint, Order, Status, Why } from './ticket';

/** Events record what was decided, so that replaying them decides nothing. */
export const Event = z.discriminatedUnion('type', [
  z.object({ type: z.literal('opened'), order: Order.extend({ teams: z.array(Team).min(1) }) }),
  z.object({ type: z.literal('changed'), objective: z.string(), constraints: z.array(z.string()) }),
  z.object({ type: z.literal('staffed'), team: z.string() }),

  z.object({ type: z.literal('moved'), status: Status }),
  z.object({ type: z.literal('blocked'), blocked: Blocked }),
  z.object({ type: z.literal('granted'), times: z.number().optional() }),
  z.object({ type: z.literal('cancelled') }),
  z.object({ type: z.literal('entered'), stage: z.number(), why: Why }),
  /** Restores the checkpoint of a visit, and forgets the visits after it. */
  z.object({ type: z.literal('rewound'), visit: z.number() }),

  z.object({ type: z.literal('assigned'), steps: z.array(Assignment) }),
  z.object({ type: z.literal('spent'), step: z.string(), attempt: Attempt }),
  z.object({ type: z.literal('exchanged'), step: z.string(), exchanges: Exchanges }),
  z.object({
    type: z.literal('finished'),
    step: z.string(),
    result: Result,
    models: z.array(z.string()),
  }),
  z.object({ type: z.literal('failed'), step: z.string(), failure: Failure }),
  z.object({ type: z.literal('withdrawn'), steps: z.array(z.string()) }),

  z.object({ type: z.literal('dropped'), step: z.string() }),
  z.object({ type: z.literal('searched'), step: z.string(), call: SearchCall }),
  z.object({ type: z.literal('claimed'), step: z.string(), passages: z.array(z.string()) }),
  z.object({ type: z.literal('passed'), checkpoint: Checkpoint }),
  z.object({ type: z.literal('replanned'), step: z.string(), questions: z.array(Question) }),
  z.object({ type: z.literal('struck'), evidence: z.array(z.number()) }),

  z.object({ type: z.literal('steer_noted'), steer: z.number(), note: z.string() }),
  z.object({ type: z.literal('steered'), text: z.string() }),
  z.object({ type: z.literal('steer_taken'), steer: z.number(), step: z.string() }),

  z.object({
    type: z.literal('briefed'),
    evidence: z.array(Evidence),
    gaps: z.array(z.string()),
    needs: z.array(Question),
  }),
  z.object({ type: z.literal('proposed'), file: ProposedFile }),
  z.object({
    type: z.literal('raised'),
    findings: z.array(Finding),
    versions: z.record(z.string(), z.string()),
  }),
  z.object({
    type: z.literal('marked'),
    findings: z.array(z.number()),
    state: Finding.shape.state,
  }),
  z.object({ type: z.literal('verified'), verdicts: z.array(Verdict) }),
  z.object({ type: z.literal('noted'), facts: z.array(Fact) }),
  z.object({ type: z.literal('ruled'), rulings: z.array(Ruling), disputes: z.array(Dispute) }),
  /** The user has decided the first dispute. */
  z.object({ type: z.literal('settled'), ruling: Ruling }),
  z.object({ type: z.literal('presented'), exhibit: Exhibit }),
  z.object({ type: z.literal('reported'), report: ReviewReport }),

  z.object({
    type: z.literal('decided'),
    hunks: z.array(Hunk.pick({ id: true, status: true, landed: true })),
  }),
  z.object({ type: z.literal('renamed'), from: z.string(), to: z.string() }),
]);
export type Event = z.infer<typeof Event>;
