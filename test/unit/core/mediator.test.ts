import assert from 'node:assert/strict';
import fc from 'fast-check';
import type { Action } from '../../../src/core/action';
import { admit } from '../../../src/core/admit';
import { apply, openTicket } from '../../../src/core/apply';
import { Support } from '../../../src/core/claim';
import { decide, interrupt } from '../../../src/core/decide';
import { BureauError } from '../../../src/core/errors';
import { Event } from '../../../src/core/event';
import { anchorAt } from '../../../src/core/finding';
import { next } from '../../../src/core/mediator';
import { draftOf, fileAt, pendingHunks } from '../../../src/core/proposal';
import type { Result, Step } from '../../../src/core/step';
import { BLANK_ORDER, isRunning, Ticket, TRANSITIONS } from '../../../src/core/ticket';
import { accept, reject } from '../../../src/core/verdicts';
import { loadCatalog } from '../../../src/runtime/catalog';
import { splice } from '../../../src/text/span';
import { MEDIA } from '../../support/desk';
import { prose, seeded } from '../../support/prose';

type Random = ReturnType<typeof seeded>;
const TEXT = prose(1600);
/** No run of a built-in team on this text, left to itself, assigns more steps than this. */
const MAX_STEPS_UNATTENDED = 60;

function resultFor(ticket: Ticket, { task, receiver }: Step, random: Random): Result {
  const some = <T>(make: (index: number) => T, most: number) =>
    Array.from({ length: random(most + 1) }, (_, index) => make(index));
  const remarks = (path: string, focus: { start: number; end: number }[]) =>
    some(() => {
      const { start } = focus[random(focus.length)];
      const anchor = random(4)
        ? anchorAt(draftOf(fileAt(ticket.proposal, path)), { start, end: start + 1 })
        : null;
      const level = (['must', 'should', 'optional'] as const)[random(3)];
      return {
        level,
        dimension: 'fact' as const,
        path,
        anchor,
        message: `Fault ${'abcdef'[random(6)]}`,
        evidence: [],
        fix: anchor && random(2) ? 'Z' : null,
        author: receiver,
      };
    }, 2);

  switch (task.type) {
    case 'route':
      return { type: 'route', team: ticket.teams[random(ticket.teams.length)].name };
    case 'plan':
      return {
        type: 'plan',
        questions: [0, ...some((index) => index + 1, 3)].map((n) => ({
          question: `Question ${n}`,
          keywords: '',
          section: `Part ${n % 2}`,
        })),
      };
    case 'search': {
      const source = {
        path: 's.md',
        hash: 'h',
        heading: '',
        startLine: 1,
        endLine: 1,
        page: null,
        converted: false,
        trust: 1,
      };
      return {
        type: 'search',
        evidence: some(
          () => ({
            ...source,
            quote: `Fact ${random(99)}.`,
            question: task.question,
            section: task.section,
          }),
          2,
        ),
        needs: some(() => `Need w${random(50)} x${random(50)}`, 2),
        gaps: [],
      };
    }
    case 'calculate':
      return { type: 'calculate', evidence: [], gaps: [] };
    case 'compose':
      return {
        type: 'compose',
        text: `# Title\n\nFirst. [E1]\n\n## More\n\nSecond ${random(99)}.\n`,
      };
    case 'revise': {
      const edits = task.focus
        .filter(() => random(task.focus.length) === 0)
        .map(({ start }) => ({
          start,
          end: start + 1,
          text: `New${random(99)}`,
          reason: 'r',
          findings: task.findings,
        }));
      return { type: 'revise', edits, needs: random(5) ? [] : ['What?'], gaps: [] };
    }
    case 'check':
      return {
        type: 'check',
        known: random(3) ? [] : remarks(task.files[0].path, [{ start: 0, end: 1 }]),
        hints: [],
      };
    case 'factcheck': {
      const claims = some(
        () => ({
          ...task.focus[random(task.focus.length)],
          verdict: Support.options[random(4)],
          reason: '',
          evidence: [],
          sources: [],
        }),
        2,
      );
      return { type: 'factcheck', claims, gaps: [] };
    }
    case 'facts':
      return {
        type: 'facts',
        facts: some(
          (index) => ({
            subject: `Chapter ${index}`,
            field: 'events',
            value: `Event ${random(2)}`,
          }),
          2,
        ),
      };
    case 'present':
      return {
        type: 'present',
        exhibit: {
          shape: 'table',
          title: 'T',
          columns: ['A'],
          rows: [{ label: 'L', cells: ['1'], evidence: [] }],
        },
      };
    case 'reflect':
      return {
        type: 'reflect',
        lessons: some(() => ({ role: 'writer', lesson: `Lesson ${random(3)}` }), 2),
      };
    case 'inspect':
      return {
        type: 'inspect',
        remarks: remarks(task.paths[0], [
          { start: 20, end: 21 },
          { start: 700, end: 701 },
        ]),
      };
    case 'verify': {
      const verdicts = task.findings.map((finding) => ({
        finding,
        verdict: (['confirmed', 'refuted', 'unverified'] as const)[random(3)],
        reason: '',
      }));
      return { type: 'verify', verdicts };
    }
    case 'review':
      return { type: 'review', remarks: remarks(task.path, task.focus), gaps: [] };
  }
}

