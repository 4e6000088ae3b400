import { t } from '@vscode/l10n';
import { Fault } from './fault';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const TICK = 5 * SECOND;

// A laptop can read a long prompt for many minutes, and a hosted model can reason unseen for a few.
const PATIENCE = {
  local: { firstWord: 30 * MINUTE, stall: 2 * MINUTE, whole: 60 * MINUTE },
  hosted: { firstWord: 5 * MINUTE, stall: MINUTE, whole: 15 * MINUTE },
};

export interface Watchdog {
  /** Aborts, with a `Fault` as its reason, when the request has run out of time. */
  signal: AbortSignal;
  heard(): void;
  stop(): void;
}

/** Times one request, and reports a long silence while it lasts. */
export function watch(local: boolean, onWait: (reason: string) => void): Watchdog {
  const patience = local ? PATIENCE.local : PATIENCE.hosted;
  const controller = new AbortController();
  const giveUp = (why: string): void => controller.abort(new Fault('transient', why));
  // Counting ticks, not reading the clock, keeps a laptop's sleep from passing for a stall.
  let elapsed = 0;
  let heardAt: number | undefined;

  const timer = setInterval(() => {
    elapsed += TICK;
    if (elapsed >= patience.whole) {
      giveUp(t`The reply was not finished after ${duration(elapsed)}.`);
    } else if (heardAt !== undefined) {
      const silence = elapsed - heardAt;
      if (silence >= patience.stall) giveUp(t`The reply stalled for ${duration(silence)}.`);
    } else if (elapsed >= patience.firstWord) {
      giveUp(t`No reply began in ${duration(elapsed)}.`);
    } else {
      const time = duration(elapsed);
      onWait(
        local ? t`The model is reading the prompt (${time})` : t`The model is thinking (${time})`,
      );
    }
  }, TICK);

  return {
    signal: controller.signal,
    heard: () => (heardAt = elapsed),
    stop: () => clearInterval(timer),
  };
}

export function duration(milliseconds: number): string {
  const total = Math.ceil(milliseconds / SECOND);
  const [minutes, seconds] = [Math.floor(total / 60), total % 60];
  if (minutes === 0) return t`${seconds} s`;
  return seconds === 0 ? t`${minutes} min` : t`${minutes} min ${seconds} s`;
}
