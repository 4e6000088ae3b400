import type { Fields, StepRow, View } from './view';

export type Change =
  | { type: 'fields'; fields: Partial<Fields> }
  /** `order` lists every step's id, and is left out while that list stays the same. */
  | { type: 'steps'; rows: StepRow[]; order?: string[] }
  /** Keeps the first `keep` characters of a stream, and adds `text`. */
  | { type: 'stream'; step: string; keep: number; text: string }
  | { type: 'stream_ended'; step: string };

/** The changes that turn one view into the other. */
export function changesBetween(old: View, next: View): Change[] {
  return [
    ...fieldChanges(old.fields, next.fields),
    ...stepChanges(old.steps, next.steps),
    ...streamChanges(old.streams, next.streams),
  ];
}

/** What a change leaves alone keeps its identity, so the webview need not draw it again. */
export function applyChange(view: View, change: Change): View {
  switch (change.type) {
    case 'fields':
      return { ...view, fields: { ...view.fields, ...change.fields } };
    case 'steps': {
      const rows = new Map([...view.steps, ...change.rows].map((row) => [row.id, row]));
      const order = change.order ?? view.steps.map(({ id }) => id);
      return { ...view, steps: order.flatMap((id) => rows.get(id) ?? []) };
    }
    case 'stream': {
      const kept = (view.streams[change.step] ?? '').slice(0, change.keep);
      return { ...view, streams: { ...view.streams, [change.step]: kept + change.text } };
    }
    case 'stream_ended': {
      const others = Object.entries(view.streams).filter(([step]) => step !== change.step);
      return { ...view, streams: Object.fromEntries(others) };
    }
  }
}

function fieldChanges(old: Fields, next: Fields): Change[] {
  const changed = Object.entries(next).filter(
    ([key, value]) => !same(old[key as keyof Fields], value),
  );
  return changed.length > 0 ? [{ type: 'fields', fields: Object.fromEntries(changed) }] : [];
}

function stepChanges(old: StepRow[], next: StepRow[]): Change[] {
  const known = new Map(old.map((row) => [row.id, row]));
  const rows = next.filter((row) => !same(known.get(row.id), row));
  const order = next.map(({ id }) => id);
  if (!same([...known.keys()], order)) return [{ type: 'steps', rows, order }];
  return rows.length > 0 ? [{ type: 'steps', rows }] : [];
}

function streamChanges(old: View['streams'], next: View['streams']): Change[] {
  const changes: Change[] = [];
  for (const step of Object.keys(old)) {
    if (!(step in next)) changes.push({ type: 'stream_ended', step });
  }
  for (const [step, text] of Object.entries(next)) {
    const before = old[step];
    if (before === text) continue;
    // A retry starts its text again.
    const keep = before !== undefined && text.startsWith(before) ? before.length : 0;
    changes.push({ type: 'stream', step, keep, text: text.slice(keep) });
  }
  return changes;
}

function same(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}
