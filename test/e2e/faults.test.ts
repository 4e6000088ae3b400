import assert from 'node:assert/strict';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { modelsFromEnvironment } from '../../src/cli/environment';
import { contentsOf, openDesk } from '../support/desk';
import { HttpFault, startEndpoint } from '../support/endpoint';
import { seeded } from '../support/prose';
import { answer, type Call } from '../support/script';
import { openTerminal } from '../support/terminal';

const FILES = { 'doc.md': 'It is teh end.\n', 'cache.md': 'The cache answers in 12 ms.\n' };

describe('faults', () => {
  it('resumes after kill -9 at any moment, and repeats no journalled call', async () => {
    const random = seeded(9);
    const endpoint = await startEndpoint({}, 30);
    const { root, start, json } = openTerminal(FILES, endpoint.url);
    const before = contentsOf(root);
    const kills = Number(process.env.KILLS ?? 4);

    for (let killed = 0, round = 0; killed < kills; round++) {
      endpoint.calls.length = 0;
      const { child, ended } = start('run', `Report ${round} on the cache`, '--team', 'report');
      await once(child.stderr, 'data');
      await sleep(random(450));
      child.kill('SIGKILL');
      const { stderr } = await ended;
      const stopped = await json('show', /Ticket (\w+)/.exec(stderr)![1]);
      if (stopped.status === 'confirmed') continue;
      killed++;

      assert.equal(stopped.blocked.reason, 'interrupted');
      const sent = endpoint.calls.length;
      assert.equal((await json('resume', stopped.id)).status, 'confirmed');
      assert.ok(
        endpoint.calls.length - sent <= 5 - stopped.usage.calls,
        `Round ${round} repeated a journalled call.`,
      );
    }
    assert.deepEqual(contentsOf(root), before);
    await endpoint.close();
  }).timeout(0);

  it('confirms tickets while three calls in ten fail in passing ways', async () => {
    const random = seeded(4);
    const soon = { 'retry-after-ms': '5' };
    const flaky = (call: Call) => {
      if (random(10) >= 3) return answer({}, call);
      const status = [429, 500, 502, 503, 0, 0][random(6)];
      return status
        ? Promise.reject(new HttpFault(status, undefined, soon))
        : ['Sure! Here you go.', '{}', '{"text": "cut o'][random(3)];
    };
    const endpoint = await startEndpoint(
      Object.fromEntries(
        ['lead', 'researcher', 'composer', 'reviser', 'editor'].map((agent) => [agent, flaky]),
      ),
    );
    const models = modelsFromEnvironment({
      OPENAI_BASE_URL: endpoint.url,
      BUREAU_MODEL: 'main',
      BUREAU_FALLBACKS: 'spare',
    });
    const desk = openDesk(FILES, {}, { models });
    const count = Number(process.env.TICKETS ?? 12);

    const tickets = await Promise.all(
      Array.from({ length: count }, (_, index) =>
        index % 2
          ? desk.revise('doc.md', `Fix ${index}`)
          : desk.run({ objective: `Report ${index} on the cache`, team: 'report' }),
      ),
    );
    await endpoint.close();
    const blocked = tickets.filter(({ status }) => status !== 'confirmed');
    assert.ok(
      blocked.length <= count / 100,
      blocked.map((ticket) => ticket.blocked?.message).join('\n'),
    );
    for (const { usage, budget } of tickets)
      assert.ok(
        usage.calls <= budget.calls && usage.inputTokens + usage.outputTokens <= budget.tokens,
      );
    assert.equal(
      tickets.reduce((sum, { usage }) => sum + usage.calls, 0),
      endpoint.calls.length,
    );
    if (process.env.TICKETS)
      console.log(
        `${count - blocked.length} of ${count} confirmed, in ${endpoint.calls.length} calls`,
      );
  }).timeout(0);
});
