import assert from 'node:assert/strict';
import { createHash, randomBytes } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mock } from 'node:test';
import { BuiltinBackend } from '../../../src/models/builtin/backend';
import { type Weights, weightsOf } from '../../../src/models/builtin/catalog';
import { download } from '../../../src/models/builtin/download';
import { patientFetch } from '../../../src/models/network';
import { modelsOf, question, rejectsAs } from './support/asking';
import { type Answer, closeServers, fails, type Server, serve } from './support/server';

const BYTES = randomBytes(300_000);
const fetch = patientFetch({});

/** Like the hub, it redirects to storage, which sends at most `limit` bytes a connection. */
function hub({ limit = Infinity, ranges = true, bytes = BYTES } = {}): Answer {
  return (response, { path, headers }) => {
    if (path !== '/storage') {
      const tag = `"${createHash('sha256').update(BYTES).digest('hex')}"`;
      const linked = { 'x-linked-size': BYTES.length, 'x-linked-etag': tag };
      return response.writeHead(302, { location: '/storage', ...linked }).end();
    }
    const start = ranges ? Number(/\d+/.exec(headers.range ?? '0')) : 0;
    response.writeHead(ranges ? 206 : 200, { 'content-length': bytes.length - start });
    if (start + limit >= bytes.length) return response.end(bytes.subarray(start));
    response.write(bytes.subarray(start, start + limit));
    return setTimeout(() => response.destroy(), 30);
  };
}

describe('the built-in model', () => {
  let folder: string;
  let backend: BuiltinBackend | undefined;
  beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'bureau-models-'))));
  afterEach(() => {
    mock.timers.reset();
    backend?.unload();
    closeServers();
    rmSync(folder, { recursive: true });
  });

  function builtin(weights: Weights = { name: 'tiny', path: __filename }) {
    backend = new BuiltinBackend({ weights, engine: join(__dirname, 'support/engine.mjs'), fetch });
    return modelsOf(backend);
  }

  async function fetchFrom({ url }: Server, stopEarly = false): Promise<Buffer> {
    const path = join(folder, 'model.gguf');
    const controller = new AbortController();
    const onProgress = (): void => (stopEarly ? controller.abort() : undefined);
    await download({ url, path, fetch, signal: controller.signal, onProgress });
    return readFileSync(path);
  }

  it('downloads once for steps that start together, with progress', async () => {
    const server = await serve(hub());
    const models = builtin(
      weightsOf('small', { HF_ENDPOINT: server.origin, BUREAU_MODELS_DIR: folder }),
    );
    const steps = [question(), question()];
    await Promise.all(steps.map((step) => models.ask(step)));
    assert.equal(server.requests.filter(({ path }) => path === '/storage').length, 1);
    assert.match(steps[0]!.waits.at(-1)!, /Downloading Qwen3 1.7B: 100%/);
  });

  it('goes on with a download whose connection keeps dropping', async () => {
    assert.ok(BYTES.equals(await fetchFrom(await serve(hub({ limit: 70_000 })))));
  });

  for (const ranges of [true, false]) {
    it(`finishes a cancelled download from a server ${ranges ? 'with' : 'without'} ranges`, async () => {
      await assert.rejects(fetchFrom(await serve(hub({ limit: 70_000 })), true));
      assert.match(readdirSync(folder).join(), /^[^,]+\.part$/);
      const server = await serve(hub({ ranges }));
      assert.ok(BYTES.equals(await fetchFrom(server)));
      assert.match(server.requests.at(-1)!.headers.range!, /^bytes=[1-9]/);
    });
  }

  it('lets two windows download the same file at once', async () => {
    const server = await serve(hub({ limit: 70_000 }));
    const copies = await Promise.all([fetchFrom(server), fetchFrom(server)]);
    assert.ok(copies.every((copy) => BYTES.equals(copy)));
    assert.deepEqual(readdirSync(folder), ['model.gguf']);
  });

  it('throws away a download that arrives damaged', async () => {
    await assert.rejects(
      fetchFrom(await serve(hub({ bytes: randomBytes(BYTES.length) }))),
      /damaged/,
    );
    assert.deepEqual(readdirSync(folder), []);
  });

  it('explains a refused download and a missing file', async () => {
    const { url } = await serve(fails(403, 'No'));
    const path = join(folder, 'none.gguf');
    await rejectsAs(
      'setup',
      /status 403.*GGUF/,
      builtin({ name: 'tiny', path, url }).ask(question()),
    );
    await rejectsAs(
      'setup',
      /no file .*none.gguf/,
      builtin({ name: 'tiny', path }).ask(question()),
    );
  });

  it('says how to get a missing engine, before it downloads anything', async () => {
    const server = await serve(hub());
    const weights = weightsOf('', { HF_ENDPOINT: server.origin, BUREAU_MODELS_DIR: folder });
    const models = modelsOf(
      new BuiltinBackend({ weights, engine: join(folder, 'engine.mjs'), fetch }),
    );
    const { peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
    const advice = `bureau-${process.platform}.*vsix.*node-llama-cpp@${peerDependencies['node-llama-cpp']}`;
    await rejectsAs('setup', new RegExp(advice), models.ask(question()));
    assert.deepEqual(server.requests, []);
  });

  it('turns a crash into a failed call, and works afterwards', async () => {
    const models = builtin();
    await rejectsAs('model', /crashed/, models.ask(question({ user: 'crash' })));
    await models.ask(question());
  });

  it('stays loaded between calls, and unloads when idle or cancelled', async () => {
    mock.timers.enable({ apis: ['setTimeout'] });
    const models = builtin();
    const processId = async (): Promise<string> => (await models.ask(question())).reply.answer;
    const first = await processId();
    assert.equal(await processId(), first);
    mock.timers.tick(5 * 60_000);
    const second = await processId();
    assert.notEqual(second, first);

    const controller = new AbortController();
    const { signal } = controller;
    await assert.rejects(
      models.ask(question({ user: 'hang', signal, onText: () => controller.abort() })),
    );
    assert.notEqual(await processId(), second);
  });
});
