import type * as z from 'zod';
import type { Splice } from '../text/span';
import type { Usage } from './budget';
import type { Passage } from './evidence';

export type { Passage };

/** Keeps a ticket within its budget. Every request sent goes through it, retries included. */
export interface Meter {
  /**
   * Sets aside the most that one request can cost, or rejects with a `budget` error. The returned
   * function must be called once, with what the request really cost.
   */
  reserve(most: Usage): Promise<(model: string, spent: Usage) => void>;
}

export interface ModelRequest<T> {
  role: string;
  /** The model that the role's file names, if any. */
  preferred?: string;
  /** The stable part of the prompt. It describes the reply's shape and holds the word "JSON". */
  system: string;
  user: string;
  schema: z.ZodType<T>;
  /** The room that a full reply needs, hidden reasoning aside. */
  replyTokens: number;
  signal: AbortSignal;
  meter: Meter;
  /** Receives the reply so far. It starts again from nothing on a retry. */
  onText?: (text: string) => void;
  /** Receives a short line on why nothing is arriving, such as a rate limit. */
  onWait?: (reason: string) => void;
}

export interface Models {
  /** The first-choice model of a role. Rejects with a `setup` error when there is none. */
  describe(role: string, preferred?: string): Promise<{ name: string; window: number }>;
  /** Resolves to a validated reply, after any retries and fallbacks, or rejects with the cause. */
  ask<T>(request: ModelRequest<T>): Promise<{ reply: T; model: string }>;
}

/** An editor's open documents. Paths are relative to the root, or start with `untitled:`. */
export interface Buffers {
  /** The text of a document that has unsaved changes or no file. Others are read from disk. */
  read(path: string): string | undefined;
  /** The paths of the files that have unsaved changes. */
  unsaved?(): string[];
  /**
   * Applies the splices as one undo step, creating the file if need be. Rejects with a `conflict`
   * error, changing nothing, unless the document's normalized text is `expected`.
   */
  apply(path: string, expected: string, splices: Splice[]): Promise<void>;
}

export interface SearchResult {
  /** Best first. */
  passages: Passage[];
  /** What the search could not look at, each with the reason. */
  skipped: string[];
}

/** A file, or a definition or use of a symbol, from the version of the code under review. */
export interface Excerpt {
  name: string;
  kind: 'file' | 'definition' | 'use';
  path: string;
  line: number;
  text: string;
}

/** A file or symbol to look up. `at` is a place that mentions the symbol. */
export interface Wanted {
  name: string;
  at?: { path: string; line: number };
}

export type LookUp = (wanted: Wanted[]) => Promise<Excerpt[]>;

/** An editor's language features: where the symbol at a place is defined and used. */
export type Navigate = (wanted: Required<Wanted>) => Promise<Omit<Excerpt, 'name' | 'text'>[]>;

/** Runs a script that can reach nothing, and resolves to the number that it ends on. */
export type Calculate = (script: string) => Promise<number>;

export interface SearchOptions {
  /** Addresses from a document, to read too. */
  links?: string[];
  most?: number;
  only?: (passage: Passage) => boolean;
}

export type Search = (query: string, options?: SearchOptions) => Promise<SearchResult>;
