import { t } from '@vscode/l10n';
import { inTurn } from '../apply';
import { advance, enter, queuedSteers } from '../course';
import { lessonsPathOf, withLesson } from '../lessons';
import { proposeRecord, recordText } from '../records';
import type { Ticket } from '../ticket';
import { finished, forEachRole, type StageKind } from './kind';

/** A reflector reads what went wrong on a closed ticket, and proposes lessons or a change to its team. */
export const reflect: StageKind = {
  activity: t`Reflecting`,
  agents: ['reflector'],

  jobs: (_ticket, stage) => forEachRole(stage, { type: 'reflect' }),

  tolerates: () => 'never',

  merge(ticket, _stage, steps) {
    const lessons = finished(steps, 'reflect').flatMap(({ id, result }) =>
      result.lessons.map((lesson) => ({ ...lesson, step: id })),
    );
    const proposals = lessons.map(({ role, lesson, step }) => (now: Ticket) => {
      const path = lessonsPathOf(role);
      return proposeRecord(
        now,
        path,
        withLesson(recordText(now, path), role, lesson),
        t`A lesson for the ${role}`,
        step,
      );
    });
    const path = ticket.retrospect?.team?.path;
    const changes = finished(steps, 'reflect').map(
      ({ id, result: { team } }) =>
        (now: Ticket) =>
          path && team ? proposeRecord(now, path, team.text, team.reason, id) : [],
    );
    return inTurn(ticket, ...proposals, ...changes);
  },

  leave: (ticket) =>
    queuedSteers(ticket).length > 0
      ? enter(ticket, ticket.visits.at(-1)!.stage, 'request')
      : advance(ticket),
};
