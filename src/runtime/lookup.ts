import { hasWritten } from '../core/course';
import type { Excerpt, Wanted } from '../core/ports';
import { draftOf } from '../core/proposal';
import type { Step } from '../core/step';
import type { Ticket } from '../core/ticket';
import { cut, excerptOf, sourceOf, type Source } from '../sources/git/excerpts';
import { lookUp } from '../sources/git/lookup';
import { symbolIn, type Query } from '../sources/git/symbols';
import { outlineOf } from '../text/code/outline';
import { lineFinder, slice, spanOfLines, wholeLines } from '../text/span';
import { tracker } from '../text/track';
import type { Office } from './office';

const MAX_NAMES = 24;
const MAX_PLACES = 4;
/** What nobody asked for gets little room in a prompt, and a longer definition would get none. */
const UNASKED_CHARACTERS = 800;

/** A file that the step is about. `former` names what it defined before the change. */
interface Reviewed extends Source {
  former: (string | null)[];
}

/**
 * Finds names in the version of the code that is under review. A prompt takes excerpts until it is
 * full, so the best for each name comes before the second for any.
 */
export async function lookUpFor(
  ticket: Ticket,
  step: Step,
  office: Office,
  wanted: Wanted[],
): Promise<Excerpt[]> {
  const revision = ticket.change?.revision ?? null;
  const files = reviewedIn(ticket, step);
  const queries = wanted
    .filter(({ name }, index) => wanted.findIndex((other) => other.name === name) === index)
    .slice(0, MAX_NAMES)
    .map((item) => queryOf(item, files));

  // The editor's language features know only the working tree.
  const known = revision ? [] : await Promise.all(queries.map((query) => navigated(office, query)));
  const unknown = queries.filter((_, index) => !known[index]?.length);
  const searched = await lookUp(office.workspace, revision, unknown);
  return queries
    .flatMap((query, index) =>
      (searched[unknown.indexOf(query)] ?? known[index]!).map((excerpt, round) => {
        const text = query.wants === 'both' ? excerpt.text : cut(excerpt.text, UNASKED_CHARACTERS);
        return { round, excerpt: { ...excerpt, text } };
      }),
    )
    .sort((a, b) => a.round - b.round)
    .map(({ excerpt }) => inDraft(ticket, excerpt));
}

/** Once there are fixes, they are what is under review, and no file holds them yet. */
function inDraft(ticket: Ticket, excerpt: Excerpt): Excerpt {
  const index = ticket.proposal.findIndex(({ path }) => path === excerpt.path);
  const file = ticket.proposal[index];
  if (!file || !hasWritten(ticket)) return excerpt;
  const [read, draft] = [
    ticket.change?.revision ? ticket.files[index]!.text : file.base,
    draftOf(file),
  ];
  const lines = spanOfLines(read, excerpt.line, excerpt.line + excerpt.text.split('\n').length - 1);
  if (!lines || read === draft) return excerpt;
  const span = wholeLines(draft, tracker(read, draft)(lines));
  return { ...excerpt, line: lineFinder(draft)(span.start), text: slice(draft, span) };
}

function reviewedIn({ files, findings }: Ticket, { task }: Step): Reviewed[] {
  const verified = findings.filter(
    ({ id }) => task.type === 'verify' && task.findings.includes(id),
  );
  const paths = task.type === 'inspect' ? task.paths : verified.map(({ path }) => path);
  return files
    .filter(({ path }) => paths.includes(path))
    .map((file) => ({
      ...sourceOf(file),
      former: outlineOf((file.change?.before ?? '').split('\n')).map(({ name }) => name),
    }));
}

/** What a change defines or removes needs its callers, and what it calls needs its definition. */
function queryOf({ name, at }: Wanted, files: Reviewed[]): Query {
  const symbol = symbolIn(name) ?? name;
  const from =
    files.find(({ path }) => path === at?.path) ??
    files.find(({ lines }) => lines.some((line) => line.includes(symbol))) ??
    files[0];
  const own = from?.outline.filter((definition) => definition.name === symbol) ?? [];
  const isKept = files.some(({ outline }) => outline.some((other) => other.name === symbol));
  if (!isKept && from?.former.includes(symbol)) return { name, wants: 'uses', from };
  if (!at) return { name, wants: 'both', from };
  const isDefined = own.some(({ signature }) => signature === at.line - 1);
  return { name, wants: isDefined ? 'uses' : 'definition', from, at: at.line - 1 };
}

async function navigated({ workspace, navigate }: Office, query: Query): Promise<Excerpt[]> {
  const { name, wants, from, at } = query;
  if (!navigate || !from || at === undefined) return [];
  const places = (await navigate({ name, at: { path: from.path, line: at + 1 } })).filter(
    ({ kind }) => (kind === 'use') === (wants === 'uses'),
  );
  const excerpts: Excerpt[] = [];
  for (const { kind, path, line } of places.slice(0, MAX_PLACES)) {
    const text = await workspace.readForModel(path).catch(() => null);
    if (text !== null) excerpts.push(excerptOf(name, kind, sourceOf({ path, text }), line - 1));
  }
  return excerpts;
}
