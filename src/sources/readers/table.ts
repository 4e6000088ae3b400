import Papa from 'papaparse';
import { estimateTokens } from '../../text/size';
import { slice, type Span } from '../../text/span';
import { headingOf, MAX_PASSAGE_TOKENS, PASSAGE_TOKENS, type Cut } from './cut';
import { proseCuts } from './prose';

const DELIMITERS = ['\t', ';', ',', '|'];
const SAMPLE_ROWS = 50;

interface Row extends Span {
  width: number;
  filled: number;
}

export function isTable(path: string): boolean {
  return /\.(csv|tsv)$/i.test(path);
}

/** Passages are runs of whole rows, headed by the header row as the file spells it. */
export function tableCuts(text: string): Cut[] {
  const rows = rowsOf(text, delimiterOf(text));
  const at = headerIndexOf(rows.slice(0, SAMPLE_ROWS));
  const [header, body] = [rows[at], rows.slice(at + 1)];
  if (!header || body.length === 0) return proseCuts(text, 'table.txt');

  const heading = headingOf([slice(text, header)]);
  const cuts = proseCuts(text.slice(0, header.start), 'title.txt');
  let size = Infinity;
  for (const { start, end } of body) {
    const row = text.slice(start, end);
    const tokens = estimateTokens(row);
    if (tokens > MAX_PASSAGE_TOKENS) {
      for (const part of proseCuts(row, 'row.txt')) {
        cuts.push({ start: start + part.start, end: start + part.end, heading });
      }
      size = Infinity;
    } else if (size + tokens > PASSAGE_TOKENS) {
      // The first passage holds the header too, in case the table has none and it is a row of data.
      cuts.push({ start: start === body[0]!.start ? header.start : start, end, heading });
      size = tokens;
    } else {
      cuts.at(-1)!.end = end;
      size += tokens;
    }
  }
  return cuts;
}

/** The rows that hold anything. A quoted cell may run over several lines. */
function rowsOf(text: string, delimiter: string, preview = 0): Row[] {
  const rows: Row[] = [];
  let start = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    preview,
    newline: '\n',
    // The fast mode gives no positions to rely on.
    fastMode: false,
    step({ data, meta: { cursor } }) {
      const filled = data.filter((cell) => cell.trim()).length;
      const end = text[cursor - 1] === '\n' ? cursor - 1 : cursor;
      // A header often leaves its first cell empty.
      const corner = filled > 1 && !data[0]!.trim() ? 1 : 0;
      if (filled > 0) rows.push({ start, end, filled: filled + corner, width: data.length });
      start = cursor;
    },
  });
  return rows;
}

/**
 * The delimiter that gives most rows one width. The parser's own guess is misled by a title above
 * the header, and by decimal commas.
 */
function delimiterOf(text: string): string {
  const agreement = DELIMITERS.map((delimiter) => {
    const widths = rowsOf(text, delimiter, SAMPLE_ROWS).map(({ width }) => width);
    const usual = medianOf(widths);
    return usual > 1 ? widths.filter((width) => width === usual).length : 0;
  });
  return DELIMITERS[agreement.indexOf(Math.max(...agreement))]!;
}

/** Titles and notes above a table fill fewer cells than its rows. */
function headerIndexOf(rows: Row[]): number {
  const usual = medianOf(rows.map(({ filled }) => filled));
  return rows.findIndex(({ filled }) => filled > (usual * 2) / 3);
}

function medianOf(numbers: number[]): number {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? 0;
}
