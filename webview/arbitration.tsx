import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Ruling } from '../src/core/arbitration';
import { count } from '../src/text/count';
import { focusOn } from './focus';
import { More, Section } from './section';
import { useSession } from './session';
import { roleName, sizeOf } from './words';

const RULES: Record<Ruling['rule'], string> = {
  objection: t`A reviewer’s objection outweighs the writer`,
  combined: t`Overlapping demands go as one request`,
  weight: t`The heavier role wins`,
  'in-turn': t`Changes to the same words are made in turn`,
  user: t`Your word is final`,
};

/** The sides of a disagreement that no rule settles. Neither is offered as the default. */
export function Sides(): VNode | null {
  const { view, act } = useSession();
  const { dispute } = view.fields;
  if (!dispute) return null;
  function settle(side: number): void {
    act({ type: 'settle', side });
    focusOn('attention');
  }
  return (
    <div class="sides" role="group" aria-label={t`Decide ${dispute.about}`}>
      {dispute.sides.map(({ role, value }, side) => (
        <button key={side} onClick={() => settle(side)}>
          <span class="aside">{t`${roleName(role)} says`}</span>{' '}
          <span class="value">{value || t`(remove the words)`}</span>{' '}
          <span class="link">{t`Use This`}</span>
        </button>
      ))}
    </div>
  );
}

export function Rulings(): VNode | null {
  const { rulings } = useSession().view.fields;
  if (rulings.items.length === 0) return null;
  return (
    <Section id="rulings" title={t`Rulings`} summary={count(sizeOf(rulings), 'decision')} folded>
      <ul>
        {rulings.items.map(({ rule, text }, index) => (
          <li key={index}>
            <p>{text}</p>
            <p class="aside">{t`Rule: ${RULES[rule]}`}</p>
          </li>
        ))}
      </ul>
      <More count={rulings.more} where="export" />
    </Section>
  );
}
