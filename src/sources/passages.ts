import type { Passage } from '../core/ports';
import { isProse } from '../text/blocks';
import { hashOf } from '../text/hash';
import { lineFinder, slice } from '../text/span';
import { codeCuts } from './readers/code';
import type { Cut } from './readers/cut';
import { proseCuts } from './readers/prose';
import { isTable, tableCuts } from './readers/table';

const PAGE = /^Page (\d+)(?: › |$)/;

export interface Form {
  /** The text is Markdown that a reader drew from the source. */
  converted?: boolean;
  /** Its top headings are those of a PDF's pages. */
  paged?: boolean;
}

/** Cuts a source into passages that follow its headings, rows or declarations. */
export function passagesOf(path: string, text: string, form: Form = {}): Passage[] {
  const { converted = false, paged = false } = form;
  const [hash, lineAt] = [hashOf(text), lineFinder(text)];
  return cutsOf(converted ? 'converted.md' : path, text).map((cut) => {
    const page = paged ? PAGE.exec(cut.heading) : null;
    return {
      path,
      hash,
      heading: cut.heading.slice(page?.[0].length),
      line: lineAt(cut.start),
      text: slice(text, cut),
      page: page && Number(page[1]),
      converted,
      trust: 1,
      score: 0,
    };
  });
}

function cutsOf(path: string, text: string): Cut[] {
  if (isTable(path)) return tableCuts(text);
  return isProse(path) ? proseCuts(text, path) : codeCuts(text, path);
}
