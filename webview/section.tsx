import { t } from '@vscode/l10n';
import type { ComponentChildren, VNode } from 'preact';
import { useFold } from './fold';
import { Icon } from './icon';
import { whole } from './words';

interface SectionProps {
  /** Names its element, and its place in the memo. */
  id: string;
  title: string;
  /** Shown beside the title, even when folded. */
  summary?: string;
  action?: ComponentChildren;
  folded?: boolean;
  children: ComponentChildren;
}

/** A part of the page that folds, like a pane in the side bar, and stays as the user left it. */
export function Section({ id, title, summary, action, folded, children }: SectionProps): VNode {
  const [open, toggle] = useFold(id, !folded);
  return (
    <section id={id} aria-label={title}>
      <div class="section-head">
        <h2>
          <button aria-expanded={open} onClick={toggle}>
            <Icon name={open ? 'chevron-down' : 'chevron-right'} />
            <span class="section-title">{title}</span>
            {summary && <span class="section-summary"> {summary}</span>}
          </button>
        </h2>
        {action}
      </div>
      {open && <div class="section-body">{children}</div>}
    </section>
  );
}

const REST = {
  brief: (n: string) => t`And ${n} more, in the brief.`,
  report: (n: string) => t`And ${n} more, in the report.`,
  proposal: (n: string) => t`And ${n} more, in the proposal.`,
  export: (n: string) => t`And ${n} more, in the ticket’s export.`,
  map: (n: string) => t`And ${n} more, in the exported mind map.`,
  table: (n: string) => t`And ${n} more, in the table.`,
};

export type Elsewhere = keyof typeof REST;

/** Says that a list was cut, and where the rest is. */
export function More({ count, where }: { count: number; where: Elsewhere }): VNode | null {
  return count > 0 ? <p class="quiet">{REST[where](whole(count))}</p> : null;
}
