import type { VNode } from 'preact';
import type { CoverageGroup, ReviewView } from '../src/vscode/panel/view';
import { Fold } from './fold';
import { Icon, type IconProps } from './icon';
import { More } from './section';
import { count, dotted, sizeOf } from './words';

const FATES: Record<CoverageGroup['state'], { words: string; icon: IconProps }> = {
  reviewed: { words: 'reviewed', icon: { name: 'check', tone: 'good' } },
  partial: { words: 'reviewed in part', icon: { name: 'warning', tone: 'warn' } },
  skipped: { words: 'skipped', icon: { name: 'warning', tone: 'warn' } },
};

/** What was read and what was not. The totals always show, so that no gap is folded out of sight. */
export function Coverage({ counts, groups }: ReviewView['coverage']): VNode | null {
  const { reviewed, partial, skipped } = counts;
  const total = reviewed + partial + skipped;
  if (total === 0) return null;
  if (total === 1) return <Group group={groups.items[0]!} index={0} />;
  const head = (
    <>
      <Icon {...FATES[reviewed === total ? 'reviewed' : 'skipped'].icon} />
      <span class="grow">
        <strong>Coverage</strong>{' '}
        <span class="quiet">
          {dotted(
            `${reviewed.toLocaleString('en')} of ${count(total, 'file')} reviewed`,
            partial > 0 && `${partial} in part`,
            skipped > 0 && `${skipped} skipped`,
          )}
        </span>
      </span>
    </>
  );
  return (
    <Fold id="coverage" head={head}>
      {groups.items.map((group, index) => (
        <Group key={index} group={group} index={index} />
      ))}
      <More count={groups.more} where="groups of files are in the report" />
    </Fold>
  );
}

function Group({ group, index }: { group: CoverageGroup; index: number }): VNode {
  const { state, reason, paths } = group;
  const { words, icon } = FATES[state];
  const isAlone = sizeOf(paths) === 1;
  const head = (
    <>
      <Icon {...icon} />
      <span class="grow">
        {isAlone ? `${paths.items[0]} was` : `${count(sizeOf(paths), 'file')} were`} {words}
        {reason && <span class="quiet"> · {reason}</span>}
      </span>
    </>
  );
  if (isAlone) return <p class="row lone">{head}</p>;
  return (
    <Fold id={`coverage-${index}`} head={head}>
      <div class="paper paths" role="group" aria-label={`Files ${words}`} tabIndex={0}>
        {paths.items.join('\n')}
      </div>
      <More count={paths.more} where="files are in the report" />
    </Fold>
  );
}
