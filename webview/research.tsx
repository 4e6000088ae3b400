import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { count } from '../src/text/count';
import type { BranchRow, ResearchView } from '../src/vscode/panel/view';
import { BranchDetail } from './branch';
import { focusOn } from './focus';
import { Fold } from './fold';
import { Gauge } from './gauge';
import { Icon } from './icon';
import { More, Section } from './section';
import { useSession } from './session';
import { StepIcon } from './step-icon';
import { Button } from './toolkit';
import { dotted, sizeOf, spending } from './words';

const ORIGINS: Record<BranchRow['origin'], string> = {
  plan: t`From the plan`,
  writer: t`For the writer`,
  steer: t`Your steer`,
  'follow-up': t`Follow-up`,
  critique: t`From the critique`,
};

const CONFIDENCES: Record<NonNullable<BranchRow['confidence']>, string> = {
  low: t`low confidence`,
  medium: t`medium confidence`,
  high: t`high confidence`,
};

/** The branches as they grow. Afterwards, the same tree holds the evidence of each. */
export function Research(): VNode | null {
  const { research, running } = useSession().view.fields;
  if (!research) return null;
  const { branches, planned, spawned, searches, isUnderWay } = research;
  const open = branches.items.filter(({ state }) => running && state === 'open').length;
  const summary = dotted(
    spawned.used > 0 && count(spawned.used, 'branch'),
    open > 0 && t`${open} running`,
    planned.length > 0 && t`${planned.length} planned`,
    searches.used > 0 && count(searches.used, 'search'),
  );
  return (
    <Section id="research" title={t`Research`} summary={summary} folded={!isUnderWay}>
      <div class="gauges">
        {spawned.cap !== null && <Gauge name={t`Branches`} used={spawned.used} cap={spawned.cap} />}
        <Gauge name={t`Searches`} {...searches} />
      </div>
      <Branches all={branches.items} parent={null} />
      <More count={branches.more} where="map" />
      {planned.length > 0 && <Planned rows={planned} />}
    </Section>
  );
}

function Branches({ all, parent }: { all: BranchRow[]; parent: string | null }): VNode | null {
  const rows = all.filter((branch) => branch.parent === parent);
  if (rows.length === 0) return null;
  return (
    <ol class="branches">
      {rows.map((branch) => (
        <li key={branch.id} class={`branch ${branch.state}`}>
          <Branch branch={branch} />
          <Branches all={all} parent={branch.id} />
        </li>
      ))}
    </ol>
  );
}

function Branch({ branch }: { branch: BranchRow }): VNode {
  const { view, act } = useSession();
  const { id, state, question, confidence, failure } = branch;
  const waiting = view.steps.find((step) => step.id === id)?.waiting ?? null;
  const setAside = sizeOf(branch.setAside);
  const head = (
    <>
      <StepIcon state={state} waiting={waiting} />
      <span class="grow">
        <span class="question">{question}</span>{' '}
        <span class="aside">
          {dotted(
            ORIGINS[branch.origin],
            state === 'dropped' && t`Dropped`,
            state === 'done' && count(sizeOf(branch.evidence), 'quote'),
            confidence && CONFIDENCES[confidence],
            setAside > 0 && t`${setAside} set aside`,
            spending(branch.usage),
          )}
        </span>
      </span>
    </>
  );
  const drop = branch.canDrop && (
    <Button
      appearance="icon"
      label={t`Drop: ${question}`}
      onClick={() => {
        act({ type: 'drop', step: id });
        focusOn(`branch-${id}`);
      }}
    >
      <Icon name="close" />
    </Button>
  );
  const why = failure ?? waiting;
  return (
    <Fold id={`branch-${id}`} head={head} action={drop} always={why && <p class="why">{why}</p>}>
      <BranchDetail branch={branch} />
    </Fold>
  );
}

function Planned({ rows }: { rows: ResearchView['planned'] }): VNode {
  return (
    <ol class="planned" aria-label={t`Planned branches`}>
      {rows.map(({ question, section }, index) => (
        <li key={index} class="row">
          <Icon name="circle-large-outline" tone="quiet" />
          <p>
            {question} {section && <span class="aside">{t`For the section “${section}”`}</span>}
          </p>
        </li>
      ))}
    </ol>
  );
}
