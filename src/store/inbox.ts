import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Action } from '../core/action';
import { namesIn, publish } from './folder';

// How a process that does not own a ticket reaches the one that does.

/** Returns a test of whether the action is still waiting to be taken. */
export function post(state: string, id: string, action: Action): () => boolean {
  const file = join(state, 'inbox', `${id}.${Date.now()}.${randomBytes(4).toString('hex')}`);
  publish(file, JSON.stringify({ version: 1, action }));
  return () => existsSync(file);
}

export interface Letter {
  /** Nothing if this release cannot read it. */
  action: Action | undefined;
  discard(): void;
}

/** Oldest first. */
export function lettersFor(state: string, id: string): Letter[] {
  const names = namesIn(join(state, 'inbox')).filter((name) => name.startsWith(`${id}.`));
  return names.sort().map((name) => {
    const file = join(state, 'inbox', name);
    const { action } = JSON.parse(readFileSync(file, 'utf8') || '{}') as { action?: unknown };
    return { action: Action.safeParse(action).data, discard: () => rmSync(file, { force: true }) };
  });
}
