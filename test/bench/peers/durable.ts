// A step that adds 5 KB of state and is on disk before the next begins: Bureau and LangGraph.js.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { NO_USAGE } from '../../../src/core/budget';
import type { Event } from '../../../src/core/event';
import { Order } from '../../../src/core/ticket';
import { openArchive } from '../../../src/runtime/archive';
import { folderWith, openDesk } from '../../support/desk';
import { compare, type Contender } from './table';
import type { Setting } from './trial';

const ID = 'bench';
const textOf = (step: number) => `${step} `.padEnd(5000, 'Five kilobytes of state. ');

/** Resolves to the time that the steps took, once they have been read back from disk. */
type Stepper = (steps: number) => Promise<number>;

function assigned(step: number): Event {
  const task = { type: 'compose', path: 'out.md', part: 'item' } as const;
  const route = { parent: null, sender: 'mediator', receiver: 'writer', visit: 0 } as const;
  return { type: 'assigned', steps: [{ id: `s${step}`, ...route, task, label: 'Write' }] };
}

/** A step's result and the next assignment are one entry. A model's bill is an entry before it. */
function bureau(order: Order, isBilled: boolean): Stepper {
  return async (steps) => {
    const state = folderWith();
    const archive = openArchive(state, () => undefined);
    archive.record(ID, [{ type: 'opened', order: { ...order, id: ID } }, assigned(1)]);
    const startedAt = performance.now();
    for (let index = 1; index <= steps; index++) {
      const step = `s${index}`;
      const attempt = { model: 'scripted', usage: NO_USAGE, sentAt: 0, ms: 0 };
      if (isBilled) archive.record(ID, [{ type: 'spent', step, attempt }]);
      const result = { type: 'compose', text: textOf(index) } as const;
      archive.record(ID, [{ type: 'finished', step, result, models: [] }, assigned(index + 1)]);
    }
    const ms = performance.now() - startedAt;
    const stored = openArchive(state, () => undefined).recorded(ID);
    assert.equal(stored.steps.filter(({ result }) => result).length, steps);
    return ms;
  };
}

/** At its best: DeltaChannel stores only what a step adds. FULL makes it as durable as a journal. */
function langGraph(folder: string): Stepper {
  return async (steps) => {
    const load = createRequire(join(folder, 'package.json'));
    const { Annotation, DeltaChannel, END, START, StateGraph } = load('@langchain/langgraph');
    const { SqliteSaver } = load('@langchain/langgraph-checkpoint-sqlite');
    const file = join(folderWith(), 'checkpoints.db');
    type State = { texts: string[] };

    const open = () => {
      const checkpointer = SqliteSaver.fromConnString(file);
      checkpointer.setup();
      checkpointer.db.pragma('synchronous=FULL');
      const append = (texts: string[], writes: string[][]) => texts.concat(...writes);
      const graph = new StateGraph(Annotation.Root({ texts: () => new DeltaChannel(append) }))
        .addNode('write', ({ texts }: State) => ({ texts: [textOf(texts.length)] }))
        .addEdge(START, 'write')
        .addConditionalEdges('write', ({ texts }: State) => (texts.length < steps ? 'write' : END))
        .compile({ checkpointer });
      return { graph, close: () => checkpointer.db.close() };
    };
    const thread = { configurable: { thread_id: ID } };
    const writer = open();
    const options = { ...thread, durability: 'sync', recursionLimit: steps + 2 };
    const startedAt = performance.now();
    await writer.graph.invoke({ texts: [] }, options);
    const ms = performance.now() - startedAt;
    writer.close();
    const reader = open();
    assert.equal((await reader.graph.getState(thread)).values.texts.length, steps);
    reader.close();
    return ms;
  };
}

function contender(name: string, stepper: Stepper, needs?: string): Contender {
  return {
    name,
    needs,
    async run() {
      // Loading and compiling are not what is measured.
      await stepper(10);
      const figures: Record<string, number> = {};
      for (const steps of [10, 100, 1000])
        figures[`ms a step at ${steps}`] = (await stepper(steps)) / steps;
      return { figures };
    },
  };
}

export async function durable(setting: Setting) {
  const folder = join(setting.peers, 'langgraph');
  const order = Order.parse(await openDesk({ 'doc.md': 'A short text.\n' }).revise());
  const contenders = [
    contender('Bureau', bureau(order, false)),
    contender('Bureau, with a model’s bill', bureau(order, true)),
    contender('LangGraph.js', langGraph(folder), folder),
  ];
  await compare('A durable step that adds 5 KB', setting, contenders, setting.runs);
}
