import { homedir } from 'node:os';
import type { Ticket } from '../core/ticket';
import { storedExchanges, type Exchange } from '../store/transcripts';
import { maskSecrets } from '../text/code/secrets';
import type { Office } from './office';

export function transcriptOf({ state }: Office, { id, steps }: Ticket, step: string): Exchange[] {
  const hashes = steps
    .find((candidate) => candidate.id === step)
    ?.exchanges.map(({ hash }) => hash);
  return storedExchanges(state, id, hashes ?? []);
}

/** A ticket with every prompt and reply, as JSON that is fit to share. */
export function trajectoryOf(office: Office, ticket: Ticket): string {
  const places = [
    [office.workspace.root, '<workspace>'],
    [office.state, '<state>'],
    [homedir(), '~'],
  ].filter(([path]) => path!.length > 3);
  const redact = (text: string): string => {
    const local = places.reduce(
      (result, [path, name]) => result.replaceAll(path!, name!),
      maskSecrets(text),
    );
    return local.replace(/(?<![\w.])(\/home\/|\/Users\/|[A-Z]:\\+Users\\+)[^\s/\\"']+/g, '~');
  };
  const trajectory = {
    format: 'bureau-trajectory',
    version: 1,
    ...ticket,
    visits: ticket.visits.map(({ stage, why, at }) => ({ stage, why, at })),
    steps: ticket.steps.map((step) => ({
      ...step,
      exchanges: transcriptOf(office, ticket, step.id),
    })),
  };
  return JSON.stringify(
    trajectory,
    (_, value: unknown) => (typeof value === 'string' ? redact(value) : value),
    2,
  );
}
