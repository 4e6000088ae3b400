import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { doctor } from '../../../src/cli/doctor';
import { modelsFromEnvironment } from '../../../src/cli/environment';
import { proxyOptions } from '../../../src/models/network';
import { question, rejectsAs } from './support/asking';
import { closeServers, fails, says, serve } from './support/server';

describe('models from the environment', () => {
  afterEach(closeServers);

  const wrong: [NodeJS.ProcessEnv, RegExp][] = [
    [{}, /No model is chosen.*BUREAU_MODEL/],
    [{ BUREAU_MODEL: 'm', OPENAI_BASE_URL: 'example/v1' }, /not a URL/],
    [{ BUREAU_MODEL: 'm', OPENAI_BASE_URL: 'http://me:pw@example.test' }, /^(?!.*pw).*password/],
    [{ BUREAU_MODEL: 'm', BUREAU_WINDOW: '4k' }, /BUREAU_WINDOW is "4k"/],
    [{ BUREAU_MODEL: 'm', BUREAU_ROLE_MODELS: 'editor' }, /ROLE=MODEL/],
  ];
  for (const [env, words] of wrong) {
    it(`explains ${JSON.stringify(env)}`, async () => {
      await rejectsAs('setup', words, modelsFromEnvironment(env).describe('writer'));
    });
  }

  it('gives a role its own model, and the main one its window', async () => {
    const { url } = await serve(says());
    const models = modelsFromEnvironment({
      OPENAI_BASE_URL: `${url}/`,
      BUREAU_MODEL: 'small:3b',
      BUREAU_WINDOW: '4096',
      BUREAU_ROLE_MODELS: 'editor=large, router=tiny',
    });
    assert.deepEqual(await models.describe('writer'), { name: 'small:3b', window: 4096 });
    assert.equal((await models.ask(question({ role: 'editor' }))).model, 'large');
  });

  it('sends the key to its own origin only, and no header from the environment', async () => {
    const [first, second] = [await serve(fails(402, 'Empty')), await serve(says())];
    const models = modelsFromEnvironment({
      OPENAI_BASE_URL: first.url,
      OPENAI_API_KEY: 'secret',
      BUREAU_MODEL: 'main',
      BUREAU_FALLBACKS: `spare@${second.url}`,
    });
    process.env.OPENAI_CUSTOM_HEADERS = 'x-team: secret';
    const result = await models
      .ask(question())
      .finally(() => delete process.env.OPENAI_CUSTOM_HEADERS);
    assert.equal(result.model, 'spare');
    assert.equal(first.requests[0]!.headers.authorization, 'Bearer secret');
    assert.doesNotMatch(JSON.stringify(second.requests[0]!.headers), /secret|authorization/);
  });

  it('tunnels through HTTPS_PROXY', async () => {
    const target = 'model.test:8443';
    const proxy = createServer();
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const controller = new AbortController();
    const asking = modelsFromEnvironment({
      BUREAU_MODEL: 'main',
      OPENAI_BASE_URL: `https://${target}/v1`,
      HTTPS_PROXY: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    }).ask(question({ signal: controller.signal }));
    const [request, socket] = await once(proxy, 'connect');
    controller.abort();
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    proxy.close();
    await assert.rejects(asking);
    assert.equal(request.url, target);
  });

  it('goes through a proxy, but never to a server on this machine', async () => {
    const [server, proxy] = [await serve(says()), await serve(says())];
    const env = { BUREAU_MODEL: 'main', HTTP_PROXY: proxy.origin };
    await modelsFromEnvironment({ ...env, OPENAI_BASE_URL: 'http://model.test' }).ask(question());
    assert.deepEqual([proxy.requests.length, server.requests.length], [1, 0]);
    await modelsFromEnvironment({ ...env, OPENAI_BASE_URL: server.url }).ask(question());
    assert.deepEqual([proxy.requests.length, server.requests.length], [1, 1]);
  });

  it('keeps the hosts in NO_PROXY from the proxy', () => {
    assert.match(proxyOptions({ NO_PROXY: 'a.test' }).noProxy!, /^a\.test,/);
    assert.equal(proxyOptions({ no_proxy: '*' }).noProxy, '*');
  });
});

describe('doctor', () => {
  afterEach(closeServers);

  it('says what to set when nothing is', async () => {
    const { ok, checks } = await doctor({});
    assert.equal(ok, false);
    assert.match(checks[0]!.detail, /BUREAU_MODEL/);
  });

  it('tries each model, and names what is wrong with the one that fails', async () => {
    const { url } = await serve(says('{"ready":true}'), fails(404, 'model "typo" not found'));
    const env = { OPENAI_BASE_URL: url, BUREAU_MODEL: 'main', BUREAU_FALLBACKS: 'typo' };
    const { ok, checks } = await doctor(env);
    assert.deepEqual([ok, ...checks.map((check) => check.ok)], [false, true, true, false]);
    assert.match(checks[2]!.detail, /typo at .*no such model/);
  });
});
