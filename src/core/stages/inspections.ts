import { t } from '@vscode/l10n';
import { groupFiles } from '../../text/code/groups';
import { compareLines } from '../../text/code/lines';
import { matchesAny } from '../../text/globs';
import { estimateTokens } from '../../text/size';
import { hasWritten, rolesOf } from '../course';
import { worded, type Remark } from '../finding';
import { documentsIn, draftOf, type ProposedFile } from '../proposal';
import { mayRead, type Role } from '../role';
import type { Stage } from '../team';
import type { Ticket } from '../ticket';
import type { Job } from './kind';

/** Counted in changed lines alone. Their surroundings about double it. */
const GROUP_TOKENS = 4000;

/** What reviewers compare: the change as it came, or the team's own fixes to it. */
export function sidesOf(ticket: Ticket, file: ProposedFile): { before: string; after: string } {
  if (hasWritten(ticket)) return { before: file.base, after: draftOf(file) };
  const { change } = ticket.files[ticket.proposal.indexOf(file)]!;
  return { before: change?.before ?? '', after: draftOf(file) };
}

/** Gives each group of related files to the reviewers whose routing rules call for it. */
export function inspections(ticket: Ticket, stage: Stage, parent: string): Job[] {
  const reviewers = ticket.roles.filter(({ name }) =>
    rolesOf(ticket, stage, 'reviewer').includes(name),
  );
  if (reviewers.length === 0) return [];

  const changes = new Map<string, string[]>();
  for (const file of documentsIn(ticket.proposal)) {
    const { before, after } = sidesOf(ticket, file);
    if (hasWritten(ticket) && before === after) continue;
    changes.set(
      file.path,
      compareLines(before, after).flatMap(({ lines, changed }) =>
        lines.filter((_, at) => changed[at]),
      ),
    );
  }
  const sizes = [...changes].map(([path, lines]) => ({
    path,
    tokens: estimateTokens(lines.join('\n')),
  }));
  const groups =
    stage.each === 'group' ? groupFiles(sizes, GROUP_TOKENS) : sizes.map(({ path }) => [path]);

  return groups.flatMap((paths) => {
    const lines = paths.flatMap((path) => changes.get(path)!);
    const label = paths.length === 1 ? paths[0]! : t`${paths[0]!} and ${paths.length - 1} more`;
    return reviewers
      .filter((role) => ticket.change?.thorough || isCalledFor(role, paths, lines))
      .map((role) => ({ role, readable: paths.filter((path) => mayRead(role, path)) }))
      .filter(({ readable }) => readable.length > 0)
      .map(({ role, readable }): Job => ({
        receiver: role.name,
        parent,
        label,
        task: { type: 'inspect', paths: readable },
      }));
  });
}

function isCalledFor({ when }: Role, paths: string[], lines: string[]): boolean {
  if (!when || lines.length >= (when.lines ?? Infinity)) return true;
  if (paths.some((path) => matchesAny(when.paths, path))) return true;
  const text = lines.join('\n');
  const words = new Set(
    `${text} ${text.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')}`.toLowerCase().split(/[^a-z\d]+/),
  );
  return when.words.some((word) => words.has(word.toLowerCase()));
}

/** No reviewer sees a file that holds a private key, but the key is a fault all the same. */
export function withheldKeys({ change }: Ticket): Remark[] {
  const wording = worded(
    t`This file holds a private key. Take it out of the repository, and replace the key if it has been shared.`,
    'This file holds a private key. Take it out of the repository, and replace the key if it has been shared.',
  );
  return (change?.keys ?? []).map((path) => ({
    level: 'must',
    dimension: 'security',
    path,
    anchor: null,
    ...wording,
    evidence: [],
    fix: null,
    author: 'checks',
  }));
}
