import type { Budget, Usage } from '../../core/budget';
import type { Finding, ReviewReport } from '../../core/finding';
import type { Hunk } from '../../core/proposal';
import type { Step, Task } from '../../core/step';
import type { Status, Ticket } from '../../core/ticket';

/** Part of a list, and how many items were left out, so that no cut is silent. */
export interface Some<T> {
  items: T[];
  more: number;
}

export type Edge = `${Status}>${Status}`;

export interface StepRow extends Pick<Step, 'id' | 'state' | 'startedAt' | 'endedAt' | 'models'> {
  role: string;
  task: Task['type'];
  label: string;
  tokens: number;
  /** The stage that it belongs to, and the visit to that stage. */
  stage: string;
  visit: number;
  waiting: string | null;
  failure: string | null;
}

export interface FindingRow extends Pick<
  Finding,
  'id' | 'level' | 'dimension' | 'path' | 'message' | 'evidence' | 'fix' | 'verification'
> {
  line: number | null;
  quote: string | null;
  sent: boolean;
}

export interface EvidenceRow {
  id: number;
  source: string;
  quote: string;
  /** False for the user's own request, which has no place to open. */
  inFile: boolean;
}

export interface EditRow extends Pick<Hunk, 'id' | 'before' | 'text' | 'reason' | 'status'> {
  path: string;
}

export interface SteerRow {
  text: string;
  /** Why research made no branch of it. */
  note?: string;
  /** The step that took it, or null while it is queued. */
  takenBy: { id: string; role: string; label: string } | null;
}

export interface ReviewView extends Pick<ReviewReport, 'verdict' | 'checklist' | 'models'> {
  round: number;
  /** Files that were not fully reviewed come first. */
  coverage: Some<ReviewReport['coverage'][number]>;
}

/** The parts of a ticket that the panel shows. Each is sent whole, and only when it changes. */
export interface Fields extends Pick<
  Ticket,
  'id' | 'objective' | 'constraints' | 'status' | 'blocked' | 'outcome'
> {
  team: string | null;
  /** How many files it works on. */
  fileCount: number;
  running: boolean;
  /** The team has handed its work over, for the user to decide on. */
  atRest: boolean;
  /** Cancelled or damaged: it can be read, but takes no action. */
  closed: boolean;
  /** Another window or a terminal runs it, so its draft does not stream here. */
  elsewhere: boolean;
  path: Some<Status>;
  /** How often each transition was taken. */
  taken: Partial<Record<Edge, number>>;
  reworks: number;
  earlierSteps: number;
  review: ReviewView | null;
  findings: Some<FindingRow>;
  dismissed: number;
  refuted: number;
  evidence: Some<EvidenceRow>;
  gaps: Some<string>;
  steers: Some<SteerRow>;
  proposal: { paths: Some<string> } & Record<Hunk['status'], number>;
  /** A new document. Changes to one that exists are `edits`. */
  document: { path: string; text: string; words: number } | null;
  edits: Some<EditRow>;
  usage: Usage;
  /** The budget times the number of grants. */
  allowance: Pick<Budget, 'calls' | 'tokens' | 'cost'>;
}

/** Everything that the webview knows of a ticket. Its size has a bound, whatever the ticket's. */
export interface View {
  fields: Fields;
  steps: StepRow[];
  /** What each open step has written so far. */
  streams: Record<string, string>;
}
