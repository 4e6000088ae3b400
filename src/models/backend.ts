import type { JsonSchema } from './schema';

export interface Message {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

/** One request, as every back end receives it. */
export interface Call {
  messages: Message[];
  schema: JsonSchema;
  /** The most that may be generated, hidden reasoning included. */
  maxTokens: number;
  signal: AbortSignal;
  onText: (piece: string) => void;
  onThought: (piece: string) => void;
  onHeaders: (headers: Headers) => void;
}

export interface Tokens {
  /** Includes the cached ones. */
  input: number;
  output: number;
  cached?: number;
  cacheWritten?: number;
  reasoning?: number;
}

export interface Ending {
  reason: 'stop' | 'length';
  /** Absent when the back end does not count. */
  tokens?: Tokens;
}

/** What is known of a model before its first call. */
export interface Profile {
  window: number;
  /** Room to leave for reasoning that the reply does not show. */
  reasoningTokens: number;
  /** US dollars, or nothing when the price is unknown. */
  price?: (tokens: Tokens) => number;
}

/** One model in one place. It makes single attempts: retries, queues and budgets lie above it. */
export interface Backend {
  name: string;
  /** Names the place in messages. Back ends with the same endpoint share a queue. */
  endpoint: string;
  /** Whether it runs on the user's own hardware, where a prompt can take minutes to read. */
  local: boolean;
  concurrency: number;
  profile(): Promise<Profile>;
  /** Does slow work that no deadline should count, such as a download. */
  prepare?(signal: AbortSignal, onWait: (reason: string) => void): Promise<void>;
  /** Frees what the model holds, such as memory. The next call takes it again. */
  unload?(): void;
  /** Streams a reply into the call's listeners, or rejects with a `Fault`. */
  send(call: Call): Promise<Ending>;
}
