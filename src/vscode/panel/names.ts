import { t } from '@vscode/l10n';
import type { Step } from '../../core/step';
import type { Ticket, Why } from '../../core/ticket';
import { clip } from './limits';

/** The stages of the built-in teams. Any other is shown as its team's file names it. */
export const STAGE_NAMES = new Map([
  ['Calculate', t`Calculate`],
  ['Chapters', t`Chapters`],
  ['Characters', t`Characters`],
  ['Check', t`Check`],
  ['Fit', t`Fit`],
  ['Fix', t`Fix`],
  ['Market', t`Market`],
  ['Notes', t`Notes`],
  ['Outline', t`Outline`],
  ['Plot review', t`Plot review`],
  ['Polish', t`Polish`],
  ['Publishing', t`Publishing`],
  ['Read', t`Read`],
  ['Reflect', t`Reflect`],
  ['Research', t`Research`],
  ['Review', t`Review`],
  ['Tailor', t`Tailor`],
  ['Verify', t`Verify`],
  ['World', t`World`],
  ['Write', t`Write`],
]);

const VISITS: Record<Why, (stage: string) => string> = {
  next: (stage) => stage,
  facts: (stage) => t`${stage} (more facts)`,
  rework: (stage) => t`${stage} (rework)`,
  'in-turn': (stage) => t`${stage} (in turn)`,
  request: (stage) => t`${stage} (you asked)`,
};

export function stageNameOf({ visits, team }: Ticket, { task, visit }: Step): string {
  const entered = task.type === 'route' ? undefined : visits[visit];
  const stage = entered && team?.stages[entered.stage];
  return stage ? VISITS[entered.why](STAGE_NAMES.get(stage.name) ?? stage.name) : '';
}

/** The name of a ticket's only document tells no two steps apart. Nor does that of their stage. */
export function labelOf({ proposal, visits, team }: Ticket, { label, visit }: Step): string {
  const isOnly = proposal.every(({ path, isRecord }) => isRecord || path === label);
  if (proposal[0]?.path === label && isOnly) return '';
  const entered = visits[visit];
  return entered && team?.stages[entered.stage]?.name === label ? '' : clip(label);
}
