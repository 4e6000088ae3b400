import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { count } from '../src/text/count';
import { Citation } from './citation';
import { Icon } from './icon';
import { More, Section } from './section';
import { useSession } from './session';
import { Button } from './toolkit';
import { whole } from './words';

export function Gaps(): VNode | null {
  const { items, more } = useSession().view.fields.gaps;
  if (items.length === 0) return null;
  return (
    <Section
      id="gaps"
      title={t`Gaps`}
      summary={t`${whole(items.length + more)} not found or not done`}
    >
      <ul>
        {items.map((gap, index) => (
          <li key={index} class="row">
            <Icon name="question" tone="warn" />
            <p>{gap}</p>
          </li>
        ))}
      </ul>
      <More count={more} where="brief" />
    </Section>
  );
}

export function Brief(): VNode | null {
  const { view, command } = useSession();
  const { items, more } = view.fields.evidence;
  if (items.length === 0) return null;
  const open = (
    <Button appearance="icon" label={t`Open Brief`} onClick={() => command('openBrief')}>
      <Icon name="go-to-file" />
    </Button>
  );
  const summary = count(items.length + more, 'quote');
  return (
    <Section
      id="evidence"
      title={t`Evidence`}
      summary={summary}
      action={open}
      folded={view.fields.blocked?.checkpoint !== 'brief'}
    >
      <ul>
        {items.map(({ id, source, quote }) => (
          <li key={id}>
            <p class="quiet">
              <Citation id={id} /> {source}
            </p>
            <blockquote>{quote}</blockquote>
          </li>
        ))}
      </ul>
      <More count={more} where="brief" />
    </Section>
  );
}
