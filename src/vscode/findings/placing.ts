import type * as vscode from 'vscode';
import type { Finding } from '../../core/finding';
import { locateStanding } from '../../core/locate';
import { openFindings, type Ticket } from '../../core/ticket';
import { openWorkspace } from '../../sources/workspace';
import { findDocument, rangeFinder, textOf } from '../documents';
import type { Runtimes } from '../runtimes';
import type { Standing } from './standing';

export interface Placed {
  ticket: Ticket;
  finding: Finding;
  range: vscode.Range;
}

/** Where findings stand in a file as it is now. It need not be open. */
export async function place(
  runtimes: Runtimes,
  { ticket, path, uri, findings }: Standing,
): Promise<Placed[]> {
  const change = ticket.files.find((file) => file.path === path)?.change;
  // If the file is there all the same, it is not the one that was reviewed.
  if (change?.deleted) return [];
  const document = findDocument(uri);
  const fromDisk = async (): Promise<string | null> =>
    openWorkspace(runtimes.get(ticket.id).root).read(path);
  const text = document ? textOf(document) : await fromDisk().catch(() => null);
  if (text === null) return [];
  const [spans, rangeOf] = [locateStanding(ticket, findings, text), rangeFinder(text)];
  // A finding goes once its words have changed or, if it has none, once the change is undone.
  const top = text === change?.before ? null : { start: 0, end: 0 };
  return findings.flatMap((finding, index) => {
    const span = finding.anchor ? spans[index] : top;
    return span ? { ticket, finding, range: rangeOf(span) } : [];
  });
}

/** The open findings of a code review that have no place in the working copy. */
export async function unplaced(runtimes: Runtimes, ticket: Ticket): Promise<Finding[]> {
  const open = ticket.change ? openFindings(ticket) : [];
  const shown = new Set<Finding>();
  for (const path of new Set(open.map((finding) => finding.path))) {
    const uri = runtimes.get(ticket.id).uriOf(path);
    const findings = open.filter((finding) => finding.path === path);
    const placed = await place(runtimes, { ticket, path, uri, findings });
    for (const { finding } of placed) shown.add(finding);
  }
  return open.filter((finding) => !shown.has(finding));
}
