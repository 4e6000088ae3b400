import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { StepRow } from '../src/vscode/panel/view';
import { Icon, type IconProps } from './icon';
import { useSession } from './session';

export const STEP_LOOKS: Record<StepRow['state'] | 'waiting' | 'stopped', IconProps> = {
  open: { name: 'loading', tone: 'info', label: t`Running` },
  waiting: { name: 'watch', tone: 'warn', label: t`Waiting` },
  stopped: { name: 'debug-pause', tone: 'quiet', label: t`Stopped` },
  done: { name: 'check', tone: 'good', label: t`Done` },
  failed: { name: 'error', tone: 'bad', label: t`Failed` },
  dropped: { name: 'circle-slash', tone: 'quiet', label: t`Dropped` },
  withdrawn: { name: 'circle-slash', tone: 'quiet', label: t`Withdrawn` },
};

export function StepIcon({ state, waiting }: Pick<StepRow, 'state' | 'waiting'>): VNode {
  const { running } = useSession().view.fields;
  const look = state === 'open' && !running ? 'stopped' : waiting ? 'waiting' : state;
  return <Icon {...STEP_LOOKS[look]} />;
}
