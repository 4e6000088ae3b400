import { blocksAt, blocksOf, type Block } from '../text/blocks';
import { byPosition, clip, overlaps, slice, spansAfter, splice, type Span } from '../text/span';
import {
  draftOf,
  hunksOf,
  standing,
  type Edit,
  type Hunk,
  type Proposal,
  type ProposedFile,
} from './proposal';

/** Edits and hunks that share text in the draft, and so become one hunk. */
interface Cluster extends Span {
  hunks: Hunk[];
  edits: Edit[];
}

/** Folds edits of the draft into the file's hunks, none of which may be accepted yet. */
export function withEdits(proposal: Proposal, file: ProposedFile, edits: Edit[]): ProposedFile {
  const draft = draftOf(file);
  let lastId = hunksOf(proposal).reduce((highest, { id }) => Math.max(highest, id), 0);
  let shift = 0;

  const hunks = clustersOf(standing(file), edits).flatMap((cluster): Hunk[] => {
    const start = cluster.start - shift;
    for (const hunk of cluster.hunks) shift += hunk.text.length - hunk.before.length;
    if (cluster.edits.length === 0) return cluster.hunks;

    const end = cluster.end - shift;
    const text = splice(draft.slice(0, cluster.end), cluster.edits).slice(cluster.start);
    const before = file.base.slice(start, end);
    if (text === before) return [];
    const parts = [...cluster.hunks, ...cluster.edits];
    const id = cluster.hunks[0]?.id ?? ++lastId;
    const reason = reasonOf(parts);
    const step = parts.findLast((part) => part.step)?.step ?? null;
    const findings = [...new Set(parts.flatMap((part) => part.findings))];
    return [
      { id, start, end, before, text, reason, step, findings, status: 'pending', landed: null },
    ];
  });

  const rejected = file.hunks.filter(({ status }) => status === 'rejected');
  return { ...file, hunks, earlier: [...file.earlier, ...rejected] };
}

/**
 * A writer's first reason says why the file changes, and its later ones only why the draft did. But
 * a fix that joins another fix adds its reason, since the two can only be decided together.
 */
function reasonOf([first, ...later]: Edit[]): string {
  const { reason, step, findings } = first!;
  const added = later.find((part) =>
    step === null
      ? part.step !== null
      : findings.length > 0 && part.findings.some((id) => !findings.includes(id)),
  );
  return added ? `${reason} · ${added.reason}` : reason;
}

function clustersOf(hunks: Hunk[], edits: Edit[]): Cluster[] {
  const singles: Cluster[] = [
    ...spansAfter(hunks).map((span, index) => ({ ...span, hunks: [hunks[index]!], edits: [] })),
    ...edits.map((edit) => ({ start: edit.start, end: edit.end, hunks: [], edits: [edit] })),
  ];
  const clusters: Cluster[] = [];
  for (const single of singles.sort(byPosition)) {
    const last = clusters.at(-1);
    // Words added at a hunk's edge, such as a citation, make no sense without it.
    const extendsHunk =
      last?.end === single.start &&
      (last.hunks.length > 0 ? single.edits : single.hunks.length > 0 ? last.edits : []).some(
        ({ text }) => !text.includes('\n'),
      );
    if (last && (overlaps(last, single) || extendsHunk)) {
      last.end = Math.max(last.end, single.end);
      last.hunks.push(...single.hunks);
      last.edits.push(...single.edits);
    } else clusters.push(single);
  }
  return clusters;
}

/** Where the pending hunks lie in the draft. */
export function changedSpans(file: ProposedFile): (Span & { hunk: Hunk })[] {
  const hunks = standing(file);
  return spansAfter(hunks)
    .map((span, index) => ({ ...span, hunk: hunks[index]! }))
    .filter(({ hunk }) => hunk.status === 'pending');
}

/** The part of the draft that may change. Every hunk lies inside it, so only its end moves. */
export function scopeOf(file: ProposedFile): Span {
  const { start, end } = file.selection ?? { start: 0, end: file.base.length };
  return {
    start,
    end: standing(file).reduce((at, hunk) => at + hunk.text.length - hunk.before.length, end),
  };
}

/** The blocks of the draft that the spans lie on, or all blocks, cut to the user's selection. */
export function focusOf(file: ProposedFile, spans?: Span[]): Block[] {
  if (file.isRecord) return [];
  const draft = draftOf(file);
  const blocks = blocksOf(draft, file.path);
  const named = spans && new Set(spans.flatMap((span) => blocksAt(blocks, span)));
  const scope = scopeOf(file);
  return blocks
    .filter((block) => block.kind !== 'data' && (!named || named.has(block)))
    .map((block) => clip(block, scope))
    .filter((block) => slice(draft, block).trim());
}
