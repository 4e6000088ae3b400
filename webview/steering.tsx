import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { SteerRow } from '../src/vscode/panel/view';
import { focusOn } from './focus';
import { Icon } from './icon';
import { Section } from './section';
import { useSession } from './session';
import { Button } from './toolkit';
import { dotted, whole } from './words';

export function Steers(): VNode | null {
  const { items, more } = useSession().view.fields.steers;
  if (items.length === 0) return null;
  const queued = items.filter(({ takenBy }) => !takenBy).length;
  const summary = dotted(t`${items.length + more} sent`, queued > 0 && t`${queued} queued`);
  return (
    <Section id="steers" title={t`Your Steers`} summary={summary}>
      {more > 0 && <p class="quiet">{t`Earlier steers not shown: ${whole(more)}.`}</p>}
      <ol>
        {items.map(({ text, note, takenBy }, index) => (
          <li key={more + index} class="row">
            <Icon name={takenBy ? 'check' : 'watch'} tone={takenBy ? 'good' : 'quiet'} />
            <div>
              <p>{text}</p>
              <p class="quiet">{takenBy ? <Taker {...takenBy} /> : t`Queued for the next step`}</p>
              {note && <p class="quiet">{note}</p>}
            </div>
          </li>
        ))}
      </ol>
    </Section>
  );
}

function Taker({ id, role, label, stage, isBranch }: NonNullable<SteerRow['takenBy']>): VNode {
  const { memo, note } = useSession();
  if (!isBranch) {
    const taken = stage ? t`Taken by the ${role} in ${stage}` : t`Taken by the ${role}`;
    return <>{dotted(taken, label)}</>;
  }
  function reveal(): void {
    note({ open: { ...memo.open, research: true, [`branch-${id}`]: true } });
    // The branch may not be drawn until the section has unfolded.
    requestAnimationFrame(() => focusOn(`branch-${id}`));
  }
  return (
    <>
      {t`Made a branch in ${stage}`} ·{' '}
      <button class="link" aria-label={t`Show Branch: ${label}`} onClick={reveal}>
        {t`Show Branch`}
      </button>
    </>
  );
}

/** The box at the foot of the page. A failed request is reported here, where it is always in view. */
export function Composer(): VNode {
  const { view, memo, refusal, note, act, clearRefusal } = useSession();
  const { status, closed, steers } = view.fields;
  const text = memo.typed.trim();
  const queued = steers.items.findLast(({ takenBy }) => !takenBy);
  const [label, placeholder] =
    status === 'confirmed'
      ? [t`Ask for a follow-up`, t`Ask for a follow-up (Enter to send)`]
      : [t`Steer the team`, t`Steer the team (Enter to send)`];

  function send(): void {
    if (!text) return;
    act({ type: 'steer', text });
    note({ typed: '' });
  }

  function sendOnEnter(event: KeyboardEvent): void {
    // In Chinese and Japanese input, Enter picks a candidate.
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    send();
  }

  return (
    <footer>
      {refusal && (
        <div class="refusal row" role="alert">
          <Icon name="error" tone="bad" />
          <p>{refusal}</p>
          <Button appearance="icon" label={t`Close`} onClick={clearRefusal}>
            <Icon name="close" />
          </Button>
        </div>
      )}
      <p class="queued quiet" role="status">
        {queued && !closed && t`Queued for the next step: ${queued.text}`}
      </p>
      {!closed && (
        <div class="composer">
          <textarea
            id="steer"
            rows={1}
            maxLength={20_000}
            aria-label={label}
            placeholder={placeholder}
            value={memo.typed}
            onInput={(event) => note({ typed: event.currentTarget.value })}
            onKeyDown={sendOnEnter}
          />
          <Button appearance="icon" label={t`Send`} disabled={!text} onClick={send}>
            <Icon name="send" />
          </Button>
        </div>
      )}
    </footer>
  );
}
