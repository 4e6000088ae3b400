import { advance, queuedSteers, reopen, rolesOf, writerStage } from '../course';
import type { Event } from '../event';
import { failureGaps, finished, type Job, type StageKind } from './kind';

/** Presenters turn the evidence into tables and charts, which the user may insert. */
export const present: StageKind = {
  jobs: (ticket, stage) =>
    rolesOf(ticket, stage, 'presenter').map((receiver): Job => ({
      receiver,
      label: stage.name,
      task: { type: 'present' },
    })),
  tolerates: () => 'always',
  merge: (_ticket, _stage, steps) => [
    ...finished(steps, 'present').map(({ result }): Event => ({
      type: 'presented',
      exhibit: result.exhibit,
    })),
    { type: 'briefed', evidence: [], gaps: failureGaps(steps), needs: [] },
  ],
  leave: (ticket) =>
    queuedSteers(ticket).length > 0 && writerStage(ticket) >= 0 ? reopen(ticket) : advance(ticket),
};
