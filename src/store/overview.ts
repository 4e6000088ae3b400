import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { Blocked, Status, Ticket } from '../core/ticket';
import { publish } from './folder';

// A line for each ticket, so that listing them reads no journal. It is a cache: a line counts only
// while its journal is the size that it was.

const Line = z.object({
  id: z.string(),
  size: z.number(),
  objective: z.string(),
  createdAt: z.number(),
  status: Status,
  reason: Blocked.shape.reason.nullable(),
  outcome: Ticket.shape.outcome,
  /** Whether it is running, blocked, or has hunks to decide. */
  isOpen: z.boolean(),
});
export type Line = z.infer<typeof Line>;

const NAME = 'overview.v1.json';

export function readOverview(state: string): Line[] {
  try {
    return z.array(Line).parse(JSON.parse(readFileSync(join(state, NAME), 'utf8')));
  } catch {
    return [];
  }
}

export function writeOverview(state: string, lines: Line[]): void {
  try {
    publish(join(state, NAME), JSON.stringify(lines));
  } catch {
    // With a full disk, tickets must still be listed, to be pruned.
  }
}
