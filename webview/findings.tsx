import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Level } from '../src/core/finding';
import type { FindingRow } from '../src/vscode/panel/view';
import { Finding } from './finding';
import { Fold } from './fold';
import { Icon, type IconProps } from './icon';
import { More } from './section';
import { useSession } from './session';
import { Button } from './toolkit';

type Kind = Level | 'refuted';

const GROUPS: Record<Kind, { title: string; icon: IconProps; unfolded: boolean }> = {
  must: { title: t`Must fix`, icon: { name: 'error', tone: 'bad' }, unfolded: true },
  should: { title: t`Should fix`, icon: { name: 'warning', tone: 'warn' }, unfolded: true },
  optional: { title: t`Optional`, icon: { name: 'info', tone: 'info' }, unfolded: false },
  refuted: { title: t`Refuted`, icon: { name: 'circle-slash', tone: 'quiet' }, unfolded: false },
};

/** The findings by level, for the user to send to the writer or set aside. */
export function Findings(): VNode {
  const { view, memo, note, act } = useSession();
  const { findings, refuted, atRest } = view.fields;
  // What is folded away is never sent unseen.
  const isInView = (level: Level): boolean =>
    memo.open[`findings-${level}`] ?? GROUPS[level].unfolded;
  const choosable = findings.items
    .filter(({ sent, level }) => atRest && !sent && isInView(level))
    .map(({ id }) => id);
  // A tick may outlive its finding.
  const ticked = memo.ticked.filter((id) => choosable.includes(id));
  const allTicked = ticked.length === choosable.length;

  function send(): void {
    act({ type: 'send', findings: ticked });
    note({ ticked: [] });
  }

  return (
    <>
      {(['must', 'should', 'optional'] as const).map((kind) => {
        const rows = findings.items.filter(({ level }) => level === kind);
        return <Group key={kind} kind={kind} rows={rows} ticked={ticked} />;
      })}
      <More count={findings.more} where="report" />
      <Group kind="refuted" rows={refuted.items} ticked={[]} />
      <More count={refuted.more} where="report" />
      {choosable.length > 0 && (
        <div class="buttons send">
          <Button
            appearance={ticked.length > 0 ? 'primary' : 'secondary'}
            disabled={ticked.length === 0}
            onClick={send}
          >
            {ticked.length > 0 ? t`Send ${ticked.length} to Writer` : t`Send to Writer`}
          </Button>
          {choosable.length > 1 && (
            <button class="link" onClick={() => note({ ticked: allTicked ? [] : choosable })}>
              {allTicked ? t`Select None` : t`Select All`}
            </button>
          )}
        </div>
      )}
    </>
  );
}

interface GroupProps {
  kind: Kind;
  rows: FindingRow[];
  ticked: number[];
}

function Group({ kind, rows, ticked }: GroupProps): VNode | null {
  if (rows.length === 0) return null;
  const { title, icon, unfolded } = GROUPS[kind];
  const head = (
    <>
      <Icon {...icon} /> <strong>{title}</strong> <span class="badge">{rows.length}</span>
    </>
  );
  return (
    <Fold id={`findings-${kind}`} head={head} unfolded={unfolded}>
      <ul>
        {rows.map((finding) => (
          <Finding key={finding.id} finding={finding} ticked={ticked} />
        ))}
      </ul>
    </Fold>
  );
}
