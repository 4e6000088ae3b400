import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

// SQLite's own lock names no owner, so it cannot tell a crash from a long build. Processes take
// turns instead, each with an empty file named `turn.<process id>.<nonce>`.

const RETRY_MS = 40;
const CLOCK_SLACK_MS = 60_000;

/** Waits until no other process or runtime uses the folder. Returns the function that frees it. */
export async function takeTurn(
  folder: string,
  signal: AbortSignal,
  onWait: () => void,
): Promise<() => void> {
  const name = `turn.${process.pid}.${randomUUID()}`;
  const release = (): void => rmSync(join(folder, name), { force: true });
  for (let attempt = 0; ; attempt++) {
    signal.throwIfAborted();
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // Each writes before it looks, so two that race may both back off, but never both win.
    writeFileSync(join(folder, name), '');
    const others = readdirSync(folder)
      .filter((other) => other.startsWith('turn.') && other !== name)
      .map((other) => join(folder, other));
    if (!others.some(isLive)) {
      for (const dead of others) rmSync(dead, { force: true });
      return release;
    }
    release();
    if (attempt === 10) onWait();
    await setTimeout(RETRY_MS * (0.5 + Math.random()));
  }
}

function isLive(turn: string): boolean {
  // Process ids start again after a reboot.
  const bootedAt = Date.now() - uptime() * 1000 - CLOCK_SLACK_MS;
  if ((statSync(turn, { throwIfNoEntry: false })?.mtimeMs ?? 0) < bootedAt) return false;
  try {
    return process.kill(Number(turn.split('.').at(-2)), 0);
  } catch {
    return false;
  }
}
