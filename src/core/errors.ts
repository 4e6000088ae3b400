export type Cause =
  /** The request makes no sense, or names something that is not there. */
  | 'usage'
  /** A model or a search service is not set up, or its key, address or name is wrong. */
  | 'setup'
  /** The ticket's budget cannot cover the next call. */
  | 'budget'
  /** The ticket has made all the searches that it may. */
  | 'searches'
  /** The prompt or its reply does not fit the model. A smaller one may. */
  | 'overflow'
  /** Retries and fallbacks are used up. */
  | 'model'
  /** The file no longer holds the text that a hunk was made for. */
  | 'conflict'
  /** Bureau's own data cannot be read or written. */
  | 'storage';

/** What mends an error. The editor offers it as a button. */
export type Remedy =
  | {
      type:
        | 'choose-model'
        | 'set-search-key'
        | 'manage-trust'
        | 'open-folder'
        | 'pick-file'
        | 'show-explorer'
        | 'init-repository'
        | 'review-changes'
        | 'update'
        | 'new-ticket'
        | 'show-tickets';
    }
  /** The path is relative to the root. Lines count from 1. */
  | { type: 'open-file'; path: string; line?: number }
  /** The name of a setting, or of a group of them, such as `bureau.search`. */
  | { type: 'open-settings'; setting: string }
  | { type: 'show-ticket'; id: string }
  /** With no ticket named, the user picks one. */
  | { type: 'open-proposal'; id?: string }
  | { type: 'redo-hunk'; id: string; path: string; hunk: number };

/** An error whose message is fit to show: what happened, to what, and what to do. */
export class BureauError extends Error {
  constructor(
    readonly kind: Cause,
    message: string,
    readonly remedy?: Remedy,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
