import { isOutside, type Found } from '../core/evidence';
import { hashOf } from '../text/hash';
import type { Office } from './office';

/**
 * The evidence of earlier tickets whose source files are unchanged. The archive holds this
 * workspace's tickets alone. A web page may have changed unseen, so it is not recalled.
 */
export async function recall(ids: string[], { archive, workspace }: Office): Promise<Found[]> {
  const hashes = new Map<string, string | undefined>();
  const recalled = new Map<string, Found>();
  for (const item of ids.flatMap((id) => archive.shown(id).evidence)) {
    const { path, converted, hash, question, quote } = item;
    if (path === null || isOutside(path) || question === '') continue;
    if (!hashes.has(path)) {
      const text = await (converted ? workspace.extract(path) : workspace.readForModel(path)).catch(
        () => null,
      );
      hashes.set(path, text === null ? undefined : hashOf(text));
    }
    if (hashes.get(path) === hash) {
      recalled.set(`${path}\n${quote}`, { ...item, section: undefined });
    }
  }
  return [...recalled.values()];
}
