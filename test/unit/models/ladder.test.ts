import assert from 'node:assert/strict';
import { addUsage, capPassed, DEFAULT_BUDGET, NO_USAGE } from '../../../src/core/budget';
import { BureauError } from '../../../src/core/errors';
import type { Meter } from '../../../src/core/ports';
import { backendAt, KEY, modelsOf, question, rejectsAs } from './support/asking';
import {
  type Answer,
  closeServers,
  delta,
  events,
  fails,
  GOOD,
  json,
  says,
  serve,
  usage,
} from './support/server';

describe('a model call', () => {
  afterEach(closeServers);

  it('is one streamed request with a schema, reserved at the limit that it sends', async () => {
    const server = await serve(says());
    const models = modelsOf(backendAt(server));
    const asked = question();
    assert.deepEqual(await models.describe('writer'), { name: 'main', window: 128_000 });
    assert.deepEqual(await models.ask(asked), { reply: { answer: 'yes' }, model: 'main' });
    assert.equal(server.requests.length, 1);
    const { body } = server.requests[0]!;
    assert.equal(body.response_format?.type, 'json_schema');
    assert.equal(body.max_tokens, asked.reserved[0]!.outputTokens);
    assert.deepEqual(asked.texts, ['{"ans', GOOD]);
    assert.deepEqual(asked.spent, [{ calls: 1, inputTokens: 20, outputTokens: 7, cost: 0 }]);
  });

  it('takes the whole reply of a server that does not stream', async () => {
    const choices = [{ message: { content: GOOD }, finish_reason: 'stop' }];
    const server = await serve(json(200, { choices }));
    assert.equal((await modelsOf(backendAt(server)).ask(question())).reply.answer, 'yes');
  });

  it('steps down through the JSON modes once, for all parallel calls', async () => {
    const server = await serve((response, request) => {
      const refused = request.body.response_format?.type === 'json_schema';
      (refused ? fails(400, 'Bad request') : says())(response, request);
    });
    const models = modelsOf(backendAt(server));
    await Promise.all([1, 2, 3].map(() => models.ask(question())));
    await models.ask(question());
    const modes = server.requests.map(({ body }) => body.response_format?.type);
    assert.equal(modes.filter((mode) => mode === 'json_object').length, 4);
    assert.ok(!modes.includes(undefined));
  });

  it('drops or renames the fields that an endpoint refuses', async () => {
    const server = await serve(
      fails(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
      fails(422, 'stream_options: extra inputs are not permitted'),
      fails(400, 'response_format json_schema is unavailable'),
      fails(400, 'response_format json_object is unavailable'),
      says(),
    );
    await modelsOf(backendAt(server)).ask(question());
    const fields = Object.keys(server.requests.at(-1)!.body);
    assert.deepEqual(fields, ['model', 'messages', 'stream', 'max_completion_tokens']);
  });

  it('lowers its output limit to the most that a model allows', async () => {
    const refusal = 'max_tokens is too large: 6000. This model supports at most 4096 tokens.';
    const server = await serve(fails(400, refusal), says());
    await modelsOf(backendAt(server)).ask(question({ replyTokens: 6000 }));
    assert.equal(server.requests[1]!.body.max_tokens, 4096);
  });

  it('asks once for a repair, saying what was wrong, and then falls back', async () => {
    const [first, second] = [await serve(says('{}')), await serve(says())];
    const asked = question();
    const models = modelsOf(backendAt(first), backendAt(second, { name: 'spare' }));
    assert.equal((await models.ask(asked)).model, 'spare');
    assert.equal(first.requests.length, 2);
    assert.match(first.requests[1]!.body.messages.at(-1)!.content, /answer: .*expected string/);
    assert.match(asked.waits.at(-1)!, /Falling back to spare/);
    assert.equal(asked.spent.length, 3);
  });

  const passing: Record<string, Answer> = {
    'a stream with no finish reason': events(delta('{"answer":"cut"}')),
    'an unknown finish reason': says('{"answer":"cut"}', 'network_error'),
    'an empty reply': says(''),
    'an error inside a 200': json(200, { error: { message: 'Upstream failed' } }),
    'a 503': fails(503, 'Overloaded'),
    'a garbled event': events('data: {"choi\n\n'),
    'a dropped connection': (response) => response.write(': hello\n\n', () => response.destroy()),
  };
  for (const [what, answer] of Object.entries(passing)) {
    it(`retries after ${what}, and settles both requests`, async () => {
      const asked = question();
      const { reply } = await modelsOf(backendAt(await serve(answer, says()))).ask(asked);
      assert.equal(reply.answer, 'yes');
      assert.deepEqual([asked.reserved.length, asked.spent.length], [2, 2]);
      assert.ok(asked.texts.includes(''));
    });
  }

  const final: [string, Answer, RegExp][] = [
    ['a 401', fails(401, `Incorrect key ${KEY}`), /key is missing or wrong.*Incorrect key \[key\]/],
    ['a 402', fails(402, 'Pay up'), /no credit/],
    ['a 429 for credit', json(429, { error: { type: 'insufficient_quota' } }), /no credit/],
    ['an unknown model', fails(404, 'The model `main` does not exist'), /no such model/],
    ['a wrong path', fails(404, 'Nope'), /the address/],
    ['a web page', json(200, '', { 'content-type': 'text/html' }), /web page/],
  ];
  for (const [what, answer, words] of final) {
    it(`does not retry ${what}, and names the cause`, async () => {
      const server = await serve(answer);
      await rejectsAs('setup', words, modelsOf(backendAt(server)).ask(question()));
      assert.equal(server.requests.length, 1);
    });
  }

  it('blames the set-up when nothing listens at the address', async () => {
    const server = await serve(says());
    server.close();
    const asking = modelsOf(backendAt(server)).ask(question());
    await rejectsAs('setup', /main at http:.*Nothing answers/, asking);
  });

  it('gives every cause when retries and fallbacks are used up', async () => {
    const [first, second] = [await serve(fails(500, 'Boom')), await serve(fails(401, 'No'))];
    const models = modelsOf(backendAt(first), backendAt(second, { name: 'spare' }));
    await rejectsAs('model', /main at .*Boom.*\nspare at .*key/, models.ask(question()));
    assert.equal(first.requests.length, 4);
  });

  it('does not sit out a wait of an hour', async () => {
    const server = await serve(fails(429, 'Daily limit', { 'retry-after': '3600' }));
    await rejectsAs('model', /again in 60 min/, modelsOf(backendAt(server)).ask(question()));
  });

  it('gives a model that turns out to reason more room, and reserves it', async () => {
    const thinking = events(delta({ reasoning_content: 'Hm' }, 'length'), usage(20, 100));
    const server = await serve(thinking, says());
    const asked = question();
    await modelsOf(backendAt(server)).ask(asked);
    assert.deepEqual(
      server.requests.map(({ body }) => body.max_tokens),
      [100, 4196],
    );
    assert.deepEqual(
      asked.reserved.map((most) => most.outputTokens),
      [100, 4196],
    );
  });

  it('stops at once when cancelled, and pays for what had arrived', async () => {
    const server = await serve((response) => {
      response.write(`data: ${JSON.stringify(delta('{"answer":'))}\n\n`);
    });
    const controller = new AbortController();
    const asked = question({ signal: controller.signal, onText: () => controller.abort() });
    await assert.rejects(modelsOf(backendAt(server)).ask(asked), { name: 'AbortError' });
    assert.equal(asked.spent.length, 1);
    assert.ok(asked.spent[0]!.outputTokens > 0);
  });

  it('ends at the default budget, however long the asking goes on', async () => {
    const server = await serve(says());
    const models = modelsOf(backendAt(server), backendAt(server, { name: 'spare' }));
    let total = NO_USAGE;
    const meter: Meter = {
      async reserve(most) {
        const cap = capPassed(addUsage(total, most), DEFAULT_BUDGET, 1);
        if (cap) throw new BureauError('budget', cap);
        return (_, spent) => (total = addUsage(total, spent));
      },
    };
    const forever = async (): Promise<void> => {
      for (;;) await models.ask(question({ meter }));
    };
    await rejectsAs('budget', /model calls/, forever());
    assert.equal(server.requests.length, DEFAULT_BUDGET.calls);
  });

  it('answers 200 calls when 30% of requests fail in mixed ways', async () => {
    const faults = [
      ...Object.values(passing),
      says('{}'),
      fails(429, 'Slow', { 'retry-after': '0' }),
    ];
    let seed = 7;
    const random = (): number => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
    const server = await serve((response, request) => {
      const answer = random() < 0.3 ? faults[Math.floor(random() * faults.length)]! : says();
      answer(response, request);
    });
    const models = modelsOf(backendAt(server), backendAt(server, { name: 'spare' }));
    const all = Array.from({ length: 200 }, () => question());
    const results = await Promise.allSettled(all.map((asked) => models.ask(asked)));
    assert.ok(results.filter(({ status }) => status === 'fulfilled').length >= 198);
    assert.equal(all.flatMap(({ spent }) => spent).length, server.requests.length);
  });
});