function actionFor(ticket: Ticket, random: Random): Action {
  const finding = 1 + random(ticket.findings.length);
  const actions: Action[] = [
    { type: 'steer', text: `Steer ${ticket.steers.length}` },
    { type: 'pause' },
    { type: 'settle', side: random(2) },
    { type: 'insert', exhibit: 0 },
    { type: 'drop', step: `s${ticket.steps.length - random(3)}` },
    { type: 'resume' },
    { type: 'resume' },
    { type: 'proceed' },
    random(6) ? { type: 'resume' } : { type: 'cancel' },
    { type: 'send', findings: [finding], comment: random(2) ? 'Why?' : undefined },
    { type: 'fix', finding },
    { type: 'dismiss', finding },
    { type: 'redo', hunk: 1 + random(3), comment: 'No' },
    { type: 'rerun', step: `s${1 + random(ticket.steps.length)}` },
    { type: 'change', objective: random(2) ? ticket.objective : 'Another', constraints: ['short'] },
  ];
  return actions[random(actions.length)];
}

describe('the mediator, under random results, failures and actions', () => {
  it('moves legally, refuses bad results, ends within bounds and replays', async () => {
    const { teams, roles } = await loadCatalog(MEDIA);
    const seen = new Set<string>();

    const property = fc.property(fc.nat(), (seed) => {
      const random = seeded(seed);
      const staff = random(3)
        ? [teams[random(teams.length)]]
        : teams.filter(({ target }) => target !== 'change');
      const tree = {
        mode: (['parallel', 'sequential', 'hybrid'] as const)[random(3)],
        checkpoints: (['minimal', 'minimal', 'each_phase', 'each_critique'] as const)[random(4)],
        workers: 1 + random(4),
        total: 2 + random(10),
        depth: 1 + random(3),
        critique: random(3),
      };
      const isChange = staff[0].target === 'change';
      const order = {
        ...BLANK_ORDER,
        id: 't',
        retrospect: { roles: ['writer'], notes: [] },
        objective: 'Do it',
        constraints: [],
        teams: staff.map((team) => ({
          ...team,
          stages: team.stages.map((stage) => (stage.tree ? { ...stage, tree } : stage)),
        })),
        change: isChange
          ? { message: '', revision: null, thorough: random(2) === 0, skipped: [], keys: [] }
          : null,
        roles: roles.map((role) => ({ ...role, edit: undefined })),
        named: ['doc.md'],
        files: [
          {
            path: 'doc.md',
            text: TEXT,
            selection: isChange || random(4) ? null : { start: 30, end: 900 },
            change: { before: '', renamedFrom: null, deleted: false },
          },
        ],
        out: { path: 'out.md', text: null },
      };
      const files: Record<string, string> = { 'doc.md': TEXT };
      const live = (path: string) => files[path] ?? null;
      const journal: string[] = [];
      let ticket = openTicket(order, 0);
      let stepsAtLastAction = 0;

      function commit(events: Event[]) {
        for (; events.length > 0; events = next(ticket)) {
          for (const event of events) {
            const before = ticket.status;
            ticket = apply(ticket, event, journal.push(JSON.stringify(event)));
            assert.ok(
              before === ticket.status || TRANSITIONS[before].includes(ticket.status),
              `${before} to ${ticket.status}`,
            );
          }
          assert.ok(ticket.steps.length - stepsAtLastAction <= MAX_STEPS_UNATTENDED);
        }
        const hasOpenStep = ticket.steps.some(({ state }) => state === 'open');
        assert.equal(
          hasOpenStep,
          isRunning(ticket),
          'A ticket runs exactly while it has an open step.',
        );
        if (ticket.team?.name === 'deep-research') {
          const branches = ticket.steps.filter(
            ({ task, state }) => task.type === 'search' && state !== 'withdrawn',
          );
          assert.ok(branches.length <= tree.total * ticket.grants);
          assert.ok(
            branches.filter(({ state }) => state === 'open').length <=
              (tree.mode === 'sequential' ? 1 : tree.workers),
          );
          assert.ok(
            branches.every(({ task }) => task.type === 'search' && task.depth <= tree.depth),
          );
        }
        assert.equal(ticket.blocked !== null, ticket.status === 'blocked');
        seen.add(ticket.blocked?.reason ?? ticket.outcome ?? ticket.status);
      }

      function finishAStep() {
        const open = ticket.steps.filter(({ state }) => state === 'open');
        const step = open[random(open.length)];
        const good = {
          step: step.id,
          role: step.receiver,
          result: resultFor(ticket, step, random),
          models: ['m'],
        };
        const foreign: Result =
          step.task.type === 'compose'
            ? { type: 'plan', questions: [] }
            : { type: 'compose', text: 'x' };
        assert.ok('refused' in admit(ticket, { ...good, role: 'intruder' }));
        assert.ok('refused' in admit(ticket, { ...good, result: foreign }));
        for (const stale of ticket.steps.filter(({ state }) => state !== 'open')) {
          assert.ok(
            'refused' in
              admit(ticket, {
                ...good,
                step: stale.id,
                role: stale.receiver,
                result: stale.result ?? good.result,
              }),
          );
        }
        const failure = {
          kind: random(3) ? ('model' as const) : ('budget' as const),
          message: 'Down',
        };
        const admission = admit(
          ticket,
          random(8) ? good : { step: step.id, role: step.receiver, failure },
        );
        assert.ok('events' in admission, JSON.stringify(admission));
        commit(admission.events);
      }

      function actAsUser() {
        stepsAtLastAction = ticket.steps.length;
        const hunks = pendingHunks(ticket.proposal)
          .slice(0, 1)
          .map(({ id }) => id);
        try {
          const roll = random(10);
          if (roll === 0 && isRunning(ticket)) commit(interrupt(ticket));
          else if (roll === 1) commit(reject(ticket, hunks));
          else if (roll > 3) commit(decide(ticket, actionFor(ticket, random), live));
          else {
            for (const { path, expected, splices, intent, events } of accept(
              ticket,
              random(2) ? hunks : undefined,
              live,
            )) {
              files[path] = splice(expected, splices);
              commit([...intent, ...events]);
            }
          }
        } catch (error) {
          if (!(error instanceof BureauError)) throw error;
        }
      }

      commit(next(ticket));
      for (let turn = 0; turn < 40; turn++) {
        if (isRunning(ticket) && random(6)) finishAStep();
        else actAsUser();
      }
      while (isRunning(ticket)) finishAStep();

      if (ticket.status === 'confirmed') {
        assert.deepEqual(
          ticket.steers.filter(({ step }) => step === null),
          [],
          'No steer is lost.',
        );
      }
      const replayed = journal.reduce(
        (now, line, index) => apply(now, Event.parse(JSON.parse(line)), index + 1),
        openTicket(order, 0),
      );
      const stored = (value: Ticket) => Ticket.parse(JSON.parse(JSON.stringify(value)));
      assert.deepEqual(stored(replayed), stored(ticket));
    });

    fc.assert(property, { seed: 2027, numRuns: Number(process.env.CASES ?? 250) });
    const expected = [
      'accepted',
      'budget',
      'cancelled',
      'checkpoint',
      'confirmed',
      'conflict',
      'failed',
      'interrupted',
      'must_findings',
      'no_evidence',
      'paused',
      'review',
    ];
    assert.deepEqual(
      expected.filter((state) => !seen.has(state)),
      [],
    );
  }).timeout(0);
});
