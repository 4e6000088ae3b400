import { t } from '@vscode/l10n';
import { BureauError } from './errors';
import { isAtRest, type Ticket } from './ticket';

export function refuse(message: string): never {
  throw new BureauError('usage', message);
}

export function requireRest(ticket: Ticket): void {
  const { id, blocked } = ticket;
  if (isAtRest(ticket)) return;
  if (!blocked) refuse(t`Ticket ${id} is still running.`);
  const notReady = t`Ticket ${id} is blocked, so its work is not ready.`;
  refuse(`${notReady} ${blocked.message}`);
}
