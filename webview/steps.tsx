import { Fragment, type VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { StepRow } from '../src/vscode/panel/view';
import { Icon, type IconProps } from './icon';
import { Section } from './section';
import { useSession } from './session';
import { Button } from './toolkit';
import { capital, count, dotted, duration, short } from './words';

const STATES: Record<StepRow['state'] | 'waiting' | 'stopped', IconProps> = {
  open: { name: 'loading', tone: 'info', label: 'Running' },
  waiting: { name: 'watch', tone: 'warn', label: 'Waiting' },
  stopped: { name: 'debug-pause', tone: 'quiet', label: 'Stopped' },
  done: { name: 'check', tone: 'good', label: 'Done' },
  failed: { name: 'error', tone: 'bad', label: 'Failed' },
  dropped: { name: 'circle-slash', tone: 'quiet', label: 'Dropped' },
  withdrawn: { name: 'circle-slash', tone: 'quiet', label: 'Withdrawn' },
};

export function Steps(): VNode | null {
  const { fields, steps } = useSession().view;
  if (steps.length === 0) return null;
  const among = (state: StepRow['state']): number => steps.filter((s) => s.state === state).length;
  const summary = dotted(
    `${(steps.length + fields.earlierSteps).toLocaleString('en')} in all`,
    fields.running && among('open') > 0 && `${among('open')} running`,
    among('failed') > 0 && `${among('failed')} failed`,
  );
  return (
    <Section id="steps" title="Steps" summary={summary}>
      {fields.earlierSteps > 0 && (
        <p class="quiet">Not shown: {count(fields.earlierSteps, 'other step')}.</p>
      )}
      {byVisit(steps).map((rows) => (
        <Fragment key={rows[0]!.id}>
          {rows[0]!.stage && <h3 class="stage">{capital(rows[0]!.stage)}</h3>}
          <ol>
            {rows.map((row) => (
              <Step key={row.id} row={row} />
            ))}
          </ol>
        </Fragment>
      ))}
    </Section>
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

function Step({ row }: { row: StepRow }): VNode {
  const { view, act } = useSession();
  const { id, role, label, state, tokens, startedAt, endedAt, waiting, failure } = row;
  const { running, closed } = view.fields;
  const look = state === 'open' && !running ? 'stopped' : waiting ? 'waiting' : state;
  const hasEnded = state === 'done' || state === 'failed';
  // A ticket keeps the team that it was given.
  const canRerun = hasEnded && !running && !closed && row.task !== 'route';
  return (
    <li class={`step ${state} ${label ? 'labelled' : ''}`}>
      <Icon {...STATES[look]} />
      <p>
        <span class="role">{capital(role)}</span> {label}
      </p>
      <span class="cost quiet" title={row.models.join(', ')}>
        {tokens > 0 && `${short(tokens)} tokens · `}
        {endedAt !== null ? duration(endedAt - startedAt) : running && <Since time={startedAt} />}
      </span>
      {canRerun && (
        <Button
          appearance="icon"
          label={`Run Again: ${dotted(role, label || row.stage)}`}
          onClick={() => act({ type: 'rerun', step: id })}
        >
          <Icon name="debug-restart" />
        </Button>
      )}
      {running && state === 'open' && row.task === 'search' && (
        <Button
          appearance="icon"
          label={`Drop: ${label}`}
          onClick={() => act({ type: 'drop', step: id })}
        >
          <Icon name="close" />
        </Button>
      )}
      {waiting && <p class="why quiet">{waiting}</p>}
      {failure && <p class="why">{failure}</p>}
    </li>
  );
}

function Since({ time }: { time: number }): VNode {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return <>{duration(now - time)}</>;
}
