import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { count } from '../src/text/count';
import { Gauge } from './gauge';
import { Section } from './section';
import { useSession } from './session';
import { dollars, dotted, short } from './words';

export function Budget(): VNode {
  const { usage, allowance, running, blocked } = useSession().view.fields;
  const tokens = usage.inputTokens + usage.outputTokens;
  const summary = dotted(count(tokens, 'token'), usage.cost > 0 && dollars(usage.cost));
  return (
    <Section
      id="budget"
      title={t`Budget`}
      summary={summary}
      folded={!running && blocked?.reason !== 'budget'}
    >
      <div class="gauges">
        <Gauge name={t`Tokens`} used={tokens} cap={allowance.tokens} format={short} />
        <Gauge name={t`Calls`} used={usage.calls} cap={allowance.calls} />
        {/* A model with no known price adds nothing, and $0.00 would claim that it is free. */}
        {usage.cost > 0 && (
          <Gauge name={t`Cost`} used={usage.cost} cap={allowance.cost} format={dollars} />
        )}
      </div>
    </Section>
  );
}
