import assert from 'node:assert/strict';
import { BureauError } from '../../../src/core/errors';
import { mermaidOf, researchTree } from '../../../src/core/graph';
import { planText } from '../../../src/core/plan';
import { draftOf } from '../../../src/core/proposal';
import type { Ticket } from '../../../src/core/ticket';
import type { Request } from '../../../src/runtime/api';
import { gate, openDesk } from '../../support/desk';
import type { Call, Script } from '../../support/script';

const SOURCES = {
  'ferry.md': 'A ferry ticket costs 90 crowns.\n',
  'train.md': 'The train fare is 130 crowns.\n',
  'weather.md': 'Storms close the harbour in winter.\n',
  'bicycles.md': 'Bicycles travel free.\n',
  'parking.md': 'Parking needs a permit.\n',
};
const PLAN = [
  ['Ferry', 'ferry ticket'],
  ['Train', 'train fare'],
  ['Weather', 'storms harbour'],
];
const questionIn = ({ user }: Call) => /^Question: (.*)/m.exec(user)![1];
const picks = (gaps: string[] = [], confidence = 'high') => ({
  picks: [1],
  gaps,
  contribution: 'Noted.',
  confidence,
});
const branchesOf = ({ steps }: Ticket) =>
  steps.flatMap(({ task, state }) =>
    task.type === 'search' && state !== 'withdrawn' ? `${task.origin}: ${task.question}` : [],
  );

function researching(script: Script = {}, more = {}) {
  const lead = () => ({
    questions: PLAN.map(([section, question]) => ({ section, question, keywords: '' })),
  });
  const desk = openDesk({ ...SOURCES, ...more }, { lead, ...script });
  const request = (fields: Partial<Request> = {}) => ({
    objective: 'How to reach the island',
    team: 'deep-research',
    out: 'out.md',
    ...fields,
  });
  return { ...desk, request, research: (fields?: Partial<Request>) => desk.run(request(fields)) };
}

