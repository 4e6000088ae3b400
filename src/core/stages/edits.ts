import { t } from '@vscode/l10n';
import { clip, disjoint, overlaps, slice } from '../../text/span';
import { tracker } from '../../text/track';
import { inTurn } from '../apply';
import { ruled, weightOf, type Ruling } from '../arbitration';
import { withEdits } from '../draft';
import type { Event } from '../event';
import { anchorAt, worded, type Remark } from '../finding';
import { draftOf, fileAt, type Edit } from '../proposal';
import { raiseForWriter } from '../raise';
import type { Step } from '../step';
import type { Ticket } from '../ticket';
import { composed } from './compose';
import { finished } from './kind';

type Authored = Edit & { role: string };

/**
 * Takes the writers' edits of one file into the proposal. Where two writers changed the same words,
 * the heavier goes first, and the other is asked to make its change again on the new text.
 */
export function mergeEdits(ticket: Ticket, path: string, steps: Step[]): Event[] {
  const file = fileAt(ticket.proposal, path);
  if (file.isRecord) return [];
  const before = draftOf(file);
  const all = finished(steps, 'revise')
    .filter(({ task }) => task.path === path)
    .sort((a, b) => weightOf(ticket, b.receiver) - weightOf(ticket, a.receiver))
    .flatMap(({ id, receiver, result }) =>
      result.edits.map((edit): Authored => ({ ...edit, step: id, role: receiver })),
    );

  const [taken, deferred, rulings]: [Authored[], Authored[], Ruling[]] = [[], [], []];
  const hasRivals = new Set(all.map(({ role }) => role)).size > 1;
  for (const edit of all) {
    const rival =
      hasRivals &&
      taken.find(
        (other) =>
          other.role !== edit.role &&
          overlaps(other, edit) &&
          slice(before, clip(other, edit)).trim(),
      );
    if (!rival) taken.push(edit);
    else if (rival.text !== edit.text) {
      deferred.push(edit);
      rulings.push({
        rule: 'in-turn',
        text: t`The ${rival.role} and the ${edit.role} both changed “${slice(before, edit)}”. The ${edit.role} goes second.`,
      });
    }
  }

  const edits = [...composed(ticket, file, steps), ...disjoint(taken)];
  if (edits.length === 0) return [];
  const edited = withEdits(ticket.proposal, file, edits);
  const after = draftOf(edited);
  const track = deferred.length > 0 ? tracker(before, after) : undefined;
  const remarks = deferred.map((edit): Remark => ({
    level: 'should',
    dimension: 'compliance',
    path,
    anchor: anchorAt(after, track!(edit)),
    ...worded(
      t`Another writer has changed this text. Keep that change, and make yours again: “${slice(before, edit)}” to “${edit.text}” (${edit.reason}).`,
      `Another writer has changed this text. Keep that change, and make yours again: “${slice(before, edit)}” to “${edit.text}” (${edit.reason}).`,
    ),
    evidence: [],
    fix: null,
    author: edit.role,
  }));
  return inTurn(
    ticket,
    { type: 'proposed', file: edited },
    (now) => raiseForWriter(now, remarks),
    ...ruled(rulings),
  );
}
