import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import type { Models } from '../../../src/core/ports';
import { checkModel } from '../../../src/models/check';
import { survey } from '../../../src/models/discover';
import { Model } from '../../../src/models/model';
import { type Fetch, patientFetch } from '../../../src/models/network';
import {
  PROVIDER_IDS,
  type ProviderId,
  providerAt,
  PROVIDERS,
} from '../../../src/models/providers';
import { ServerBackend } from '../../../src/models/server';
import { backendAt, KEY, modelsOf, question, rejectsAs } from './support/asking';
import {
  type Answer,
  closeServers,
  delta,
  events,
  fails,
  GOOD,
  json,
  type Received,
  says,
  serve,
  usage,
} from './support/server';

const direct = patientFetch({});

/** A preset at its real URL, with every request turned towards a loopback server. */
async function preset(
  id: ProviderId,
  name: string,
  ...answers: Answer[]
): Promise<[Models, Received[]]> {
  const server = await serve(...answers);
  const url = new URL(PROVIDERS[id].url).href.replace(/\/$/, '');
  const fetch: Fetch = (to, init) => direct(server.origin + new URL(to).pathname, init);
  const endpoint = { url, key: async () => KEY, fetch };
  return [modelsOf(new ServerBackend(name, endpoint, providerAt(url))), server.requests];
}

function lines(...items: object[]): Answer {
  return (response) => response.end(items.map((item) => `${JSON.stringify(item)}\n`).join(''));
}

