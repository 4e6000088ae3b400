import { indentOf } from './outline';

const USUAL_STEP = 4;
const OPENS = /[:{([,=+\\]$|=>$/;
const CONTINUES = /^\s*([.?:+]|&&|\|\|)/;

/** Moves a replacement to the depth of the lines that it replaces, in their tabs or spaces. */
export function reindent(fix: string, replaced: string): string {
  const [lines, model] = [codeIn(fix), codeIn(replaced)];
  if (lines.length === 0 || model.length === 0) return fix;

  // Code that is flush left shows no preference, so the fix keeps its own.
  const usesTabs = (model.some(indentOf) ? model : lines).some((line) => line.startsWith('\t'));
  const tabWidth = stepOf(usesTabs ? lines : model);
  const depthOf = (line: string): number =>
    indentOf(line).replaceAll('\t', ' '.repeat(tabWidth)).length;

  const base = depthOf(model[0]!);
  const shift = lostOnlyFirstIndent(lines, base, depthOf) ? 0 : base - depthOf(lines[0]!);
  const isSameStyle = lines.every((line) => !line.startsWith(usesTabs ? ' ' : '\t'));
  const rows = fix.split('\n');
  const first = rows.indexOf(lines[0]!);

  const moved = rows.map((line, at) => {
    if (line.trim() === '') return line;
    if (at === first) return indentOf(model[0]!) + line.trimStart();
    if (shift === 0 && isSameStyle) return line;
    const depth = Math.max(0, depthOf(line) + shift);
    const tabs = usesTabs ? Math.floor(depth / tabWidth) : 0;
    return '\t'.repeat(tabs) + ' '.repeat(depth - tabs * tabWidth) + line.trimStart();
  });
  return moved.join('\n');
}

function codeIn(text: string): string[] {
  return text.split('\n').filter((line) => line.trim() !== '');
}

/** The spaces in one level. The single space that lines up a block comment is not a level. */
function stepOf(lines: string[]): number {
  const depths = lines.map((line) => /^ */.exec(line)![0].length);
  const steps = depths.slice(1).map((depth, at) => Math.abs(depth - depths[at]!));
  return steps.find((step) => step > 1) ?? USUAL_STEP;
}

/** Models often trim their reply, which leaves every line but the first where it belongs. */
function lostOnlyFirstIndent(
  [first = '', ...rest]: string[],
  base: number,
  depthOf: (line: string) => number,
): boolean {
  if (indentOf(first) !== '' || rest.length === 0) return false;
  if (rest.some((line) => depthOf(line) === 0)) return false;
  const goesDeeper = OPENS.test(first.trimEnd()) || CONTINUES.test(rest[0]!);
  return goesDeeper ? depthOf(rest[0]!) > base : depthOf(rest[0]!) <= base;
}
