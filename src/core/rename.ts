import { workOf, type Ticket } from './ticket';

/** Where a path is after a file, or a folder above it, has moved. */
export function pathAfter(path: string, from: string, to: string): string {
  return path === from || path.startsWith(`${from}/`) ? to + path.slice(from.length) : path;
}

/** Every path that the ticket holds follows the move. */
export function rename(ticket: Ticket, from: string, to: string): Partial<Ticket> {
  const follow = (value: unknown, key = ''): unknown => {
    if (typeof value === 'string') return /^paths?$/.test(key) ? pathAfter(value, from, to) : value;
    if (Array.isArray(value)) return value.map((item) => follow(item, key));
    if (value === null || typeof value !== 'object') return value;
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) => [name, follow(item, name)]),
    );
  };
  const { files, out, steps, visits } = ticket;
  return follow({ ...workOf(ticket), files, out, steps, visits }) as Partial<Ticket>;
}
