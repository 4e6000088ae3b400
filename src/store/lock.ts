import { randomBytes } from 'node:crypto';
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { makeFolder, namesIn } from './folder';

// A claim is an empty file named `<ticket>.<process id>.<nonce>`, and lasts while that process
// lives. A lock with a timeout would be taken from a laptop that only slept, and would keep the
// user waiting after a crash.

const CLOCK_SLACK_MS = 60_000;

function claimsOn(state: string, id: string): string[] {
  const folder = join(state, 'locks');
  return namesIn(folder)
    .filter((name) => name.startsWith(`${id}.`))
    .map((name) => join(folder, name));
}

function isLive(claim: string): boolean {
  // Process ids start again after a reboot.
  const bootedAt = Date.now() - uptime() * 1000 - CLOCK_SLACK_MS;
  if ((statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0) < bootedAt) return false;
  try {
    return process.kill(Number(claim.split('.').at(-2)), 0);
  } catch {
    return false;
  }
}

export function isClaimed(state: string, id: string): boolean {
  return claimsOn(state, id).some(isLive);
}

/** Returns the function that gives the ticket up again, or nothing if another runtime has it. */
export function claim(state: string, id: string): (() => void) | undefined {
  const mine = join(
    makeFolder(join(state, 'locks')),
    `${id}.${process.pid}.${randomBytes(4).toString('hex')}`,
  );
  const release = (): void => rmSync(mine, { force: true });
  // Each claimant writes before it looks, so two that race may both back off, but never both win.
  writeFileSync(mine, '');
  const others = claimsOn(state, id).filter((other) => other !== mine);
  if (others.some(isLive)) return void release();
  for (const dead of others) rmSync(dead, { force: true });
  return release;
}
