import { t } from '@vscode/l10n';
import { claimsText, parseClaims, recordPathOf, type Claim } from '../../core/claim';
import type { Asserted } from '../../core/claims';
import { strayLinks } from '../../core/links';
import type { Passage } from '../../core/ports';
import type { Order } from '../../core/ticket';
import { lineChanges } from '../../text/changes';
import { hashOf } from '../../text/hash';
import { splice } from '../../text/span';
import { statementsOf } from '../../text/statements';
import type { Office } from '../office';
import { findClaims, restingOf, type CheckedClaim } from './check';
import { openLibrary, type Library } from './library';

// Keeps the record of evidence in step with the documents.

/** How many lines around a changed quote a refresh reads. */
const MARGIN = 5;

/** Adds the claims of accepted text to a document's record, and drops those that it has replaced. */
export async function recordClaims(
  office: Office,
  document: string,
  asserted: Asserted[],
): Promise<void> {
  if (asserted.length === 0 || document.startsWith('untitled:')) return;
  const { workspace } = office;
  const [path, library] = [recordPathOf(document), openLibrary(office)];
  const before = (await workspace.read(path)) ?? '';
  const added: Claim[] = [];
  for (const { evidence, ...claim } of asserted) {
    added.push({ ...claim, sources: await Promise.all(evidence.map(library.describe)) });
  }

  const statements = statementsOf((await workspace.read(document)) ?? '', document);
  const kept = findClaims([...parseClaims(path, before), ...added], statements).map(
    ([claim]) => claim,
  );
  await workspace.writeRecord(path, before, lineChanges(before, claimsText(kept)));
}

/** The edits that point links, and the records, at where quotes and documents have moved. */
export async function mendings(
  { workspace }: Office,
  claims: CheckedClaim[],
): Promise<Order['prepared']> {
  const prepared: Order['prepared'] = [];
  async function prepare(
    path: string,
    reason: string,
    change: (text: string) => string,
  ): Promise<void> {
    const text = await workspace.read(path);
    const mended = change(text ?? '');
    if (mended !== (text ?? '')) prepared.push({ path, text, mended, reason });
  }

  for (const filedAs of new Set(claims.map((claim) => claim.filedAs))) {
    const own = claims.filter((claim) => claim.filedAs === filedAs);
    const { document } = own[0]!;
    if (!own.some(({ needsMending }) => needsMending)) continue;

    await prepare(document, t`The source has moved`, (text) => {
      const page = { path: document, filedAs, text, statements: statementsOf(text, document) };
      return splice(text, strayLinks(page, own.map(restingOf)));
    });

    const updated = own.map(({ record, sources }) => ({
      ...record,
      sources: sources.map(({ recorded, state, now }) =>
        state === 'moved'
          ? { ...recorded, path: now!.path, line: now!.line, endLine: now!.endLine }
          : recorded,
      ),
    }));
    const path = recordPathOf(document);
    await prepare(path, t`Records where the sources are now`, (text) =>
      claimsText([...parseClaims(path, text), ...updated]),
    );
    if (document !== filedAs) {
      await prepare(recordPathOf(filedAs), t`These claims are now filed under ${document}`, () =>
        claimsText([]),
      );
    }
  }
  return prepared;
}

/** The stale claims, each with the present text around its sources. */
export async function staleClaims(
  library: Library,
  claims: CheckedClaim[],
): Promise<Order['stale']> {
  const stale: Order['stale'] = [];
  for (const { document, start, end, sources } of claims.filter(({ state }) => state === 'stale')) {
    const passages: Passage[] = [];
    for (const { now, recorded } of sources) {
      const converted = recorded.converted ?? false;
      const text = now && (await library.text(now.path, converted));
      if (!now || !text) continue;
      const line = Math.max(1, now.line - MARGIN);
      const excerpt = text
        .split('\n')
        .slice(line - 1, now.endLine + MARGIN)
        .join('\n');
      passages.push({
        path: now.path,
        hash: hashOf(text),
        heading: '',
        line,
        page: null,
        converted,
        text: excerpt,
        trust: 1,
        score: 0,
      });
    }
    stale.push({ path: document, start, end, passages });
  }
  return stale;
}
