// Finds where the cursor is among the settings of YAML that is still being typed.

/** Stands in for the word at the cursor, so that the parser tells where that is. */
const MARK = 'BUREAU_CURSOR';

export interface Cursor {
  /** The settings that it lies within, the outermost first. */
  keys: string[];
  /** Whether a setting's name could go there. */
  isKey: boolean;
  /** The other settings of the innermost group, and the file's own. */
  siblings: Record<string, unknown>;
  top: Record<string, unknown>;
}

/** `before` and `after` are the text on each side of the word at the cursor. */
export async function cursorIn(before: string, after: string): Promise<Cursor | undefined> {
  const { isMap, isPair, isScalar, parseDocument, visit } = await import('yaml');
  // Without a colon, a word alone on its line would continue the value above it.
  const isAlone = /(^|\n) *$/.test(before) && /^ *(\n|$)/.test(after);
  const document = parseDocument(`${before}${MARK}${isAlone ? ':' : ''}${after}`);

  const valueOf = (node: unknown): unknown => (isScalar(node) ? node.value : undefined);
  const settingsOf = (node: unknown): Record<string, unknown> =>
    Object.fromEntries(
      (isMap(node) ? node.items : []).map(({ key, value }) => [String(key), valueOf(value)]),
    );

  let cursor: Cursor | undefined;
  visit(document, {
    Scalar(place, { value }, ancestors) {
      if (!String(value).includes(MARK)) return;
      const keys = ancestors.filter(isPair).map(({ key }) => String(key));
      cursor = {
        keys: keys.filter((key) => !key.includes(MARK)),
        // An item of a list may yet become a group, as a new stage does.
        isKey: place !== 'value',
        siblings: settingsOf(ancestors.findLast(isMap)),
        top: settingsOf(document.contents),
      };
    },
  });
  return cursor;
}
