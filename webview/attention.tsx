import type { VNode } from 'preact';
import type { Choice } from '../src/core/ticket';
import { Icon } from './icon';
import { useSession } from './session';
import { situationOf } from './situation';
import { focusComposer } from './steering';
import { Button } from './toolkit';

/** Where the ticket stands, and what the user can do about it. */
export function Attention(): VNode {
  const { view, act, command } = useSession();
  const { running, atRest, blocked, proposal } = view.fields;
  const { icon, tone, title, detail } = situationOf(view);

  function choose(choice: Choice): void {
    if (choice === 'steer') focusComposer();
    else if (choice === 'choose-model') command('chooseModel');
    else if (choice !== 'settle') act({ type: choice });
  }

  const offers: { label: string; take: () => void }[] = [];
  if (running) {
    offers.push(
      { label: 'Pause', take: () => act({ type: 'pause' }) },
      { label: 'Cancel', take: () => act({ type: 'cancel' }) },
    );
  } else if (blocked) {
    offers.push(...blocked.choices.map(({ id, label }) => ({ label, take: () => choose(id) })));
  }
  if (atRest && proposal.pending > 0) {
    offers.unshift({ label: 'Open Proposal', take: () => command('openProposal') });
  }
  if (atRest && proposal.pending > 0 && !blocked) {
    offers.push(
      { label: 'Accept All', take: () => command('acceptAll') },
      { label: 'Reject All', take: () => command('rejectAll') },
    );
  }

  return (
    <section id="attention" class={`card edge-${tone}`} aria-label="Status">
      <Icon name={icon} tone={tone} />
      <div class="card-text">
        {/* Only the title is live while running: a countdown in the detail would never stop talking. */}
        <div role="status">
          <h2>{title}</h2>
          {!running && detail && <p>{detail}</p>}
        </div>
        {running && <p class="quiet">{detail}</p>}
      </div>
      {offers.length > 0 && (
        <div class={running ? 'buttons' : 'buttons own-row'}>
          {/* The first button outlives a change of state, so Pause keeps the focus as Resume. */}
          {offers.map(({ label, take }, index) => (
            <Button
              key={index === 0 ? 'first' : label}
              appearance={index === 0 && !running ? 'primary' : 'secondary'}
              onClick={take}
            >
              {label}
            </Button>
          ))}
        </div>
      )}
    </section>
  );
}
