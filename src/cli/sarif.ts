import type { Level } from '../core/finding';

export interface SarifResult {
  level: Level;
  dimension: string;
  /** Relative to the repository. */
  path: string;
  line: number | null;
  endLine: number | null;
  message: string;
  fingerprint: string;
}

const LEVELS = { must: 'error', should: 'warning', optional: 'note' };

/** A SARIF 2.1.0 log with all that GitHub's code scanning requires. Each dimension is a rule. */
export function sarifOf(
  version: string,
  results: SarifResult[],
  run: { succeeded: boolean; notes: string[] },
): object {
  const dimensions = [...new Set(results.map(({ dimension }) => dimension))].sort();
  const notifications = run.notes.map((note) => ({
    level: run.succeeded ? 'warning' : 'error',
    message: plainMessage(note),
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Bureau', version, rules: dimensions.map(ruleOf) } },
        invocations: [
          { executionSuccessful: run.succeeded, toolExecutionNotifications: notifications },
        ],
        results: results.map((result) => resultOf(result, dimensions.indexOf(result.dimension))),
      },
    ],
  };
}

function ruleOf(dimension: string): object {
  return {
    id: `bureau/${dimension}`,
    shortDescription: { text: `Code review: ${dimension}` },
    fullDescription: { text: `A finding on ${dimension} from Bureau's code-review team.` },
    help: { text: 'Check the finding against the code, then fix it or dismiss it.' },
    properties: { tags: [dimension] },
  };
}

function resultOf(result: SarifResult, ruleIndex: number): object {
  const { level, dimension, path, line, endLine, message, fingerprint } = result;
  // GitHub requires a region, so a finding on a whole file stands on its first line, and says so.
  const region = { startLine: line ?? 1, endLine: line ? Math.max(line, endLine ?? line) : 1 };
  const uri = path.split('/').map(encodeURIComponent).join('/');
  return {
    ruleId: `bureau/${dimension}`,
    ruleIndex,
    level: LEVELS[level],
    message: plainMessage(line === null ? `In this file: ${message}` : message),
    locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
    partialFingerprints: { primaryLocationLineHash: fingerprint },
  };
}

/** Even in plain text, SARIF reads `[text](target)` as a link and `{0}` as a placeholder. */
function plainMessage(text: string): { text: string } {
  const escaped = text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&');
  return { text: escaped.trim() || 'No reason was given.' };
}
