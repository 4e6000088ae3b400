import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Action } from '../core/action';
import { namesIn, publish, remove } from './folder';

// How a process that does not own a ticket reaches the one that does.

/** Returns a test of whether the action is still waiting to be taken. */
export function post(state: string, id: string, action: Action): () => boolean {
  const file = join(state, 'inbox', `${id}.${Date.now()}.${randomBytes(4).toString('hex')}`);
  publish(file, JSON.stringify({ version: 1, action }));
  return () => existsSync(file);
}

export interface Letter {
  /** Nothing if it is damaged, or this release cannot read it. */
  action: Action | undefined;
  discard(): void;
}

/** Oldest first. */
export function lettersFor(state: string, id: string): Letter[] {
  const names = namesIn(join(state, 'inbox')).filter((name) => name.startsWith(`${id}.`));
  return names.sort().map((name) => {
    const file = join(state, 'inbox', name);
    return { action: actionIn(readFileSync(file, 'utf8')), discard: () => remove(file) };
  });
}

function actionIn(text: string): Action | undefined {
  try {
    return Action.parse((JSON.parse(text) as { action?: unknown }).action);
  } catch {
    return undefined;
  }
}
