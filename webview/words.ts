import { t } from '@vscode/l10n';
import type { Usage } from '../src/core/budget';
import type { Dimension } from '../src/core/finding';
import type { Status } from '../src/core/ticket';
import type { Some } from '../src/vscode/panel/view';
import { LANGUAGE } from './language';

export const STATUS_NAMES: Record<Status, string> = {
  pending: t`Pending`,
  in_progress: t`In progress`,
  review: t`Review`,
  confirmed: t`Confirmed`,
  blocked: t`Blocked`,
};

export const DIMENSION_NAMES: Record<Dimension, string> = {
  structure: t`Structure`,
  fact: t`Fact`,
  style: t`Style`,
  compliance: t`Compliance`,
  correctness: t`Correctness`,
  security: t`Security`,
  tests: t`Tests`,
  design: t`Design`,
};

type Format = (amount: number) => string;

function formatOf(options: Intl.NumberFormatOptions): Format {
  const numbers = new Intl.NumberFormat(LANGUAGE, options);
  return (amount) => numbers.format(amount);
}

function inUnit(unit: string, digits = 0): Format {
  return formatOf({
    style: 'unit',
    unit,
    unitDisplay: 'narrow',
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

export const whole = formatOf({});
export const short = formatOf({ notation: 'compact', maximumFractionDigits: 1 });
export const percent = formatOf({ style: 'percent' });
const money = formatOf({ style: 'currency', currency: 'USD' });
const TIME = {
  milliseconds: inUnit('millisecond'),
  tenths: inUnit('second', 1),
  seconds: inUnit('second'),
  minutes: inUnit('minute'),
  hours: inUnit('hour'),
};

export function dollars(amount: number): string {
  return amount > 0 && amount < 0.01 ? `< ${money(0.01)}` : money(amount);
}

/** Empty when nothing was spent. */
export function spending({ inputTokens, outputTokens, cost }: Usage): string {
  const tokens = inputTokens + outputTokens;
  return dotted(tokens > 0 && t`${short(tokens)} tokens`, cost > 0 && dollars(cost));
}

export function duration(milliseconds: number): string {
  if (milliseconds < 995) return TIME.milliseconds(Math.max(0, milliseconds));
  if (milliseconds < 9950) return TIME.tenths(milliseconds / 1000);
  const seconds = Math.round(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0) return TIME.seconds(seconds);
  if (minutes < 60) return `${TIME.minutes(minutes)} ${TIME.seconds(seconds % 60)}`;
  return `${TIME.hours(Math.floor(minutes / 60))} ${TIME.minutes(minutes % 60)}`;
}

export function sizeOf({ items, more }: Some<unknown>): number {
  return items.length + more;
}

/** A role is named by its file. The bundle has the built-in ones. */
export function roleName(role: string): string {
  return t(role.charAt(0).toUpperCase() + role.slice(1));
}

/** Joins the facts that are known. */
export function dotted(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}
