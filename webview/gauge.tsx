import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { whole } from './words';

interface GaugeProps {
  name: string;
  used: number;
  cap: number;
  format?: (amount: number) => string;
}

/** One row of a `.gauges` grid. */
export function Gauge({ name, used, cap, format = whole }: GaugeProps): VNode {
  const text = t`${format(used)} of ${format(cap)}`;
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
