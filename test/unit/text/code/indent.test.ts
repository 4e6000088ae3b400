import assert from 'node:assert/strict';
import { reindent } from '../../../../src/text/code/indent';

const CASES = {
  'indents a flush-left fix': ['if a:\n    b\n\nc', '    x', '    if a:\n        b\n\n    c'],
  'pulls back a fix that is too deep': ['      a\n      b', '  x', '  a\n  b'],
  'leaves a right fix alone': ['    a\n  }\n', '    x\n  }\n', '    a\n  }\n'],
  'turns spaces into tabs': ['if a {\n  b\n}', '\t\tx', '\t\tif a {\n\t\t\tb\n\t\t}'],
  'turns tabs into spaces': ['if a:\n\tb', '  if x:\n    y', '  if a:\n    b'],
  'restores a trimmed first line': [
    'if a:\n        b\n    c',
    '    x',
    '    if a:\n        b\n    c',
  ],
  'restores a trimmed first statement': ['a\n    b', '    x', '    a\n    b'],
  'keeps a continued line deeper': ['a\n  .b()', '  x', '  a\n    .b()'],
  'keeps tabs at the top level': ['all:\n\tcc', 'x:', 'all:\n\tcc'],
  'leaves a deletion empty': ['', '    x', ''],
} as const;

describe('reindenting a fix', () => {
  for (const [behaviour, [fix, replaced, expected]] of Object.entries(CASES)) {
    it(behaviour, () => assert.equal(reindent(fix, replaced), expected));
  }
});
