import assert from 'node:assert/strict';
import { mock } from 'node:test';
import fc from 'fast-check';
import type { Event } from '../../../src/core/event';
import type { Update } from '../../../src/runtime/api';
import { applyChange } from '../../../src/vscode/panel/changes';
import { BATCH_MS, Feed, GONE } from '../../../src/vscode/panel/feed';
import type { ToWebview } from '../../../src/vscode/panel/protocol';
import { after, assigned, finding, finished, spent, writing } from './tickets';

/** A feed between a runtime that the test plays and a webview that applies what it is sent. */
function connect() {
  const listeners = new Set<(update: Update) => void>();
  const link = {
    ticket: writing(),
    posted: [] as ToWebview[],
    listeners,
    emit: (update: Update) => listeners.forEach((listener) => listener(update)),
    stream: (text: string, step = 's1') => link.emit({ type: 'draft', id: 't1', step, text }),
    journal(...events: Event[]) {
      link.ticket = after(link.ticket, ...events);
      link.emit({ type: 'ticket', ticket: link.ticket, events });
    },
  };
  const source = {
    get: () => link.ticket,
    owns: () => true,
    subscribe(listener: (update: Update) => void) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
  const feed = new Feed('t1', source, (message) => {
    link.posted.push(message);
    if (message.type === 'changes')
      webview.view = message.changes.reduce(applyChange, webview.view);
  });
  const webview = { view: feed.start()! };
  return { link, feed, webview };
}

const flush = (): void => mock.timers.tick(BATCH_MS);

describe("the panel's feed", () => {
  beforeEach(() => mock.timers.enable({ apis: ['setTimeout'] }));
  afterEach(() => mock.timers.reset());

  it('sends a burst of tokens as one message that holds only the new text', () => {
    const { link } = connect();
    link.stream('Fares');
    flush();
    for (const text of ['Fares rose', 'Fares rose by', 'Fares rose by half']) link.stream(text);
    flush();
    assert.deepEqual(link.posted.slice(1), [
      {
        type: 'changes',
        changes: [{ type: 'stream', step: 's1', keep: 5, text: ' rose by half' }],
      },
    ]);
  });

  it('sends nothing for another ticket, or for an update that changes nothing shown', () => {
    const { link } = connect();
    link.emit({ type: 'draft', id: 't2', step: 's1', text: 'Other' });
    link.journal();
    flush();
    assert.deepEqual(link.posted, []);
  });

  it('shows why a step waits until its text arrives', () => {
    const { link, webview } = connect();
    link.emit({ type: 'waiting', id: 't1', step: 's1', reason: 'Rate limited' });
    // The cost of the refused call is journalled after the wait has begun.
    link.journal(spent('s1'));
    flush();
    assert.equal(webview.view.steps[0]?.waiting, 'Rate limited');
    link.stream('Fares');
    flush();
    assert.equal(webview.view.steps[0]?.waiting, null);
  });

  it('clears a wait when its reason is empty', () => {
    const { link, webview } = connect();
    const shown = ['Rate limited', ''].map((reason) => {
      link.emit({ type: 'waiting', id: 't1', step: 's1', reason });
      flush();
      return webview.view.steps[0]?.waiting;
    });
    assert.deepEqual(shown, ['Rate limited', null]);
  });

  it('is silent while paused, and starts again with what was streamed meanwhile', () => {
    const { link, feed } = connect();
    link.stream('Fares');
    feed.pause();
    link.stream('Fares rose');
    flush();
    assert.deepEqual(link.posted, []);
    assert.deepEqual(feed.start()?.streams, { s1: 'Fares rose' });
  });

  it('says so when its ticket is deleted, and lets go of the runtime when disposed', () => {
    const { link, feed } = connect();
    link.emit({ type: 'removed', id: 't1' });
    flush();
    assert.deepEqual(link.posted, [{ type: 'empty', reason: GONE }]);
    feed.dispose();
    assert.equal(link.listeners.size, 0);
  });

  it('leaves the webview with the same view as a fresh start, whatever happens', () => {
    const move = fc.tuple(fc.nat(5), fc.constantFrom('', 'a', 'ab', 'abc', 'b🚲'), fc.nat());
    const property = fc.property(fc.array(move, { maxLength: 60, size: 'max' }), (moves) => {
      const { link, feed, webview } = connect();
      moves.forEach(([kind, text, pick], index) => {
        const step = link.ticket.steps[pick % link.ticket.steps.length]!.id;
        if (kind === 0) link.journal(assigned(`s${index + 2}`));
        else if (kind === 1) link.journal(finished(step));
        else if (kind === 2) link.stream(text, step);
        else if (kind === 3) link.emit({ type: 'waiting', id: 't1', step, reason: text });
        else if (kind === 4)
          link.journal({ type: 'raised', findings: [finding(index)], versions: {} });
        else flush();
      });
      flush();
      assert.deepEqual(webview.view, feed.start());
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('keeps the view and its messages small through 50,000 events', () => {
    const { link, webview } = connect();
    for (let index = 0; index < 2500; index++) {
      const step = `s${index + 2}`;
      const calls = Array<Event>(16).fill(spent(step));
      link.journal(assigned(step), { type: 'steered', text: `Steer ${index}` }, ...calls);
      link.stream('word '.repeat(200), step);
      link.journal({ type: 'raised', findings: [finding(index)], versions: {} }, finished(step));
      if (index % 10 === 9) flush();
    }
    assert.equal(webview.view.fields.usage.calls, 40_000);
    assert.equal(link.posted.length, 250);
    assert.deepEqual(webview.view.streams, {});
    assert.ok(JSON.stringify(webview.view).length < 150_000);
    assert.ok(JSON.stringify(link.posted.at(-1)).length < 50_000);
  });
});
