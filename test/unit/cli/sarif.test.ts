import assert from 'node:assert/strict';
import schema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
import Ajv from 'ajv-draft-04';
import { sarifOf, type SarifResult } from '../../../src/cli/sarif';

const RESULT: SarifResult = {
  level: 'must',
  dimension: 'security',
  path: 'app/[id]/é #1.tsx',
  line: 3,
  endLine: 5,
  message: 'See [this](https://example.com) and {0}.',
  fingerprint: 'abc',
};
const ON_FILE: SarifResult = { ...RESULT, level: 'optional', dimension: 'design', line: null };
const SUCCESS = { succeeded: true, notes: [] };

const runOf = (log: object) => JSON.parse(JSON.stringify(log)).runs[0];

describe('SARIF', () => {
  it('follows the published schema', () => {
    const ajv = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false });
    const validate = ajv.compile(schema);
    for (const results of [[], [RESULT, ON_FILE]]) {
      const log = sarifOf('1.0.0', results, { succeeded: false, notes: ['a.ts was skipped.'] });
      assert.ok(validate(log), ajv.errorsText(validate.errors));
    }
    assert.equal(validate(sarifOf('1.0.0', [{ ...RESULT, line: 0 }], SUCCESS)), false);
  });

  it('gives each result a rule, a level, an encoded path and a region', () => {
    const { results, tool } = runOf(sarifOf('1.0.0', [RESULT, ON_FILE], SUCCESS));
    assert.deepEqual([results[0].level, results[1].level], ['error', 'note']);
    assert.equal(tool.driver.rules[results[0].ruleIndex].id, 'bureau/security');
    assert.deepEqual(results[0].locations[0].physicalLocation, {
      artifactLocation: { uri: 'app/%5Bid%5D/%C3%A9%20%231.tsx' },
      region: { startLine: 3, endLine: 5 },
    });
    assert.deepEqual(results[1].locations[0].physicalLocation.region, { startLine: 1, endLine: 1 });
  });

  it('lets no link or placeholder through', () => {
    assert.deepEqual(runOf(sarifOf('1.0.0', [RESULT], SUCCESS)).results[0].message, {
      text: 'See \\[this\\](https://example.com) and {{0}}.',
    });
  });

  it('does not let a failed review read as a clean one', () => {
    const { invocations } = runOf(sarifOf('1.0.0', [], { succeeded: false, notes: ['No model.'] }));
    assert.deepEqual(invocations[0], {
      executionSuccessful: false,
      toolExecutionNotifications: [{ level: 'error', message: { text: 'No model.' } }],
    });
  });
});
