import { t } from '@vscode/l10n';
import { Fragment, type VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { count } from '../src/text/count';
import type { StepRow } from '../src/vscode/panel/view';
import { Section } from './section';
import { useSession } from './session';
import { Step } from './step';
import { timelineOf } from './timeline';
import { dotted, duration } from './words';

export function Trace(): VNode | null {
  const { fields, steps } = useSession().view;
  if (steps.length === 0) return null;
  const among = (state: StepRow['state']): number => steps.filter((s) => s.state === state).length;
  const summary = dotted(
    count(steps.length + fields.earlierSteps, 'step'),
    fields.running && among('open') > 0 && t`${among('open')} running`,
    among('failed') > 0 && t`${among('failed')} failed`,
  );
  const isNews = fields.running || fields.blocked?.reason === 'failed';
  return (
    <Section id="steps" title={t`Trace`} summary={summary} folded={!isNews}>
      <Steps />
    </Section>
  );
}

function Steps(): VNode {
  const { fields, steps } = useSession().view;
  const now = useClock(fields.running);
  // Nothing says when a stopped step stopped, so it ends with the last that is known of it.
  const endOf = ({ startedAt, endedAt, busy }: StepRow): number =>
    endedAt ?? (fields.running ? Math.max(now, startedAt) : (busy.at(-1)?.[1] ?? startedAt));
  const timeline = timelineOf(steps.map((row) => [row.startedAt, endOf(row)]));
  return (
    <>
      <p class="legend aside">
        <span class="key model">{t`Model`}</span>
        <span class="key other">{t`Waiting and other work`}</span>
        <span class="total">{t`${duration(timeline.length)} in all`}</span>
      </p>
      {fields.earlierSteps > 0 && (
        <p class="quiet">{t`Not shown: ${count(fields.earlierSteps, 'step')}.`}</p>
      )}
      {byVisit(steps).map((rows) => (
        <Fragment key={rows[0]!.id}>
          {rows[0]!.stage && <h3 class="minor">{rows[0]!.stage}</h3>}
          <ol>
            {rows.map((row) => (
              <Step key={row.id} row={row} end={endOf(row)} timeline={timeline} />
            ))}
          </ol>
        </Fragment>
      ))}
    </>
  );
}

function byVisit(steps: StepRow[]): StepRow[][] {
  const groups: StepRow[][] = [];
  for (const step of steps) {
    const previous = groups.at(-1)?.[0];
    if (previous?.visit === step.visit && previous.stage === step.stage) groups.at(-1)!.push(step);
    else groups.push([step]);
  }
  return groups;
}

/** The time, with a fresh drawing each second while it ticks. */
function useClock(ticks: boolean): number {
  const [, redraw] = useState(0);
  useEffect(() => {
    if (!ticks) return;
    const timer = setInterval(() => redraw((tick) => tick + 1), 1000);
    return () => clearInterval(timer);
  }, [ticks]);
  return Date.now();
}
