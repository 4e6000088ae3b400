import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { messages } from '../support/messages';

const read = (path: string): Record<string, string> => JSON.parse(readFileSync(path, 'utf8'));
const all = (pattern: RegExp, text: string) => (text.match(pattern) ?? []).sort();

describe('the Chinese interface', () => {
  const bundle = read('l10n/bundle.l10n.zh-cn.json');

  it('has every message of the source, and no other', () => {
    const wanted = messages();
    const missing = [...wanted].filter(([key]) => !bundle[key]);
    const unused = Object.keys(bundle).filter((key) => !wanted.has(key));
    assert.deepEqual({ missing, unused }, { missing: [], unused: [] });
  });

  it('keeps the values of each message', () => {
    for (const [english, chinese] of Object.entries(bundle)) {
      assert.deepEqual(all(/\{\d+\}/g, chinese), all(/\{\d+\}/g, english), english);
    }
  });

  it('has every text of the manifest, with its links', () => {
    const [english, chinese] = ['', '.zh-cn'].map((name) => read(`package.nls${name}.json`));
    const keys = [...new Set(all(/(?<="%)[\w.]+(?=%")/g, readFileSync('package.json', 'utf8')))];
    assert.deepEqual(Object.keys(english).sort(), keys);
    assert.deepEqual(Object.keys(chinese).sort(), keys);
    const links = /command:[\w.]+|#bureau[\w.]+#/g;
    for (const key of keys)
      assert.deepEqual(all(links, chinese[key]), all(links, english[key]), key);
  });
});
