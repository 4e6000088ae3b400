import type { VNode } from 'preact';
import type { StepRow } from '../src/vscode/panel/view';
import { Icon, type IconProps } from './icon';
import { useSession } from './session';

const LOOKS: Record<StepRow['state'] | 'waiting' | 'stopped', IconProps> = {
  open: { name: 'loading', tone: 'info', label: 'Running' },
  waiting: { name: 'watch', tone: 'warn', label: 'Waiting' },
  stopped: { name: 'debug-pause', tone: 'quiet', label: 'Stopped' },
  done: { name: 'check', tone: 'good', label: 'Done' },
  failed: { name: 'error', tone: 'bad', label: 'Failed' },
  dropped: { name: 'circle-slash', tone: 'quiet', label: 'Dropped' },
  withdrawn: { name: 'circle-slash', tone: 'quiet', label: 'Withdrawn' },
};

export function StepIcon({ state, waiting }: Pick<StepRow, 'state' | 'waiting'>): VNode {
  const { running } = useSession().view.fields;
  const look = state === 'open' && !running ? 'stopped' : waiting ? 'waiting' : state;
  return <Icon {...LOOKS[look]} />;
}
