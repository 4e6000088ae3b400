import assert from 'node:assert/strict';
import { decode, encode } from 'gpt-tokenizer/encoding/o200k_base';
import { wasCut } from '../../../src/models/window';
import { backendAt, modelsOf, question, rejectsAs } from './support/asking';
import { closeServers, delta, events, fails, GOOD, says, serve, usage } from './support/server';

const LONG = 'Seven plain words make up this sentence. '.repeat(1500);

describe('the context window', () => {
  afterEach(closeServers);

  const refusals: [string, number][] = [
    ["This model's maximum context length is 8192 tokens. You requested 12000.", 8192],
    ['request (9041 tokens) exceeds the available context size (4096 tokens)', 4096],
    ['prompt is too long: 12000 tokens > 8000 maximum', 8000],
    ['The input token count (12000) exceeds the maximum number of tokens allowed (6000).', 6000],
  ];
  for (const [message, window] of refusals) {
    it(`is learned from "${message}"`, async () => {
      const models = modelsOf(backendAt(await serve(fails(400, message))));
      await rejectsAs('overflow', /does not fit/, models.ask(question({ user: LONG })));
      assert.equal((await models.describe('writer')).window, window);
    });
  }

  for (const [what, user] of Object.entries({ long: LONG, short: 'Denser than it looks' })) {
    it(`never gets a refused ${what} prompt again, nor is a fallback asked`, async () => {
      const server = await serve(fails(400, 'context_length_exceeded'));
      const models = modelsOf(backendAt(server), backendAt(server, { name: 'spare' }));
      await rejectsAs('overflow', /main/, models.ask(question({ user })));
      await rejectsAs('overflow', /main/, models.ask(question({ user })));
      assert.equal(server.requests.length, 1);
      assert.ok((await models.describe('writer')).window < 16_000);
    });
  }

  it('when told, keeps a prompt that is too long from being sent', async () => {
    const server = await serve(says());
    const models = modelsOf(backendAt(server, { window: 4096 }));
    await rejectsAs('overflow', /holds 4096/, models.ask(question({ user: LONG })));
    assert.equal(server.requests.length, 0);
  });

  it('is learned from a server that cuts silently, whose reply is not used', async () => {
    const models = modelsOf(backendAt(await serve(events(delta(GOOD, 'stop'), usage(4096, 7)))));
    await rejectsAs('overflow', /read only 4096/, models.ask(question({ user: LONG })));
    assert.equal((await models.describe('writer')).window, 4096);
  });

  const dense = {
    code: 'total+=fares[zone].price*count(rides,2);\n'.repeat(400),
    Chinese: '电池的寿命是三年，车间免费更换。'.repeat(400),
  };
  for (const [what, user] of Object.entries(dense)) {
    it(`is learned from a server that cuts ${what} to half of it`, async () => {
      const models = modelsOf(backendAt(await serve(events(delta(GOOD, 'stop'), usage(2050, 7)))));
      await rejectsAs('overflow', /read only 2050/, models.ask(question({ user })));
      assert.equal((await models.describe('writer')).window, 4096);
    });
  }

  it('is not doubted when a whole prompt happens to take half a window', () => {
    const others = [
      'नमस्ते दुनिया, यह एक परीक्षण है। ',
      'バッテリーの交換は無料です。',
      "It's 12,500 km.\n",
    ];
    for (const text of [LONG, ...Object.values(dense), ...others.map((line) => line.repeat(900))]) {
      const content = decode(encode(text).slice(0, 2050));
      assert.equal(wasCut([{ role: 'user', content }], 2050), false, content.slice(0, 20));
    }
  });

  it('is not doubted when a script takes fewer tokens than estimated', async () => {
    const models = modelsOf(backendAt(await serve(events(delta(GOOD, 'stop'), usage(2100, 7)))));
    await models.ask(question({ user: 'Достопримечательности города. '.repeat(500) }));
  });

  it('treats a reply that ends with "length" as too large, even if it parses', async () => {
    const server = await serve(says(GOOD, 'length'));
    await rejectsAs('overflow', /within 100 tokens/, modelsOf(backendAt(server)).ask(question()));
    assert.equal(server.requests.length, 1);
  });

  it('leaves the bad reply out of a repair that would not fit with it', async () => {
    const server = await serve(says(LONG), says());
    await modelsOf(backendAt(server, { window: 4096 })).ask(question());
    assert.deepEqual(
      server.requests[1]!.body.messages.map(({ role }) => role),
      ['system', 'user'],
    );
  });
});
