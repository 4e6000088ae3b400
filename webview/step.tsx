import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { count } from '../src/text/count';
import type { StepRow } from '../src/vscode/panel/view';
import { focusOn } from './focus';
import { Fold } from './fold';
import { useSession } from './session';
import { StepIcon } from './step-icon';
import type { Timeline } from './timeline';
import { dollars, dotted, duration, roleName, spending, whole } from './words';

interface StepProps {
  row: StepRow;
  end: number;
  timeline: Timeline;
}

/** One row of the trace: who did what, its bar on the timeline, and its figures when unfolded. */
export function Step({ row, end, timeline }: StepProps): VNode {
  const { id, role, label, state, startedAt, waiting, failure, cacheHits, retries } = row;
  const bar = (kind: string, from: number, to: number): VNode => {
    const [left, right] = [timeline.at(from) * 100, timeline.at(to) * 100];
    return <span class={kind} style={{ left: `${left}%`, width: `${right - left}%` }} />;
  };
  const head = (
    <>
      <StepIcon state={state} waiting={waiting} />
      <span class="grow name" title={label}>
        <span class="role">{roleName(role)}</span> {label}
      </span>
      <span class="aside figures">
        {dotted(
          cacheHits > 0 && t`cached`,
          retries > 0 && count(retries, 'retry'),
          spending(row.usage),
          duration(end - startedAt),
        )}
      </span>
    </>
  );
  const always = (
    <>
      <div class="track" aria-hidden="true">
        {/* How a step spends its time is known only once its call has ended. */}
        {bar(state === 'open' ? 'unknown' : 'other', startedAt, end)}
        {row.busy.map(([from, to]) => bar('model', from, to))}
      </div>
      {(failure ?? waiting) && <p class="why">{failure ?? waiting}</p>}
    </>
  );
  return (
    <li class={`step ${state}`}>
      <Fold id={`step-${id}`} head={head} always={always}>
        <Figures row={row} took={end - startedAt} />
        <Verbs row={row} />
      </Fold>
    </li>
  );
}

function Figures({ row, took }: { row: StepRow; took: number }): VNode {
  const { usage, busy, exchanges, cacheHits, retries, models, state } = row;
  if (usage.calls + exchanges === 0) {
    const text = state === 'done' ? t`It needed no model.` : t`No model has answered it.`;
    return <p class="quiet">{text}</p>;
  }
  const modelTime = busy.reduce((sum, [from, to]) => sum + to - from, 0);
  const figures = [
    [t`Model`, models.join(', ') || t`None answered`],
    [t`Model time`, duration(modelTime)],
    [row.task === 'search' ? t`Searching, waiting` : t`Waiting`, duration(took - modelTime)],
    [t`Tokens`, t`${whole(usage.inputTokens)} in, ${whole(usage.outputTokens)} out`],
    [t`Cache hits`, t`${cacheHits} of ${exchanges}`],
    [t`Retries`, whole(retries)],
    [t`Cost`, usage.calls > 0 && usage.cost === 0 ? t`No known price` : dollars(usage.cost)],
  ];
  return (
    <dl>
      {figures.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Verbs({ row }: { row: StepRow }): VNode {
  const { view, act, openTranscript } = useSession();
  const { id, role, label, stage, state, task, exchanges } = row;
  const { running, closed } = view.fields;
  const hasEnded = state === 'done' || state === 'failed';
  // A ticket keeps the team that it was given.
  const canRerun = hasEnded && !running && !closed && task !== 'route';
  function rerun(): void {
    act({ type: 'rerun', step: id });
    focusOn('attention');
  }
  const verb = (name: string, take: () => void): VNode => (
    <button class="link" aria-label={`${name}: ${dotted(role, label || stage)}`} onClick={take}>
      {name}
    </button>
  );
  return (
    <p class="links">
      {exchanges > 0 && verb(t`Open Prompt and Reply`, () => openTranscript(id))}
      {canRerun && verb(t`Run Again`, rerun)}
    </p>
  );
}
