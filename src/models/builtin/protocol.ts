import type { Call, Ending } from '../backend';

/** What the engine process is asked, one at a time. Its arguments name the file and the window. */
export type Order = Pick<Call, 'messages' | 'schema' | 'maxTokens'>;

export type Report =
  | { type: 'text'; piece: string }
  | { type: 'done'; ending: Ending }
  | { type: 'overflow'; window: number }
  | { type: 'unloadable'; message: string }
  | { type: 'failed'; message: string };
