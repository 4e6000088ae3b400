// The marks around a block that say what it is and where it sits. Models often leave them out.

const MARGIN = /^[ \t>]*/;
const BULLET = /^([-*+]|\d+[.)])[ \t]+(\[[ xX]\] )?/;
const FENCED = /^([ \t]*(`{3,}|~{3,}|---|\+\+\+).*\n)[\s\S]*?(\n[ \t]*\2[ \t]*)$/;
const OWN_MARK = /^[ \t>]*([-*+] |\d+[.)] |#+ |\||```|~~~)/;

/** Gives a block's new text the frame of the old, unless it brings one of its own. */
export function reframed(before: string, text: string): string {
  const [, opening, fence, closing] = FENCED.exec(before) ?? [];
  if (opening) {
    const marks = text.split('\n').filter((line) => line.trimStart().startsWith(fence!)).length;
    if (marks === 0) return opening + text + closing;
    return marks === 1 && text.trimStart().startsWith(fence!) ? text + closing : text;
  }

  const body = /^```(?:markdown|md)\n([\s\S]*)\n```$/.exec(text)?.[1] ?? text;
  const margin = MARGIN.exec(before)![0];
  const mark =
    BULLET.exec(before.slice(margin.length))?.[0] ??
    /^#+ /.exec(before.slice(margin.length))?.[0] ??
    '';
  const [first = '', ...rest] = (
    OWN_MARK.test(body) ? body : body.replace(MARGIN, (own) => own + mark)
  ).split('\n');
  const anchor = /^#.*( \{#[^}]*\})$/.exec(before)?.[1] ?? '';
  const lines = [first.includes('{#') ? first : first + anchor, ...rest];
  const isUnquoted = margin.includes('>') && !first.trimStart().startsWith('>');
  return lines.map((line) => (isUnquoted ? (margin + line).trimEnd() : line)).join('\n');
}

/** Puts a new block in the list, quote or function that its neighbours are in. */
export function inContainer(
  text: string,
  neighbour: string,
  below: string,
): { gap: string; fitted: string } {
  const [margin, marginBelow] = [neighbour, below].map((block) => MARGIN.exec(block)![0]) as [
    string,
    string,
  ];
  const isItem = (block: string): boolean => BULLET.test(block.replace(MARGIN, ''));
  const isRow = (block: string): boolean => block.replace(MARGIN, '').startsWith('|');
  const isSibling = (isItem(text) && isItem(neighbour)) || (isRow(text) && isRow(neighbour));
  // Any other block is inside a container only if the container goes on below it.
  const continues =
    !/^#/.test(text) &&
    !isItem(below) &&
    (margin !== '' || isItem(neighbour) || /[:{(]$/.test(neighbour));
  const prefix = isSibling ? margin : continues ? marginBelow : '';
  const fitted = MARGIN.exec(text)![0]
    ? text
    : text
        .split('\n')
        .map((line) => (prefix + line).trimEnd())
        .join('\n');
  return { gap: isSibling ? '\n' : `\n${prefix.trimEnd()}\n`, fitted };
}
