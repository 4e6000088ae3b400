import { t } from '@vscode/l10n';
import { BureauError, type Remedy } from './errors';
import { isAtRest, type Ticket } from './ticket';

export function refuse(message: string, remedy?: Remedy): never {
  throw new BureauError('usage', message, remedy);
}

export function requireRest(ticket: Ticket): void {
  const { id, blocked } = ticket;
  if (isAtRest(ticket)) return;
  if (!blocked) {
    refuse(t`This ticket is still running. Try again when it has finished.`, {
      type: 'show-ticket',
      id,
    });
  }
  const notReady = t`Ticket ${id} is blocked, so its work is not ready.`;
  refuse(`${notReady} ${blocked.message}`, { type: 'show-ticket', id });
}
