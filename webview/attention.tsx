import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Choice } from '../src/core/ticket';
import { Sides } from './arbitration';
import { focusOn } from './focus';
import { Icon } from './icon';
import { useSession } from './session';
import { situationOf } from './situation';
import { Button } from './toolkit';

const EDITS = {
  plan: { label: t`Edit Plan`, name: 'editPlan' },
  brief: { label: t`Edit Brief`, name: 'editBrief' },
  critique: undefined,
  stage: undefined,
} as const;

/** Where the ticket stands, and what the user can do about it. */
export function Attention(): VNode {
  const { view, act, command } = useSession();
  const { running, atRest, blocked, proposal, dispute } = view.fields;
  const { icon, tone, title, detail } = situationOf(view);

  function choose(choice: Exclude<Choice, 'settle'>): void {
    if (choice === 'steer') focusOn('steer');
    else if (choice === 'choose-model') command('chooseModel');
    // This takes in any edit of the plan that the user has not saved yet.
    else if (choice === 'resume' && blocked?.checkpoint === 'plan') command('followPlan');
    else act({ type: choice });
  }

  const offers: { label: string; take: () => void }[] = [];
  if (running) {
    offers.push(
      { label: t`Pause`, take: () => act({ type: 'pause' }) },
      { label: t`Cancel`, take: () => act({ type: 'cancel' }) },
    );
  } else if (blocked) {
    // A conflict is settled on one of its sides, which have buttons of their own.
    for (const { id, label } of blocked.choices) {
      if (id !== 'settle') offers.push({ label, take: () => choose(id) });
    }
    const edit = blocked.checkpoint && EDITS[blocked.checkpoint];
    if (edit) offers.splice(1, 0, { label: edit.label, take: () => command(edit.name) });
  }
  if (atRest && proposal.pending > 0) {
    offers.unshift({ label: t`Open Proposal`, take: () => command('openProposal') });
  }
  if (atRest && proposal.pending > 0 && !blocked) {
    offers.push(
      { label: t`Accept All`, take: () => command('acceptAll') },
      { label: t`Reject All`, take: () => command('rejectAll') },
    );
  }

  return (
    <section id="attention" class={`card edge-${tone}`} aria-label={t`Status`} tabIndex={-1}>
      <Icon name={icon} tone={tone} />
      <div class="card-text">
        {/* Only the title is live while running: a countdown in the detail would never stop talking. */}
        <div role="status">
          <h2>{title}</h2>
          {!running && detail && <p>{detail}</p>}
        </div>
        {running && <p class="quiet">{detail}</p>}
      </div>
      <Sides />
      {offers.length > 0 && (
        <div class={running ? 'buttons' : 'buttons own-row'}>
          {/* The first button outlives a change of state, so Pause keeps the focus as Resume. */}
          {offers.map(({ label, take }, index) => (
            <Button
              key={index === 0 ? 'first' : label}
              appearance={index === 0 && !running && !dispute ? 'primary' : 'secondary'}
              onClick={take}
            >
              {label}
            </Button>
          ))}
        </div>
      )}
      <Sequels />
    </section>
  );
}

/** New tickets that can come of this one, once nothing is left to decide on it. */
function Sequels(): VNode | null {
  const { view, command } = useSession();
  const { status, proposal, research, target, teaches } = view.fields;
  if (status !== 'confirmed' || proposal.pending > 0 || target === 'ticket') return null;
  if (!teaches && !research?.isGathered) return null;
  return (
    <p class="links">
      {research?.isGathered && (
        <button class="link" onClick={() => command('buildOn')}>
          {t`Build on This Research`}
        </button>
      )}
      {teaches && (
        <button class="link" onClick={() => command('reflect')}>
          {t`Suggest Lessons`}
        </button>
      )}
    </p>
  );
}