describe('the contract with', () => {
  afterEach(closeServers);

  it('OpenAI: a strict schema, room to reason, no temperature, and a price', async () => {
    const counts = usage(2000, 500, { prompt_tokens_details: { cached_tokens: 1024 } });
    const refusal = events(delta({ refusal: 'I cannot.' }, 'stop'));
    const [models, requests] = await preset(
      'openai',
      'gpt-5-mini',
      events(delta(GOOD, 'stop'), counts),
      refusal,
    );
    const asked = question();
    await models.ask(asked);
    const { body, path, headers } = requests[0]!;
    assert.deepEqual([path, headers.authorization], ['/v1/chat/completions', `Bearer ${KEY}`]);
    assert.equal(body.response_format?.json_schema?.strict, true);
    assert.deepEqual(
      [body.max_completion_tokens, body.max_tokens, body.temperature],
      [4196, undefined, undefined],
    );
    assert.ok(asked.spent[0]!.cost > 0 && asked.spent[0]!.cost < asked.reserved[0]!.cost);
    assert.equal((await models.describe('writer')).window, 400_000);
    await rejectsAs('model', /refused: I cannot/, models.ask(question()));
  });

  it("a gateway: a proprietary model has its maker's price, and an open one none", async () => {
    const server = await serve(says());
    const priced = ['gpt-4o', 'anthropic/claude-opus-4-1', 'us.anthropic.claude-opus-4-1', 'o3'];
    for (const name of [...priced, 'gpt-oss-20b', 'deepseek-r1', 'qwen3-claude-distilled']) {
      const asked = question();
      await modelsOf(backendAt(server, { name })).ask(asked);
      assert.equal(asked.spent[0]!.cost > 0, priced.includes(name), name);
    }
  });

  it('a service whose price is unknown: its test call says so', async () => {
    const server = await serve(says('{"ready":true}'));
    const fetch: Fetch = (_, init) => direct(server.url, init);
    const endpoint = { url: 'https://gateway.test/v1', key: async () => KEY, fetch };
    const check = (name: string): Promise<string> =>
      checkModel(new Model(new ServerBackend(name, endpoint, 'compatible')), question().signal);
    assert.match(await check('house-model'), /price is unknown/);
    assert.doesNotMatch(await check('gpt-4o'), /price/);
  });

  it('a service for which there is no key: nothing is sent', async () => {
    const fetch: Fetch = () => assert.fail('A request was sent.');
    const endpoint = { url: PROVIDERS.openai.url, key: async () => undefined, fetch };
    const models = modelsOf(new ServerBackend('gpt-5-mini', endpoint, 'openai'));
    await rejectsAs('setup', /No API key is set/, models.ask(question()));
  });

  it('Azure: a first chunk with no choices, and a filter that is not retried', async () => {
    const filtered = json(400, { error: { code: 'content_filter', message: 'Filtered' } });
    const reply = events({ choices: [], prompt_filter_results: [] }, delta(GOOD, 'stop'));
    const [models, requests] = await preset('azure', 'my-deployment', reply, filtered);
    await models.ask(question());
    await rejectsAs('model', /content filter/, models.ask(question()));
    assert.deepEqual(
      requests.map(({ path }) => path),
      Array(2).fill('/openai/v1/chat/completions'),
    );
  });

  it('Anthropic: never json_object, a schema that may be ignored, and credit as a 400', async () => {
    const [models, requests] = await preset(
      'anthropic',
      'claude-haiku-4-5',
      fails(400, 'response_format: not supported'),
      says(`Here you are:\n\`\`\`json\n${GOOD}\n\`\`\``),
      fails(400, 'Your credit balance is too low'),
    );
    await models.ask(question());
    assert.deepEqual(
      requests.map(({ body }) => body.response_format?.type),
      ['json_schema', undefined],
    );
    await rejectsAs('setup', /no credit/, models.ask(question()));
  });

  it('Gemini: errors in an array, and reasoning that shows only in the total', async () => {
    const [models] = await preset(
      'gemini',
      'gemini-2.5-flash',
      events(delta(GOOD, 'stop'), usage(20, 7, { total_tokens: 327 })),
      json(400, [{ error: { code: 400, message: 'API key not valid.' } }]),
    );
    const asked = question();
    await models.ask(asked);
    assert.equal(asked.spent[0]!.outputTokens, 307);
    await rejectsAs(
      'setup',
      /key is missing or wrong.*400: API key not valid/,
      models.ask(question()),
    );
  });

  it('DeepSeek: json_object only, keep-alives, reasoning, and content that is empty', async () => {
    const reply = events(
      '\n',
      ': keep-alive\n\n',
      delta({ reasoning_content: '{}' }),
      delta(GOOD, 'stop'),
    );
    const [models, requests] = await preset(
      'deepseek',
      'deepseek-flash',
      says(''),
      reply,
      fails(402, 'Insufficient Balance'),
    );
    const asked = question();
    await models.ask(asked);
    assert.deepEqual(requests[0]!.body.response_format, { type: 'json_object' });
    assert.equal(asked.texts.at(-1), GOOD);
    await rejectsAs('setup', /no credit/, models.ask(question()));
  });

  it('GLM: its own finish reasons, and a 429 for both speed and balance', async () => {
    const [models, requests] = await preset(
      'glm',
      'glm-5.3',
      json(429, { error: { code: '1302', message: 'Too fast' } }),
      says(GOOD, 'network_error'),
      says(),
      says(GOOD, 'sensitive'),
      says(GOOD, 'model_context_window_exceeded'),
      json(429, { error: { code: '1113', message: '余额不足' } }),
    );
    await models.ask(question());
    const { body } = requests[0]!;
    assert.deepEqual([body.response_format?.type, body.stream_options], ['json_object', undefined]);
    await rejectsAs('model', /content filter/, models.ask(question()));
    await rejectsAs('overflow', /did not end/, models.ask(question()));
    await rejectsAs('setup', /no credit/, models.ask(question()));
  });

  it('Qwen: json_object without thinking, unless the model must think, and no price', async () => {
    const mustThink = fails(400, 'The value of enable_thinking is restricted to True.');
    const [models, requests] = await preset('qwen', 'qwen-plus', mustThink, says());
    const asked = question();
    await models.ask(asked);
    assert.deepEqual(
      requests.map(({ body }) => body.enable_thinking),
      [false, undefined],
    );
    assert.equal(requests[1]!.body.response_format?.type, 'json_object');
    assert.equal(asked.spent[1]!.cost, 0);
  });

  it('OpenRouter: comments, and failures inside a 200', async () => {
    const comment = ': OPENROUTER PROCESSING\n\n';
    const [models, requests] = await preset(
      'openrouter',
      'openai/gpt-5-mini',
      events(comment, delta('{"ans'), { error: { code: 502, message: 'Model down' } }),
      events(comment, delta(GOOD, 'stop')),
      json(200, { error: { code: 402, message: 'Top up' } }),
    );
    await models.ask(question());
    await rejectsAs('setup', /no credit/, models.ask(question()));
    assert.equal(requests.length, 3);
  });

  const shown = json(200, {
    model_info: { 'general.architecture': 'x', 'x.context_length': 8192 },
  });
  const done = { done: true, done_reason: 'stop', prompt_eval_count: 20, eval_count: 7 };
  const native = lines({ message: { content: GOOD } }, done);

  it('Ollama: its own API, with the window set and cutting forbidden', async () => {
    const tooLong = json(400, { error: 'the input length exceeds the context length' });
    const broken = lines({ message: { content: '{' } }, { error: 'runner died' });
    const [models, requests] = await preset('ollama', 'small', shown, broken, native, tooLong);
    assert.equal((await models.describe('writer')).window, 8192);
    await models.ask(question());
    const { path, body } = requests[2]!;
    assert.deepEqual([path, body.truncate, body.shift], ['/api/chat', false, false]);
    assert.deepEqual(body.options, { num_ctx: 8192, num_predict: 100, temperature: 0.3 });
    await rejectsAs('overflow', /does not fit/, models.ask(question()));
  });

  it('Ollama: a key that it quotes is not shown', async () => {
    const refusal = fails(401, `Bad ${KEY}`);
    for (const answers of [[refusal], [shown, refusal]]) {
      const [models] = await preset('ollama', 'small', ...answers);
      await rejectsAs('setup', /Bad \[key\]/, models.ask(question()));
    }
  });

  it('Ollama: a reply can be cancelled as it streams', async () => {
    const endless: Answer = (response) => response.write('{"message":{"content":"{"}}\n');
    const [models] = await preset('ollama', 'small', shown, endless);
    const controller = new AbortController();
    const asked = question({ signal: controller.signal, onText: () => controller.abort() });
    await assert.rejects(models.ask(asked), { name: 'AbortError' });
  });

  it('Ollama on an unusual port: known by its first chunk, which is not trusted', async () => {
    const cut = events({ ...delta('{"answer":"cut"}', 'stop'), system_fingerprint: 'fp_ollama' });
    const server = await serve(cut, shown, native);
    assert.equal((await modelsOf(backendAt(server)).ask(question())).reply.answer, 'yes');
  });

  it('llama.cpp: the window from /props, and a shared memory that fills', async () => {
    const props = json(200, { default_generation_settings: { n_ctx: 6144 } });
    const full = events({ error: { code: 500, message: 'Context size has been exceeded.' } });
    const [models, requests] = await preset('llamacpp', 'a/b', props, full, says());
    await models.ask(question());
    assert.equal(requests[0]!.path, '/props');
    assert.equal((await models.describe('writer')).window, 6144);
  });

  it('LM Studio: the loaded window, never json_object, and errors as strings', async () => {
    const instance = { id: 'small', config: { context_length: 5000 } };
    const listing = {
      models: [{ key: 'small', max_context_length: 32_768, loaded_instances: [instance] }],
    };
    const refusal = json(400, { error: "'response_format.type' is not supported" });
    const [models, requests] = await preset(
      'lmstudio',
      'small',
      json(200, listing),
      refusal,
      says(),
    );
    await models.ask(question());
    assert.equal((await models.describe('writer')).window, 5000);
    assert.equal(requests[2]!.body.response_format, undefined);
  });

  it('a running server: it is recognised, and its chat models listed', async () => {
    const data = [{ id: 'small' }, { id: 'nomic-embed-text' }];
    const { url } = await serve(json(200, { data }), (response) =>
      response.end('Ollama is running'),
    );
    const endpoint = { url, key: async () => undefined, fetch: direct };
    const found = await survey(endpoint, AbortSignal.timeout(5000));
    assert.deepEqual(found, { provider: 'ollama', models: ['small'] });
  });
});

describe('the providers', () => {
  it("are all offered by the editor's setting", () => {
    const setting = /"bureau\.modelProvider":.*?"enum": (\[.*?\])/s.exec(
      readFileSync('package.json', 'utf8'),
    );
    assert.deepEqual(JSON.parse(setting![1]!), ['auto', ...PROVIDER_IDS]);
  });
});
