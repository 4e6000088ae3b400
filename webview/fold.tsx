import type { ComponentChildren, VNode } from 'preact';
import { Icon } from './icon';
import { useSession } from './session';

/** Whether something is unfolded, and the way to flip it. The user's choice outlasts the default. */
export function useFold(id: string, isOpenByDefault: boolean): [boolean, () => void] {
  const { memo, note } = useSession();
  const open = memo.open[id] ?? isOpenByDefault;
  return [open, () => note({ open: { ...memo.open, [id]: !open } })];
}

interface FoldProps {
  /** Its place in the memo. */
  id: string;
  head: ComponentChildren;
  /** Beside the head, and outside its button. */
  action?: ComponentChildren;
  /** Below the head, even when folded. */
  always?: ComponentChildren;
  unfolded?: boolean;
  children: ComponentChildren;
}

/** A row that unfolds, like one in a tree view. */
export function Fold({ id, head, action, always, unfolded = false, children }: FoldProps): VNode {
  const [open, toggle] = useFold(id, unfolded);
  return (
    <div class="fold">
      <div class="fold-head">
        <button id={id} aria-expanded={open} onClick={toggle}>
          <Icon name={open ? 'chevron-down' : 'chevron-right'} />
          {head}
        </button>
        {action}
      </div>
      {always}
      {open && <div class="fold-body">{children}</div>}
    </div>
  );
}
