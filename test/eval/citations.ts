// Measures of a text that cites with Markdown links. They rest on nothing that Bureau says of itself.

const LINK = /\[(?:\\.|[^\]])*\]\(([^)#\s]*)[^)]*\)/g;
const FIGURE = /\d+(?:[.,]\d+)*/g;

/** Citations do not count as words. */
export function wordsIn(text: string) {
  const words = text.replace(LINK, '').split(/\s+/);
  return words.filter((word) => /[\p{L}\p{N}]/u.test(word)).length;
}

/** Of the sentences and table rows with a figure, those that link to a source with one of them. */
export function citationsIn(text: string, sources: Record<string, string>) {
  const sentences = text
    .replace(/^#.*|^\s*\d+\. /gm, '')
    .replace(LINK, (_, path) => `⟦${path}⟧`)
    // A citation after a full stop belongs to the sentence before it.
    .replace(/([.!?])((?:[ (,;]*⟦[^⟧]*⟧\)?)+)/g, '$2$1')
    .split(/\n(?=\s*[\n|*-])/)
    .flatMap((block) => (block.trim().startsWith('|') ? [block] : block.split(/(?<=[.!?])\s+/)));
  const claims = sentences
    .map((sentence) => ({
      figures: [...(sentence.replace(/⟦.*?⟧/g, '').match(FIGURE) ?? [])],
      paths: [...sentence.matchAll(/⟦(.*?)⟧/g)].map(([, path]) => path),
    }))
    .filter(({ figures }) => figures.length > 0);
  const cited = claims.filter(({ figures, paths }) =>
    paths.some((path) => sources[path]?.match(FIGURE)?.some((figure) => figures.includes(figure))),
  );
  return { claims: claims.length, cited: cited.length };
}
