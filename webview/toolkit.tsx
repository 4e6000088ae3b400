// The toolkit is archived upstream. Only this file knows it, so only this file changes to leave it.
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeCheckbox,
  type Checkbox as CheckboxElement,
} from '@vscode/webview-ui-toolkit';
import { h, type ComponentChildren, type VNode } from 'preact';

provideVSCodeDesignSystem().register(vsCodeButton(), vsCodeCheckbox());

interface ButtonProps {
  /** An `icon` button needs a `label`. */
  appearance?: 'primary' | 'secondary' | 'icon';
  label?: string;
  disabled?: boolean;
  onClick: () => void;
  children: ComponentChildren;
}

export function Button(props: ButtonProps): VNode {
  const { appearance = 'secondary', label, disabled = false, onClick, children } = props;
  return h(
    'vscode-button',
    {
      appearance,
      disabled,
      title: label,
      'aria-label': label,
      // The toolkit disables its inner button, but a click on the host still arrives.
      onClick: () => disabled || onClick(),
    },
    children,
  ) as VNode;
}

interface CheckboxProps {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, checked, onChange }: CheckboxProps): VNode {
  const changed = (event: Event): void => {
    const now = (event.target as CheckboxElement).checked;
    // The toolkit also reports changes that were made from code.
    if (now !== checked) onChange(now);
  };
  // It takes its accessible name from its text.
  const text = <span class="unseen">{label}</span>;
  return h('vscode-checkbox', { checked, onChange: changed }, text) as VNode;
}
