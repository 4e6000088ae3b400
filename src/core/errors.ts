export type Cause =
  /** The request makes no sense, or names something that is not there. */
  | 'usage'
  /** No model is chosen, or the key, address or model name is wrong. */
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

/** An error whose message is fit to show: what happened, to what, and what to do. */
export class BureauError extends Error {
  constructor(
    readonly kind: Cause,
    message: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
