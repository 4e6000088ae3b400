import { randomBytes } from 'node:crypto';
import { closeSync, constants, openSync, statSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { codeOf, makeFolder, namesIn, remove } from './folder';

// A claim is an empty file named `<ticket>.<process id>.<nonce>`, and lasts while that process
// lives. A lock with a timeout would be taken from a laptop that only slept, and would keep the
// user waiting after a crash.
//
// On Windows a process id proves nothing: it is soon reused, and one that runs as administrator
// cannot be asked. There the owner keeps the file open, and shares it with nobody.

const CLOCK_SLACK_MS = 60_000;
const IS_WINDOWS = process.platform === 'win32';
/** libuv's UV_FS_O_EXLOCK, which Node passes on but does not name. */
const UNSHARED = IS_WINDOWS ? 0x10000000 : 0;

function claimsOn(state: string, id: string): string[] {
  const folder = join(state, 'locks');
  return namesIn(folder)
    .filter((name) => name.startsWith(`${id}.`))
    .map((name) => join(folder, name));
}

function isKeptOpen(claim: string): boolean {
  try {
    closeSync(openSync(claim, 'r'));
    return false;
  } catch (error) {
    return codeOf(error) === 'EBUSY';
  }
}

function hasProcess(claim: string): boolean {
  // Process ids start again after a reboot.
  const bootedAt = Date.now() - uptime() * 1000 - CLOCK_SLACK_MS;
  if ((statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0) < bootedAt) return false;
  try {
    return process.kill(Number(claim.split('.').at(-2)), 0);
  } catch {
    return false;
  }
}

const isLive = IS_WINDOWS ? isKeptOpen : hasProcess;

export function isClaimed(state: string, id: string): boolean {
  return claimsOn(state, id).some(isLive);
}

/** Returns the function that gives the ticket up again, or nothing if another runtime has it. */
export function claim(state: string, id: string): (() => void) | undefined {
  const name = `${id}.${process.pid}.${randomBytes(4).toString('hex')}`;
  const mine = join(makeFolder(join(state, 'locks')), name);
  // Each claimant writes before it looks, so two that race may both back off, but never both win.
  const descriptor = openSync(mine, constants.O_CREAT | constants.O_WRONLY | UNSHARED);
  function release(): void {
    closeSync(descriptor);
    remove(mine);
  }
  const others = claimsOn(state, id).filter((other) => other !== mine);
  if (others.some(isLive)) return void release();
  others.forEach(remove);
  return release;
}
