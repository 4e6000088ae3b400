import { t } from '@vscode/l10n';
import { advance, queuedSteers, reopen, writerStage } from '../course';
import type { Event } from '../event';
import { failureGaps, finished, forEachRole, noteGaps, type StageKind } from './kind';

/** Presenters turn the evidence into tables and charts, which the user may insert. */
export const present: StageKind = {
  activity: t`Presenting`,
  agents: ['presenter'],

  jobs: (_ticket, stage) => forEachRole(stage, { type: 'present' }),
  tolerates: () => 'always',
  merge: (_ticket, _stage, steps) => [
    ...finished(steps, 'present').map(({ result }): Event => ({
      type: 'presented',
      exhibit: result.exhibit,
    })),
    noteGaps(failureGaps(steps)),
  ],
  leave: (ticket) =>
    queuedSteers(ticket).length > 0 && writerStage(ticket) >= 0 ? reopen(ticket) : advance(ticket),
};
