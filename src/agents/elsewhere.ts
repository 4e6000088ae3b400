import type { LookUp } from '../core/ports';
import { changedSymbols } from '../text/code/symbols';
import { estimateTokens } from '../text/size';
import { listing, piecesOf, related, type ChangedCode, type Piece } from './listing';
import { fence, lines, paragraphs } from './prompt';

// What a verifier needs from other files, when a finding rests on them.

const WORDS = /[\w$./-]*[\w$]/g;
/** Not any ending will do, since `self.store` is no file. */
const FILE =
  /\w\.([cm]?[jt]sx?|py|go|rs|java|kt|[ch](pp)?|cc|cs|rb|php|sh|sql|ya?ml|toml|ini|json|md|rst|txt)$/;
const MAX_NAMES = 6;

interface Claims {
  /** What the findings say. */
  text: string;
  file: ChangedCode;
  /** The change's other files that the verifier may read. */
  others: ChangedCode[];
  /** What the prompt shows already. */
  shown: Piece[];
}

/** The files that findings name, and the uses of what they say is removed. Mostly there are none. */
export async function elsewhere(
  { text, file, others, shown }: Claims,
  lookUp: LookUp,
  tokens: number,
): Promise<string> {
  const words = [...new Set(text.match(WORDS))];
  const names = (word: string, { path }: ChangedCode): boolean =>
    `/${path}`.endsWith(`/${word}`) && /[./]/.test(word);
  const changed = others.filter((other) => words.some((word) => names(word, other)));
  const unchanged = words
    .filter((word) => FILE.test(word) && ![file, ...others].some((each) => names(word, each)))
    .slice(0, MAX_NAMES);
  const removed = changedSymbols(file.before, file.after)
    .defined.map(({ name }) => name)
    .filter((name) => words.includes(name) && !file.after.includes(name))
    .slice(0, MAX_NAMES);

  // The changed files share half of the room, so that a long one cannot crowd the rest out.
  const pieces = changed.flatMap((other) => firstPieces(other, tokens / 2 / changed.length));
  const changes = listing(pieces, 2).text;
  const wanted = [...removed, ...unchanged].map((name) => ({ name }));
  const excerpts = (wanted.length > 0 ? await lookUp(wanted) : []).filter(
    ({ name, kind }) => kind === 'file' || removed.includes(name),
  );
  const paths = others.map(({ path, note }) => (note ? `${path} (${note})` : path));
  const list = changed.length > 0 ? fence('other-changed-files', lines(...paths)) : '';
  return paragraphs(
    changes,
    related(excerpts, [...shown, ...pieces], tokens - estimateTokens(changes)),
    estimateTokens(list) <= tokens / 8 && list,
  );
}

function firstPieces(file: ChangedCode, tokens: number): Piece[] {
  return piecesOf(file).flatMap((piece) => {
    const fitting = piece.lines.filter(({ text }) => (tokens -= estimateTokens(text) + 2) >= 0);
    return fitting.length > 0 ? { file, lines: fitting } : [];
  });
}
