import type { Span } from '../text/span';
import type { Hunk } from './proposal';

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
