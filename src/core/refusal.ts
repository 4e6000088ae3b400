import { BureauError } from './errors';
import { isAtRest, type Ticket } from './ticket';

export function refuse({ id }: Ticket, problem: string): never {
  throw new BureauError('usage', `Ticket ${id} ${problem}.`);
}

export function requireRest(ticket: Ticket): void {
  if (isAtRest(ticket)) return;
  refuse(
    ticket,
    ticket.blocked
      ? `is blocked (${ticket.blocked.reason}), so its work is not ready`
      : 'is still running',
  );
}
