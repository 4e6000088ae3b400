import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { BranchRow } from '../src/vscode/panel/view';
import { Citation } from './citation';
import { Section } from './section';
import { useSession } from './session';
import { STEP_LOOKS } from './step-icon';
import { Button } from './toolkit';

/** Nested lists that the style sheet lays out as a map, so text wraps and is read in order. */
export function MindMap(): VNode | null {
  const { view, command } = useSession();
  const { research, objective } = view.fields;
  if (!research?.isGathered) return null;
  return (
    <Section id="map" title={t`Mind Map`} folded={research.spawned.cap === null}>
      <div class="map scroller" role="group" aria-label={t`Mind map of the research`} tabIndex={0}>
        <p class="node root" title={objective}>
          <span>{objective}</span>
        </p>
        <Twigs all={research.branches.items} parent={null} />
      </div>
      <div class="buttons">
        <Button onClick={() => command('exportMermaid')}>{t`Export as Mermaid`}</Button>
      </div>
    </Section>
  );
}

function Twigs({ all, parent }: { all: BranchRow[]; parent: string | null }): VNode | null {
  const rows = all.filter((branch) => branch.parent === parent);
  if (rows.length === 0) return null;
  return (
    <ol>
      {rows.map(({ id, question, state, evidence }) => (
        <li key={id}>
          <div class={evidence.items.length > 0 ? 'node' : 'node barren'}>
            <p>{question}</p>
            <p class="aside">
              {evidence.items.map((item) => item.id !== null && <Citation id={item.id} />)}
              {evidence.more > 0 && ` +${evidence.more}`}
              {evidence.items.length === 0 &&
                (state === 'done' ? t`No evidence` : STEP_LOOKS[state].label)}
            </p>
          </div>
          <Twigs all={all} parent={id} />
        </li>
      ))}
    </ol>
  );
}
