// Which files a fix may have to touch.
import { posix } from 'node:path';
import { outlineOf } from '../text/code/outline';
import { commentIn, wordsOf, type Finding } from './finding';
import { draftOf, type ProposedFile } from './proposal';
import type { Ticket } from './ticket';

/** Each file costs a call. The review of the fix finds the callers that were left. */
const MAX_CALLERS = 4;

/** A fix of code also goes to the changed files that are named, or that use what a reply names. */
export function concerns(ticket: Ticket, finding: Finding, file: ProposedFile): boolean {
  if (finding.path === file.path) return true;
  if (!ticket.change) return false;
  const names = wordsOf(finding).split(/[^\p{L}\p{N}_.-]+|\.(?!\S)/u);
  return names.includes(posix.basename(file.path)) || callersFor(ticket, finding).includes(file);
}

function callersFor({ proposal }: Ticket, finding: Finding): ProposedFile[] {
  const said = identifiersIn(commentIn(finding) ?? '');
  const own = proposal.find(({ path }) => path === finding.path);
  if (!own || said.size === 0) return [];
  const symbols = outlineOf(draftOf(own).split('\n')).flatMap(({ name }) =>
    name && said.has(name) ? name : [],
  );
  return proposal
    .filter((file) => file !== own)
    .filter((file) => symbols.some((name) => draftOf(file).includes(`${name}(`)))
    .slice(0, MAX_CALLERS);
}

function identifiersIn(text: string): Set<string> {
  return new Set(text.match(/[\w$]+/g));
}
