import type * as z from 'zod';
import type { Action } from '../core/action';
import type { Budget } from '../core/budget';
import type { Event } from '../core/event';
import type { FilePreview } from '../core/landing';
import type { Buffers, Models, Navigate, SearchResult } from '../core/ports';
import type { Tree } from '../core/team';
import type { Ticket } from '../core/ticket';
import type { Target } from '../sources/git/change';
import type { OutsideSettings } from '../sources/outside/settings';
import type { Line } from '../store/overview';
import type { Exchange } from '../store/transcripts';
import type { Span } from '../text/span';
import type { Catalog } from './catalog';
import type { CheckedClaim } from './evidence/check';

export type OutsideChoice = z.input<typeof OutsideSettings>;

/** What a front end gives the runtime. */
export interface Host {
  /** The workspace folder. */
  root: string;
  /** Bureau's `media` folder, which holds the built-in teams and roles. */
  media: string;
  models: Models;
  /** With none, files are read from disk and accepted hunks are written straight to it. */
  buffers?: Buffers;
  /** With none, a review finds definitions and callers by searching. */
  navigate?: Navigate;
  /** The outside services that the user has turned on. It is asked each time a ticket searches. */
  outside?: () => OutsideChoice;
  /** False where the user opened a file, and not its folder: its neighbours then stay unread. */
  maySearch?: () => boolean;
  /** Replaces the user's data folder. */
  stateDir?: string;
}

export interface Request {
  objective: string;
  /** With none, the router picks. */
  team?: string;
  /** Files to work on; for a team that writes a new document, its sources, folders included. */
  files?: { path: string; selection?: Span }[];
  /** Where a new document goes. By default it is named after the objective. */
  out?: string;
  /** The change to review. The objective then says what it is for, and may be empty. */
  change?: Target;
  /** Has every reviewer read every file, whatever the routing rules say. */
  thorough?: boolean;
  /** Overrides the settings of a team's research tree. */
  tree?: Partial<Tree>;
  /** Earlier tickets of this workspace, whose evidence is reused where its source is unchanged. */
  buildOn?: string[];
  /** How accepted text cites its evidence. By default, in footnotes. */
  citations?: Ticket['citations'];
  constraints?: string[];
  budget?: Partial<Budget>;
}

export type Update =
  /** The ticket changed, in this process or another. `events` is empty when its owner died. */
  | { type: 'ticket'; ticket: Ticket; events: Event[] }
  | { type: 'removed'; id: string }
  /** The text that a writer has produced so far. It is not journalled. */
  | { type: 'draft'; id: string; step: string; text: string }
  /** Why a step is waiting; empty once it no longer is. It is not journalled. */
  | { type: 'waiting'; id: string; step: string; reason: string };

/** The one API of every front end. Failures are `BureauError`s. */
export interface Runtime {
  /** Opens a ticket, and resolves as soon as its work has begun. */
  start(request: Request): Promise<Ticket>;
  /** The teams and roles as their files are now, unsaved text included, with any mistakes in them. */
  catalog(): Promise<Catalog>;
  /** Opens a ticket that proposes lessons from what went wrong on this one. */
  reflect(id: string): Promise<Ticket>;
  /** Newest first: every ticket that is running or waits for the user, and the `recent` latest, or all. */
  list(recent?: number): Ticket[];
  /** A line for each ticket, newest first. It is quick however many there are. */
  overview(): Line[];
  get(id: string): Ticket;
  /** Resolves once the action is journalled, by whichever process owns the ticket. */
  act(id: string, action: Action): Promise<Ticket>;
  /** Resolves when the ticket is confirmed or blocked. */
  settled(id: string): Promise<Ticket>;
  /** Whether this process is the one running the ticket. */
  owns(id: string): boolean;
  subscribe(listener: (update: Update) => void): () => void;

  /** The pending hunks, rebased on each file's current text. */
  preview(id: string): Promise<FilePreview[]>;
  /** Applies hunks, by default all that are pending. If one is in conflict, none is applied. */
  accept(id: string, hunks?: number[]): Promise<Ticket>;
  reject(id: string, hunks?: number[]): Promise<Ticket>;
  /** Takes back the rejection of a hunk, given the preview that it was rejected in. */
  restore(id: string, hunk: number, preview: FilePreview): Promise<Ticket>;
  /** Takes the user's own edit of a preview's `proposed` text into the proposal. */
  amend(id: string, preview: FilePreview, edited: string): Promise<Ticket>;
  /** Reports a file's text after an undo or a redo, so that hunks are pending or accepted again. */
  noticeUndo(path: string, text: string): Promise<void>;
  /** Reports that a file or folder moved, so that hunks and findings follow it. */
  noticeRename(from: string, to: string): Promise<void>;

  /** Ranks the workspace's passages. It calls no model and sends nothing. */
  search(query: string, limit: number): Promise<SearchResult>;
  /** The text that was extracted from a PDF, a Word file or a page, by the hash in its evidence. */
  storedText(hash: string): string | undefined;

  /** Holds the recorded claims under these paths, or all of them, against their sources. */
  check(paths: string[], options?: { web?: boolean }): Promise<CheckedClaim[]>;
  /** Opens a ticket whose proposal mends the links to quotes that have moved. It needs no model. */
  mend(paths: string[]): Promise<Ticket>;
  /** Opens a ticket for the stale claims alone. */
  refresh(paths: string[], options?: { web?: boolean; budget?: Partial<Budget> }): Promise<Ticket>;

  /** The exact prompts and replies of a step that has ended. */
  transcript(id: string, step: string): Exchange[];
  /** The whole ticket as JSON, with secrets and home paths removed. */
  trajectory(id: string): string;

  /** Deletes a ticket that is not running. */
  remove(id: string): Promise<void>;
  /** Deletes old tickets with nothing left to decide, and old cached replies. Counts the tickets. */
  prune(days: number): Promise<number>;
  /** Stops work. Running tickets show as interrupted, and can be resumed. */
  dispose(): void;
}