describe('deep research', () => {
  it('writes its sections together, then opens with the answer and ends with what is unknown', async () => {
    const ticket = await researching().research();
    assert.deepEqual(draftOf(ticket.proposal[0]).match(/^#+ .*/gm), [
      '# Report',
      '## Ferry',
      '## Train',
      '## Weather',
      '## Not established',
    ]);
    assert.equal(researchTree(ticket).length, 3);
    assert.match(
      mermaidOf({ ...ticket, objective: 'a "b" (c)' }),
      /^mindmap\n {2}root\(\("a #34;b#34; #40;c#41;"\)\)\n {4}s2\["ferry ticket"\]\n {6}e1\("ferry.md, line 1"\)/,
    );
  });

  it('follows up only what no other branch has found', async () => {
    const ticket = await researching({
      researcher: (call) =>
        picks(
          questionIn(call) === 'ferry ticket'
            ? ['What is the train fare?', 'Do bicycles travel?']
            : [],
        ),
    }).research();
    assert.deepEqual(branchesOf(ticket).slice(3), ['follow-up: Do bicycles travel?']);
    assert.deepEqual(
      [researchTree(ticket)[0].children[0].evidence[0].path, ticket.gaps],
      ['bicycles.md', []],
    );
  });

  it('splits by rule when the lead fails, and shows a poor split without stopping', async () => {
    const failed = await researching({
      lead: () => Promise.reject(new BureauError('model', 'Down.')),
    }).research({ objective: 'The ferry' });
    assert.deepEqual(
      [failed.status, failed.gaps[0]],
      ['confirmed', 'The lead gave no usable plan, so the question was split by rule.'],
    );
    const poor = await researching({
      lead: () => ({ questions: [{ section: 'A', question: 'ferry', keywords: '' }] }),
    }).research();
    assert.deepEqual([poor.status, /only 1 of the 3/.test(poor.gaps[0])], ['confirmed', true]);
  });

  it('shows earlier results to later workers only in sequential and hybrid modes', async () => {
    for (const [mode, expected] of [
      ['parallel', [0, 0, 0]],
      ['hybrid', [0, 0, 2]],
      ['sequential', [0, 1, 2]],
    ] as const) {
      const desk = researching({ researcher: () => picks() });
      await desk.research({ tree: { mode, workers: 2 } });
      assert.deepEqual(
        desk.promptsOf('researcher').map((prompt) => prompt.split('Noted.').length - 1),
        expected,
      );
    }
  });

  it('has no passage read by two branches at once', async () => {
    const lead = () => ({
      questions: ['ferry ticket crowns', 'train fare crowns'].map((question) => ({
        section: question,
        question,
        keywords: '',
      })),
    });
    const desk = researching({ lead });
    await desk.research();
    assert.deepEqual(
      desk
        .promptsOf('researcher')
        .map((prompt) => prompt.match(/\w+\.md/g))
        .sort(),
      [['ferry.md'], ['train.md']],
    );
  });

  it('tries a failed branch once more, and tells the writer where sources disagree', async () => {
    const desk = researching(
      {
        researcher: (call) =>
          questionIn(call) === 'storms harbour' ? Promise.reject(new Error('Down.')) : undefined,
      },
      { 'leaflet.md': 'A ferry ticket costs 75 crowns.\n' },
    );
    const ticket = await desk.research();
    assert.match(
      branchesOf(ticket).slice(3).join('\n'),
      /^critique: Once more: storms harbour\ncritique: Which is right: .*90.*75/,
    );
    assert.ok(ticket.evidence.some(({ path }) => path === 'weather.md'));
    assert.ok(
      desk.promptsOf('composer').some((prompt) => prompt.includes('sources disagree: E1 and E2')),
    );
  });

  it('makes a branch of a steer at once, and drops a branch on request', async () => {
    const held = gate();
    const desk = researching({ researcher: held.wait });
    const { id } = await desk.runtime.start(desk.request());
    await held.reached;
    const steered = await desk.runtime.act(id, { type: 'steer', text: 'Cover parking' });
    assert.deepEqual(
      [branchesOf(steered).at(-1), steered.steers[0].step],
      ['steer: Cover parking', 's5'],
    );
    await desk.runtime.act(id, { type: 'drop', step: 's3' });
    held.open();
    assert.deepEqual(
      (await desk.runtime.settled(id)).evidence.map(({ path }) => path),
      ['ferry.md', 'weather.md', 'parking.md'],
    );
  });

  it('gathers evidence for a late steer before the text is redone, or says why not', async () => {
    const desk = researching();
    const { id } = await desk.research({ tree: { total: 4 } });
    await desk.act(id, { type: 'steer', text: 'Cover parking' });
    assert.match(desk.promptsOf('reviser')[0], /Parking needs a permit/);
    const { steers } = await desk.act(id, { type: 'steer', text: 'Cover bicycles' });
    assert.equal(steers[1].note, 'No branch was made, as the budget ran out.');
    assert.match(desk.promptsOf('reviser').at(-1)!, /Cover bicycles/);
  });

  it('stops for the user to edit the plan, and then the brief', async () => {
    const desk = researching();
    const planned = await desk.research({ tree: { checkpoints: 'each_phase' } });
    assert.deepEqual([planned.blocked?.checkpoint, desk.agents()], ['plan', ['lead']]);
    await desk.act(planned.id, {
      type: 'edit-plan',
      text: `${planText(planned).replace(/## Train\n\n.*/, '')}\r\n## Parking\r\n`,
    });
    const briefed = await desk.act(planned.id, { type: 'resume' });
    assert.deepEqual(
      [briefed.blocked?.checkpoint, branchesOf(briefed)],
      ['brief', ['plan: ferry ticket', 'plan: storms harbour', 'plan: Parking']],
    );
    await desk.act(planned.id, { type: 'edit-brief', strike: [2], add: ['We leave in May.'] });
    const text = draftOf((await desk.act(planned.id, { type: 'resume' })).proposal[0]);
    assert.deepEqual([/Storms/.test(text), /in May/.test(text)], [false, true]);
  });

  it('cites a calculation like other evidence, and refuses one with a figure from nowhere', async () => {
    const calculations = [
      {
        label: 'Per cent saved by ferry',
        from: [1, 2],
        script: 'Math.round((1 - 90 / 130) * 100)',
      },
      { label: 'Invented', from: [1], script: '90 * 37' },
    ];
    const desk = researching({ analyst: () => ({ calculations }) });
    const ticket = await desk.research();
    await desk.runtime.accept(ticket.id);
    assert.match(
      desk.read('out.md'),
      /Per cent saved by ferry: 31,.*\[\^2\]: Calculated as .*ferry\.md#L1\) and .*train\.md#L1\)/s,
    );
    assert.deepEqual(ticket.gaps, [
      'The calculation of “Invented” failed. 37 is not in the evidence that it cites.',
    ]);
  });

  it('builds on an earlier ticket’s evidence where the source is unchanged, and only in its workspace', async () => {
    const desk = researching();
    const { id } = await desk.research();
    desk.write({ 'train.md': 'The train fare is 140 crowns.\n' });
    const { recalled } = await desk.research({ buildOn: [id] });
    assert.deepEqual(
      recalled.map(({ path }) => path),
      ['ferry.md', 'weather.md'],
    );
    await assert.rejects(
      openDesk(SOURCES, {}, { stateDir: desk.stateDir }).run(desk.request({ buildOn: [id] })),
      /no ticket/,
    );
  });
});
