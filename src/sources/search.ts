import { messageOf } from '../core/errors';
import type { Passage, Search } from '../core/ports';
import { passagesOf } from './passages';
import { listFiles } from './walk';
import type { Workspace } from './workspace';

const STOP_WORDS = new Set(
  'a an and are as at be by can do does for from how in is it of on or that the to what when which with'.split(
    ' ',
  ),
);

function termsOf(text: string): string[] {
  const spaced = text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/\p{sc=Han}(?=(\p{sc=Han})?)/gu, ' $&$1 ');
  const words = spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words
    .filter((word) => !STOP_WORDS.has(word))
    .map((word) => word.replace(/(?<=...)(ments?|ing|ed|es|s|e)$/, ''));
}

/** Ranks the passages of the named files and folders, or of the whole workspace, by BM25. */
export function workspaceSearch(workspace: Workspace, named: string[]): Search {
  let corpus: ReturnType<typeof load> | undefined;

  async function load(): Promise<{
    entries: { passage: Passage; terms: string[] }[];
    skipped: string[];
  }> {
    const { files, ignored } = await listFiles(workspace, named);
    const skipped =
      ignored.length > 0
        ? [`Not searched, as .gitignore lists them: ${ignored.slice(0, 10).join(', ')}`]
        : [];
    const entries = [];
    for (const path of files) {
      const text = await workspace
        .readForModel(path)
        .catch((error) => void skipped.push(messageOf(error)));
      for (const passage of passagesOf(path, text ?? '')) {
        entries.push({
          passage,
          terms: termsOf(`${path} ${passage.heading} ${passage.heading} ${passage.text}`),
        });
      }
    }
    return { entries, skipped };
  }

  return async (query) => {
    const { entries, skipped } = await (corpus ??= load());
    const mean = entries.reduce((sum, { terms }) => sum + terms.length, 0) / entries.length;
    const scores = entries.map(() => 0);
    for (const term of new Set(termsOf(query))) {
      const counts = entries.map(({ terms }) => terms.filter((other) => other === term).length);
      const holders = counts.filter(Boolean).length;
      const weight = Math.log(1 + (entries.length - holders + 0.5) / (holders + 0.5));
      counts.forEach((count, index) => {
        scores[index]! +=
          (weight * count) / (count + 1.2 * (0.25 + (0.75 * entries[index]!.terms.length) / mean));
      });
    }
    const ranked = entries.map(({ passage }, index) => ({ passage, score: scores[index]! }));
    const passages = ranked
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, 40)
      .map(({ passage }) => passage);
    return { passages, skipped: skipped.slice(0, 10) };
  };
}
