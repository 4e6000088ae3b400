import type { Usage } from '../src/core/budget';
import type { Status } from '../src/core/ticket';
import type { Some } from '../src/vscode/panel/view';

export const STATUS_NAMES: Record<Status, string> = {
  pending: 'Pending',
  in_progress: 'In progress',
  review: 'Review',
  confirmed: 'Confirmed',
  blocked: 'Blocked',
};

const whole = new Intl.NumberFormat('en');
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${whole.format(amount)} ${amount === 1 ? noun : plural}`;
}

export function sizeOf({ items, more }: Some<unknown>): number {
  return items.length + more;
}

export function short(amount: number): string {
  return compact.format(amount);
}

export function dollars(amount: number): string {
  return amount > 0 && amount < 0.01 ? '< $0.01' : `$${amount.toFixed(2)}`;
}

/** Empty when nothing was spent. */
export function spending({ inputTokens, outputTokens, cost }: Usage): string {
  const tokens = inputTokens + outputTokens;
  return dotted(tokens > 0 && `${short(tokens)} tokens`, cost > 0 && dollars(cost));
}

export function duration(milliseconds: number): string {
  if (milliseconds < 995) return `${Math.max(0, Math.round(milliseconds))}ms`;
  if (milliseconds < 9950) return `${(milliseconds / 1000).toFixed(1)}s`;
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return `${seconds}s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m ${seconds % 60}s`;
  return `${Math.floor(seconds / 3600)}h ${Math.floor(seconds / 60) % 60}m`;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Joins the facts that are known. */
export function dotted(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}
