import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { CoverageGroup, ReviewView } from '../src/vscode/panel/view';
import { Fold } from './fold';
import { Icon, type IconProps } from './icon';
import { More } from './section';
import { dotted, sizeOf, whole } from './words';

interface Fate {
  icon: IconProps;
  one: (path: string) => string;
  many: (files: string) => string;
}

const FATES: Record<CoverageGroup['state'], Fate> = {
  reviewed: {
    icon: { name: 'check', tone: 'good' },
    one: (path) => t`${path} was reviewed`,
    many: (files) => t`${files} files were reviewed`,
  },
  partial: {
    icon: { name: 'warning', tone: 'warn' },
    one: (path) => t`${path} was reviewed in part`,
    many: (files) => t`${files} files were reviewed in part`,
  },
  skipped: {
    icon: { name: 'warning', tone: 'warn' },
    one: (path) => t`${path} was skipped`,
    many: (files) => t`${files} files were skipped`,
  },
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
        <strong>{t`Coverage`}</strong>{' '}
        <span class="quiet">
          {dotted(
            t`${whole(reviewed)} of ${whole(total)} files reviewed`,
            partial > 0 && t`${whole(partial)} in part`,
            skipped > 0 && t`${whole(skipped)} skipped`,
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
      <More count={groups.more} where="report" />
    </Fold>
  );
}

function Group({ group, index }: { group: CoverageGroup; index: number }): VNode {
  const { state, reason, paths } = group;
  const { icon, one, many } = FATES[state];
  const isAlone = sizeOf(paths) === 1;
  const fate = isAlone ? one(paths.items[0]!) : many(whole(sizeOf(paths)));
  const head = (
    <>
      <Icon {...icon} />
      <span class="grow">
        {fate}
        {reason && <span class="quiet"> · {reason}</span>}
      </span>
    </>
  );
  if (isAlone) return <p class="row lone">{head}</p>;
  return (
    <Fold id={`coverage-${index}`} head={head}>
      <div class="paper paths" role="group" aria-label={fate} tabIndex={0}>
        {paths.items.join('\n')}
      </div>
      <More count={paths.more} where="report" />
    </Fold>
  );
}
