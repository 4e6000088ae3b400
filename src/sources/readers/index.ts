import { inThread } from '../index/thread';
import type { Source } from './source';

export { isConverted } from './read';

/**
 * Reads a file of any known format, off the calling thread. Rejects with a `usage` error that gives
 * the cause. Whether the file may be sent to a model is for the caller to check.
 */
export function readSource(path: string, bytes: Buffer, signal?: AbortSignal): Promise<Source> {
  return inThread('read', { path, bytes }, { signal });
}
