import type { Excerpt } from '../core/ports';
import { fileAt } from '../core/proposal';
import { sidesOf } from '../core/stages/inspections';
import type { Ticket } from '../core/ticket';
import { maskSecrets } from '../text/code/secrets';
import { diffView, type ViewLine } from '../text/code/view';
import { estimateTokens } from '../text/size';
import { fence, lines } from './prompt';

// How code is shown to reviewers and verifiers.

/** A listing is cut into pieces of about this size, so that a small window can take them in turn. */
const PIECE_TOKENS = 900;

export interface ChangedCode {
  path: string;
  /** What befell the file besides its edits, such as "deleted". */
  note: string;
  before: string;
  after: string;
}

export interface Piece {
  file: ChangedCode;
  lines: ViewLine[];
}

export function changedCode(ticket: Ticket, path: string): ChangedCode {
  const change = ticket.files.find((file) => file.path === path)?.change;
  const note = change?.deleted ? 'deleted' : change?.renamedFrom ? `was ${change.renamedFrom}` : '';
  return { path, note, ...sidesOf(ticket, fileAt(ticket.proposal, path)) };
}

/** Secrets are masked in the whole file first, since a piece may hold only part of one. */
export function piecesOf(file: ChangedCode): Piece[] {
  return diffView(maskSecrets(file.before), maskSecrets(file.after)).flatMap((excerpt) => {
    const pieces: Piece[] = [];
    let room = 0;
    for (const line of excerpt) {
      if (room <= 0) {
        pieces.push({ file, lines: [] });
        room = PIECE_TOKENS;
      }
      pieces.at(-1)!.lines.push(line);
      room -= estimateTokens(line.text) + 2;
    }
    return pieces;
  });
}

/** Numbers the files from `first`, and the lines as in the new text. */
export function listing(pieces: Piece[], first = 1): { files: ChangedCode[]; text: string } {
  const files = [...new Set(pieces.map(({ file }) => file))];
  const texts = files.map((file, index) => {
    let last = 0;
    const shown = pieces.filter((piece) => piece.file === file).flatMap((piece) => piece.lines);
    const rows = shown.map(({ line, mark, text }) => {
      const gap = line !== null && line > last + 1 ? '…\n' : '';
      last = line ?? last;
      return `${gap}${line ?? ''}${mark}${text}`;
    });
    return fence(
      'file',
      rows.join('\n'),
      `${index + first}: ${file.path}${file.note && ` (${file.note})`}`,
    );
  });
  return { files, text: lines(...texts) };
}

/** As many excerpts as fit, leaving out those that the listing shows already. */
export function related(excerpts: Excerpt[], pieces: Piece[], tokens: number): string {
  const isShown = ({ path, line, text }: Excerpt): boolean => {
    const shown = new Set(
      pieces.flatMap((piece) =>
        piece.file.path === path ? piece.lines.map((row) => row.line) : [],
      ),
    );
    return (
      text.split('\n').filter((_, index) => shown.has(line + index)).length * 2 >
      text.split('\n').length
    );
  };
  const texts = new Set(
    excerpts
      .filter((excerpt) => !isShown(excerpt))
      .map(({ path, line, text }) => fence('related', maskSecrets(text), `${path}:${line}`)),
  );
  return lines(
    ...[...texts].filter((text) => {
      const fits = estimateTokens(text) <= tokens;
      if (fits) tokens -= estimateTokens(text);
      return fits;
    }),
  );
}
