import { t } from '@vscode/l10n';
import { inTurn } from '../apply';
import { mergeFacts, ruled } from '../arbitration';
import { advance } from '../course';
import type { Event } from '../event';
import { FACTS_PATH, factsText, type Fact } from '../facts';
import { proposeRecord, recordText } from '../records';
import type { Ticket } from '../ticket';
import { failureGaps, finished, forEachRole, noteGaps, type StageKind } from './kind';

/** Keepers ask for changes to the shared facts. The mediator decides which are made. */
export const facts: StageKind = {
  activity: t`Settling facts`,
  agents: ['keeper'],

  jobs: (_ticket, stage) => forEachRole(stage, { type: 'facts' }),

  tolerates: () => 'if-asked',

  merge(ticket, _stage, steps) {
    const requests = finished(steps, 'facts').flatMap(({ receiver, result }) =>
      result.facts.map((wish) => ({ ...wish, origin: receiver, version: 1 })),
    );
    const merged = mergeFacts(ticket, requests);
    return [
      ...settleFacts(ticket, merged.facts),
      ...ruled(merged.rulings, merged.disputes),
      noteGaps(failureGaps(steps)),
    ];
  },

  leave: advance,
};

/** The ticket works with the facts at once. They reach the file only through the proposal. */
export function settleFacts(ticket: Ticket, settled: Fact[]): Event[] {
  return inTurn(ticket, { type: 'noted', facts: settled }, (now) =>
    settled.length > 0
      ? proposeRecord(
          now,
          FACTS_PATH,
          factsText(recordText(now, FACTS_PATH), settled),
          t`The facts that the team settled`,
        )
      : [],
  );
}
