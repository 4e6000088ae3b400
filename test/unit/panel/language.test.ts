import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { buildSync } from 'esbuild';
import { parseHTML } from 'linkedom';
import { parse } from 'yaml';
import { documentOf } from '../../../src/vscode/panel/document';
import { STAGE_NAMES } from '../../../src/vscode/panel/names';
import type * as Words from '../../../webview/words';
import { MEDIA } from '../../support/desk';

function pageIn(language: string, bundle?: Record<string, string>) {
  const html = documentOf('ticket', { assets: '/dist', cspSource: "'self'", language, bundle });
  return parseHTML(html).document;
}

/** The webview's words as they load in that page, apart from this process's own translation. */
function wordsIn(document: Document): typeof Words {
  const { outputFiles } = buildSync({
    entryPoints: [join(__dirname, '../../../webview/words.ts')],
    bundle: true,
    write: false,
    globalName: 'words',
  });
  return runInNewContext(`${outputFiles[0].text}; words`, { document });
}

describe("the panel's language", () => {
  it('translates labels, and writes numbers and times as the language does', () => {
    const { STATUS_NAMES, short, duration } = wordsIn(pageIn('zh-cn', { Blocked: '受阻' }));
    assert.deepEqual(
      [STATUS_NAMES.blocked, short(25_000), duration(1500)],
      ['受阻', '2.5万', '1.5秒'],
    );
  });

  it('is English throughout where there is no translation', () => {
    const page = pageIn('de');
    const { short, duration, dollars } = wordsIn(page);
    assert.equal(page.documentElement.lang, 'en');
    assert.deepEqual([short(2500), dollars(0.001), dollars(1.5)], ['2.5K', '< $0.01', '$1.50']);
    assert.deepEqual([12.4, 1000, 59_600, 3_720_000].map(duration), [
      '12ms',
      '1.0s',
      '1m 0s',
      '1h 2m',
    ]);
  });

  it('keeps a translation that looks like markup as text', () => {
    const text = '</script><img src="x"><!-- & "so on"';
    const page = pageIn('zh-cn', { Blocked: text });
    assert.equal(page.querySelector('img'), null);
    assert.equal(wordsIn(page).STATUS_NAMES.blocked, text);
  });

  it('has a label for every stage of the built-in teams, and for no other', () => {
    const folder = join(MEDIA, 'teams');
    const names = readdirSync(folder)
      .flatMap((file) => parse(readFileSync(join(folder, file), 'utf8')).stages)
      .map(({ name }) => name);
    assert.deepEqual(new Set(STAGE_NAMES.keys()), new Set(names));
  });
});
