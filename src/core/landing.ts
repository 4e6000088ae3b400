import { t } from '@vscode/l10n';
import {
  byPosition,
  overlaps,
  slice,
  spansAfter,
  splice,
  type Span,
  type Splice,
} from '../text/span';
import { tracker } from '../text/track';
import {
  footnoteBlock,
  footnotesFor,
  orphanedFootnotes,
  type Citing,
  type Footnotes,
} from './footnotes';
import type { Hunk, ProposedFile } from './proposal';

export interface PlacedHunk {
  hunk: Hunk;
  /** Its place in `current` and in `proposed`. For a conflict, the nearest guide for the eye. */
  current: Span;
  proposed: Span;
  /** Why it cannot be applied. A hunk in conflict is left out of `proposed`. */
  conflict: string | null;
}

/** The two sides of a file's diff. */
export interface FilePreview {
  path: string;
  exists: boolean;
  current: string;
  /** `current` with every pending hunk, and its footnotes, applied. */
  proposed: string;
  hunks: PlacedHunk[];
}

type Placement = Omit<PlacedHunk, 'proposed'>;

const OVERLAP = t`The text here has changed since this edit was made.`;

/** Finds each pending hunk in the file's live text, which is null if there is no such file. */
export function place(file: ProposedFile, live: string | null): Placement[] {
  // What the file would hold if nobody but Bureau had touched it.
  const known = file.hunks.map((hunk) => ({
    ...hunk,
    text: hunk.status === 'accepted' ? hunk.landed!.text : hunk.before,
  }));
  const current = live ?? '';
  const track = tracker(splice(file.base, known), current);
  const spans = spansAfter(known);

  const hasLanded = file.hunks.some(({ status }) => status === 'accepted');
  let whole: string | null = null;
  if (live === null && (file.exists || hasLanded)) whole = t`${file.path} was deleted or moved.`;
  if (live && !file.exists && !hasLanded) whole = t`${file.path} has been created meanwhile.`;

  const placed = file.hunks.flatMap((hunk, index) => {
    if (hunk.status !== 'pending') return [];
    const { start, end, intact } = track(spans[index]!);
    return { hunk, current: { start, end }, conflict: whole ?? (intact ? null : OVERLAP) };
  });
  const stranded = file.earlier
    .filter(({ status }) => status === 'pending')
    .map((hunk) => {
      const { start, end } = track({
        start: Math.min(hunk.start, file.base.length),
        end: Math.min(hunk.end, file.base.length),
      });
      return { hunk, current: { start, end }, conflict: whole ?? OVERLAP };
    });
  return [...placed, ...stranded].sort((a, b) => a.current.start - b.current.start);
}

export interface Landing {
  /** Every change to the live text, in order. Those without a hunk keep the footnotes whole. */
  splices: (Splice & { hunk?: Hunk })[];
  footnotes: Footnotes['added'];
}

/** Works out what applying some of a file's hunks does to its live text. */
export function landing(
  file: ProposedFile,
  live: string,
  chosen: Placement[],
  citing: Citing,
): Landing {
  const footnotes = footnotesFor(file.path, live, citing);
  const splices: Landing['splices'] = chosen.map(({ hunk, current }) => ({
    ...current,
    text: file.isRecord ? hunk.text : footnotes.render(hunk.text),
    hunk,
  }));

  if (chosen.some(({ hunk }) => hunk.before.includes('[^'))) {
    const yetToLand = file.hunks
      .filter(({ status }) => status === 'pending')
      .map(({ text }) => text);
    const orphans = orphanedFootnotes(live, [splice(live, splices), ...yetToLand].join('\n\n'));
    splices.push(...orphans.filter((orphan) => !splices.some((other) => overlaps(orphan, other))));
    splices.sort(byPosition);
  }
  if (footnotes.added.size > 0) {
    const definitions = [...footnotes.added.values()].map(({ definition }) => definition);
    const text = footnoteBlock(splice(live, splices), definitions);
    splices.push({ start: live.length, end: live.length, text });
  }
  return { splices, footnotes: footnotes.added };
}

export function previewOf(file: ProposedFile, live: string | null, citing: Citing): FilePreview {
  const current = live ?? '';
  const placed = place(file, live);
  const { splices } = landing(
    file,
    current,
    placed.filter(({ conflict }) => !conflict),
    citing,
  );
  const results = spansAfter(splices);
  const landed = new Map(splices.map(({ hunk }, index) => [hunk, results[index]!]));

  let shift = 0;
  const hunks = placed.map((placement) => {
    const { start, end } = placement.current;
    const proposed = landed.get(placement.hunk) ?? { start: start + shift, end: end + shift };
    shift = proposed.end - end;
    return { ...placement, proposed };
  });
  return {
    path: file.path,
    exists: live !== null,
    current,
    proposed: splice(current, splices),
    hunks,
  };
}

/** Makes the live text the file's base, so that a team can go on working from it. */
export function rebase(file: ProposedFile, live: string | null): ProposedFile {
  const base = live ?? '';
  const placed = place(file, live);
  const moved = (isClean: boolean): Hunk[] =>
    placed
      .filter(({ conflict }) => isClean === !conflict)
      .map(({ hunk, current }) => ({
        ...hunk,
        ...current,
        before: isClean ? slice(base, current) : hunk.before,
      }));
  const decided = [...file.earlier, ...file.hunks].filter(({ status }) => status !== 'pending');
  const hunks = moved(true);
  return {
    ...file,
    base,
    exists: live !== null,
    selection: file.selection && selectionIn(file, base, hunks),
    hunks,
    earlier: [...decided, ...moved(false)],
  };
}

/** The selection is found through the text around it, since what it held may be rewritten. */
function selectionIn({ base, selection }: ProposedFile, live: string, hunks: Hunk[]): Span {
  const track = tracker(base, live);
  const head =
    selection!.start === 0 ? 0 : track({ start: selection!.start - 1, end: selection!.start }).end;
  const tail =
    selection!.end === base.length
      ? live.length
      : track({ start: selection!.end, end: selection!.end + 1 }).start;
  return {
    start: Math.min(head, hunks[0]?.start ?? head),
    end: Math.max(head, tail, hunks.at(-1)?.end ?? tail),
  };
}
