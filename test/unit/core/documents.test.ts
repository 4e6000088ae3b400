import assert from 'node:assert/strict';
import MarkdownIt from 'markdown-it';
import { reportOf } from '../../../src/core/documents';
import { openDesk } from '../../support/desk';
import { createRepository } from '../../support/repository';

describe('a review report', () => {
  it('keeps code in fences that it cannot close, links its place, and leaves text as text', async () => {
    const repository = createRepository({ 'b.py': '' });
    repository.write({ 'a (1).py': 'if a_b:\n\tgo(c[0])\n' });
    const [message, fix] = ['See [this](http://x) <b>', 'if a_b:\n```\n\n# [x](y)'];
    const fault = { file: 1, line: 1, end: 2, quote: 'if a_b', level: 'must', rule: null };
    const desk = openDesk(repository.root, {
      reviewer: () => ({ faults: [{ ...fault, message, fix }], needs: [] }),
    });
    const change = { kind: 'uncommitted' } as const;
    const ticket = await desk.run({ objective: '', team: 'code-review', change });
    const html = new MarkdownIt({ html: true }).render(
      reportOf({ ...ticket, gaps: ['# 1', '1. a'] }),
    );
    const all = (pattern: RegExp) => [...html.matchAll(pattern)].map(([, found]) => found);
    assert.deepEqual(all(/<code>(.*?)<\/code>/gs), ['if a_b:\n\tgo(c[0])\n', `${fix}\n`]);
    assert.deepEqual(all(/href="(.*?)"/g), ['a%20%281%29.py#L1']);
    assert.match(html, /&lt;b&gt;.*<li># 1<\/li>\n<li>1\. a<\/li>/s);
  });
});
