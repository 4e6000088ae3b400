import type { VNode } from 'preact';
import { Section } from './section';
import { useSession } from './session';
import { count, dollars, dotted, short } from './words';

export function Budget(): VNode {
  const { usage, allowance } = useSession().view.fields;
  const tokens = usage.inputTokens + usage.outputTokens;
  const summary = dotted(count(tokens, 'token'), usage.cost > 0 && dollars(usage.cost));
  return (
    <Section id="budget" title="Budget" summary={summary}>
      <div class="gauges">
        <Gauge name="Tokens" used={tokens} cap={allowance.tokens} format={short} />
        <Gauge name="Calls" used={usage.calls} cap={allowance.calls} format={String} />
        {/* A model with no known price adds nothing, and $0.00 would claim that it is free. */}
        {usage.cost > 0 && (
          <Gauge name="Cost" used={usage.cost} cap={allowance.cost} format={dollars} />
        )}
      </div>
    </Section>
  );
}

interface GaugeProps {
  name: string;
  used: number;
  cap: number;
  format: (amount: number) => string;
}

function Gauge({ name, used, cap, format }: GaugeProps): VNode {
  const text = `${format(used)} of ${format(cap)}`;
  return (
    <>
      <span>{name}</span>
      <meter
        class={used >= cap * 0.8 ? 'warn' : ''}
        value={used / cap}
        aria-label={name}
        aria-valuetext={text}
      />
      <span class="quiet">{text}</span>
    </>
  );
}
