import { t } from '@vscode/l10n';
import type * as z from 'zod';
import type { TextFile } from '../../sources/git/snapshot';

// Reads the YAML of one team or role, and says on which line each mistake is.

export interface Problem {
  path: string;
  line: number;
  message: string;
}

type Keys = PropertyKey[];

export interface Definition {
  /** What the YAML holds, or nothing if it does not parse. */
  value: Record<string, unknown> | undefined;
  problems: Problem[];
  /** Notes a mistake at the line of a key. */
  report: (keys: Keys, message: string) => void;
  /** Returns nothing, and reports why, unless the value fits. */
  check: <T>(schema: z.ZodType<T>, value: unknown) => T | undefined;
}

/** `offset` is the number of the file's lines above the YAML. */
export async function readDefinition({ path, text }: TextFile, offset = 0): Promise<Definition> {
  const { isMap, isNode, isScalar, LineCounter, parseDocument, visit } = await import('yaml');
  const lineCounter = new LineCounter();
  const document = parseDocument(text.replace(/\u00a0/g, ' '), {
    lineCounter,
    prettyErrors: false,
  });
  const problemAt = (at: number, message: string): Problem => ({
    path,
    line: lineCounter.linePos(at).line + offset,
    message,
  });
  const problems = document.errors
    .slice(0, 1)
    .map(({ pos, message }) => problemAt(pos[0], `${message}.`));
  if (problems.length === 0 && !isMap(document.contents)) {
    problems.push(problemAt(0, t`Write settings as "name: value", with a space after the colon.`));
  }

  visit(document, {
    Alias(_, { range }) {
      problems.unshift(problemAt(range?.[0] ?? 0, t`Put a value that starts with * in quotes.`));
      return visit.BREAK;
    },
  });
  const fence = text.search(/^```/m);
  if (fence >= 0) problems.splice(0, Infinity, problemAt(fence, t`Remove the lines of backticks.`));

  function offsetOf(keys: Keys): number {
    if (keys.length === 0) return 0;
    const parent = document.getIn(keys.slice(0, -1), true);
    const key = isMap(parent)
      ? parent.items.find((item) => isScalar(item.key) && item.key.value === keys.at(-1))?.key
      : document.getIn(keys, true);
    return isNode(key) && key.range ? key.range[0] : offsetOf(keys.slice(0, -1));
  }
  const report = (keys: Keys, message: string): void =>
    void problems.push(problemAt(offsetOf(keys), message));

  return {
    value: problems.length === 0 ? (document.toJS() as Record<string, unknown>) : undefined,
    problems,
    report,
    check(schema, value) {
      const { data, error } = schema.safeParse(value, { reportInput: true });
      // A misspelt key is the likely cause of a missing one, so it comes first.
      const issues = (error?.issues ?? []).toSorted(
        (a, b) => Number(b.code === 'unrecognized_keys') - Number(a.code === 'unrecognized_keys'),
      );
      for (const issue of issues) {
        const name = String(issue.path.findLast((key) => typeof key === 'string') ?? '');
        if (issue.code === 'unrecognized_keys') {
          report(
            [...issue.path, issue.keys[0]!],
            t`There is no setting named "${issue.keys[0]!}".`,
          );
        } else {
          report(
            issue.path,
            issue.input === undefined ? t`"${name}" is missing.` : `${name}: ${issue.message}`,
          );
        }
      }
      return data;
    },
  };
}
