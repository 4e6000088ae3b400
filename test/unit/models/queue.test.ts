import assert from 'node:assert/strict';
import { mock } from 'node:test';
import { setImmediate as turn } from 'node:timers/promises';
import type { Backend, Call, Ending } from '../../../src/models/backend';
import { Fault } from '../../../src/models/fault';
import { modelsOf, question } from './support/asking';
import { GOOD } from './support/server';

const SECOND = 1000;
let endpoints = 0;

function backend(send: (call: Call) => Promise<Ending>, local = false): Backend {
  const profile = async () => ({ window: 8192, reasoningTokens: 0 });
  return { name: 'main', endpoint: `clocked ${endpoints++}`, local, concurrency: 8, profile, send };
}

function after(milliseconds: number, call: Call): Promise<void> {
  return new Promise((resolve, reject) => {
    setTimeout(resolve, milliseconds);
    call.signal.addEventListener('abort', () => reject(call.signal.reason));
  });
}

async function answer(call: Call, milliseconds = SECOND): Promise<Ending> {
  await after(milliseconds, call);
  call.onText(GOOD);
  return { reason: 'stop' };
}

async function pass(seconds: number): Promise<void> {
  for (let second = 0; second <= seconds; second++) {
    await turn();
    if (second < seconds) mock.timers.tick(SECOND);
  }
}

describe('time', () => {
  beforeEach(() => mock.timers.enable({ apis: ['setTimeout', 'setInterval', 'Date'] }));
  afterEach(() => mock.timers.reset());

  it('holds the whole queue on a 429, then widens it one request at a time', async () => {
    const starts: number[] = [];
    const limited = backend(async (call) => {
      starts.push(Date.now() / SECOND);
      if (Date.now() > 0) return answer(call);
      await after(SECOND, call);
      throw new Fault('throttled', 'Slow down.', { retryAfter: 20 * SECOND });
    });
    // Each step has a ticket of its own, and they meet only in the endpoint's queue.
    const steps = Array.from({ length: 10 }, () => question());
    const done = Promise.all(steps.map((step) => modelsOf(limited).ask(step)));
    await pass(30);
    await done;
    assert.deepEqual(starts.slice(8), [21, 22, 22, 23, 23, 23, 23, 24, 24, 24]);
    assert.ok(steps.every(({ waits }) => waits.includes('Waiting 20 s for the rate limit')));
  });

  for (const [unit, limit] of Object.entries({ requests: 10, tokens: 2500 })) {
    it(`uses about 70% of an advertised limit on ${unit}`, async () => {
      let sent = 0;
      const models = modelsOf(
        backend((call) => {
          sent++;
          call.onHeaders(new Headers({ [`x-ratelimit-limit-${unit}`]: String(limit) }));
          return answer(call);
        }),
      );
      const first = models.ask(question());
      await pass(1);
      const done = Promise.all([
        first,
        ...Array.from({ length: 11 }, () => models.ask(question())),
      ]);
      await pass(58);
      assert.equal(sent, 7);
      await pass(5);
      await done;
    });
  }

  it('lets a cancelled step leave a held queue, having spent nothing more', async () => {
    const fault = new Fault('throttled', 'Slow down.', { retryAfter: 60 * SECOND });
    const controller = new AbortController();
    const step = question({ signal: controller.signal });
    const asking = modelsOf(backend(() => Promise.reject(fault))).ask(step);
    await pass(1);
    controller.abort();
    await assert.rejects(asking, { name: 'AbortError' });
    assert.equal(step.reserved.length, 1);
  });

  it('waits for a local model that is silent for six minutes, showing progress', async () => {
    const step = question();
    const asking = modelsOf(backend((call) => answer(call, 361 * SECOND), true)).ask(step);
    await pass(361);
    await asking;
    assert.equal(step.reserved.length, 1);
    assert.equal(step.waits.at(-1), 'The model is reading the prompt (6 min)');
  });

  const troubles: [string, (call: Call) => void, number, RegExp][] = [
    ['never begins', () => undefined, 300, /No reply began in 5 min/],
    ['stalls', (call) => call.onText('{'), 60, /stalled for 1 min/],
    ['never ends', (call) => setInterval(() => call.onThought('.'), SECOND), 900, /not finished/],
  ];
  for (const [what, begin, seconds, words] of troubles) {
    it(`gives up on a hosted reply that ${what}`, async () => {
      const stuck = backend((call) => {
        begin(call);
        return answer(call, 9999 * SECOND);
      });
      const controller = new AbortController();
      const step = question({ signal: controller.signal });
      const asking = assert.rejects(modelsOf(stuck).ask(step));
      await pass(seconds - 1);
      assert.equal(step.spent.length, 0);
      await pass(1);
      assert.match(step.waits.at(-1)!, words);
      controller.abort();
      await asking;
    });
  }
});
