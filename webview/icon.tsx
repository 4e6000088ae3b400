import type { VNode } from 'preact';

export type Tone = 'good' | 'bad' | 'warn' | 'info' | 'quiet';

export interface IconProps {
  name: string;
  tone?: Tone;
  /** For an icon that says something which the text beside it does not. */
  label?: string;
}

export function Icon({ name, tone, label }: IconProps): VNode {
  const spin = name === 'loading' ? 'codicon-modifier-spin' : '';
  const classes = `codicon codicon-${name} ${spin} ${tone ?? ''}`;
  if (!label) return <span class={classes} aria-hidden="true" />;
  return <span class={classes} role="img" aria-label={label} title={label} />;
}
