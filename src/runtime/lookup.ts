import type { Excerpt, Wanted } from '../core/ports';
import type { Ticket } from '../core/ticket';
import { lookUp } from '../sources/git/lookup';
import { outlineOf } from '../text/code/outline';
import type { Office } from './office';

const MAX_NAMES = 24;
const MAX_PLACES = 4;
const MAX_DEFINITION_LINES = 60;

type Finders = Pick<Office, 'workspace' | 'navigate'>;

/** Asks the editor's language features, which know only the working tree, and searches for the rest. */
export async function lookUpFor(
  { change }: Ticket,
  finders: Finders,
  wanted: Wanted[],
): Promise<Excerpt[]> {
  const revision = change?.revision ?? null;
  const distinct = wanted
    .filter(({ name }, index) => wanted.findIndex((other) => other.name === name) === index)
    .slice(0, MAX_NAMES);
  const known = await Promise.all(
    distinct.map((item) => (revision === null ? navigated(finders, item) : Promise.resolve([]))),
  );
  const unknown = distinct.filter((_, index) => known[index]!.length === 0).map(({ name }) => name);
  const searched = unknown.length > 0 ? await lookUp(finders.workspace, revision, unknown) : [];
  return distinct.flatMap(({ name }, index) => [
    ...known[index]!,
    ...searched.filter((found) => found.name === name),
  ]);
}

async function navigated(
  { workspace, navigate }: Finders,
  { name, at }: Wanted,
): Promise<Excerpt[]> {
  const places = navigate && at ? await navigate({ name, at }) : [];
  const excerpts: Excerpt[] = [];
  for (const place of places.slice(0, MAX_PLACES)) {
    const lines = (await workspace.readForModel(place.path).catch(() => null))?.split('\n');
    if (!lines) continue;
    const index = place.line - 1;
    const definition =
      place.kind === 'definition' && outlineOf(lines).find(({ signature }) => signature === index);
    const [first, last] = definition
      ? [definition.first, definition.last]
      : [Math.max(0, index - 2), index + 2];
    const text = lines.slice(first, Math.min(last + 1, first + MAX_DEFINITION_LINES)).join('\n');
    excerpts.push({ ...place, name, line: first + 1, text });
  }
  return excerpts;
}
