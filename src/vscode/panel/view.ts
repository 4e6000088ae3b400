import type { Ruling } from '../../core/arbitration';
import type { Budget, Usage } from '../../core/budget';
import type { Exhibit } from '../../core/exhibit';
import type { Coverage, Finding, ReviewReport } from '../../core/finding';
import type { Hunk } from '../../core/proposal';
import type { ResultOf, SearchCall, Step, Task, TaskOf } from '../../core/step';
import type { Team } from '../../core/team';
import type { Status, Ticket } from '../../core/ticket';

/** Part of a list, and how many items were left out, so that no cut is silent. */
export interface Some<T> {
  items: T[];
  more: number;
}

export type Edge = `${Status}>${Status}`;

export interface StepRow extends Pick<
  Step,
  'id' | 'state' | 'startedAt' | 'endedAt' | 'models' | 'usage'
> {
  role: string;
  task: Task['type'];
  label: string;
  /** The stage that it belongs to, and the visit to that stage. */
  stage: string;
  visit: number;
  waiting: string | null;
  failure: string | null;
  /** From when to when a model was answering it. */
  busy: [number, number][];
  /** How many prompts it has stored. */
  exchanges: number;
  cacheHits: number;
  retries: number;
}

export interface BranchRow extends Pick<Step, 'id' | 'state' | 'usage'> {
  /** The branch that it grew from. */
  parent: string | null;
  question: string;
  origin: TaskOf<'search'>['origin'];
  canDrop: boolean;
  searches: Some<Pick<SearchCall, 'service' | 'query' | 'fresh'> & { results: number }>;
  setAside: Some<SearchCall['setAside'][number]>;
  /** It has no id until it is in the brief. */
  evidence: Some<Omit<EvidenceRow, 'id'> & { id: number | null }>;
  contribution: string;
  confidence: NonNullable<ResultOf<'search'>['confidence']> | null;
  failure: string | null;
}

export interface ResearchView {
  /** Each comes after its parent. */
  branches: Some<BranchRow>;
  /** At a checkpoint: the branches that wait for the user's go-ahead. */
  planned: { question: string; section: string }[];
  isUnderWay: boolean;
  /** The ticket has stopped, with evidence to map. */
  isGathered: boolean;
  /** A team with no research tree sets no cap of its own. */
  spawned: { used: number; cap: number | null };
  searches: { used: number; cap: number };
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
  takenBy: { id: string; role: string; label: string; stage: string; isBranch: boolean } | null;
}

/** The files that share a state and a reason. */
export interface CoverageGroup extends Omit<Coverage, 'path'> {
  paths: Some<string>;
}

export interface ReviewView extends Pick<ReviewReport, 'verdict' | 'checklist' | 'models'> {
  round: number;
  coverage: { counts: Record<Coverage['state'], number>; groups: Some<CoverageGroup> };
}

/** The parts of a ticket that the panel shows. Each is sent whole, and only when it changes. */
export interface Fields extends Pick<
  Ticket,
  'id' | 'objective' | 'constraints' | 'status' | 'blocked' | 'outcome'
> {
  team: string | null;
  target: Team['target'] | null;
  /** How many files it works on. */
  fileCount: number;
  running: boolean;
  /** The team has handed its work over, for the user to decide on. */
  atRest: boolean;
  /** Cancelled or damaged: it can be read, but takes no action. */
  closed: boolean;
  /** Another window or a terminal runs it, so its draft does not stream here. */
  elsewhere: boolean;
  /** It is finished, and something went wrong on the way that a reflection could learn from. */
  teaches: boolean;
  path: Some<Status>;
  /** How often each transition was taken. */
  taken: Partial<Record<Edge, number>>;
  reworks: number;
  earlierSteps: number;
  review: ReviewView | null;
  findings: Some<FindingRow>;
  dismissed: number;
  /** How the claims fared, where checking them is all that the team has done. */
  verdicts: { supported: number; contradicted: number; doubted: number } | null;
  refuted: Some<FindingRow>;
  research: ResearchView | null;
  /** The disagreement to decide now, and how many wait behind it. */
  dispute: { about: string; sides: { role: string; value: string }[]; waiting: number } | null;
  rulings: Some<Ruling>;
  exhibits: (Exhibit & { isInserted: boolean })[];
  evidence: Some<EvidenceRow>;
  gaps: Some<string>;
  steers: Some<SteerRow>;
  proposal: { paths: Some<string> } & Record<Hunk['status'], number>;
  /** A new document. Changes to one that exists are `edits`. */
  document: { path: string; text: string; words: number } | null;
  edits: Some<EditRow>;
  /** Changes to Bureau's own files, such as the shared facts. */
  records: Some<EditRow>;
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
