import assert from 'node:assert/strict';
import { draftOf } from '../../../src/core/proposal';
import { openFindings } from '../../../src/core/ticket';
import { openDesk, scriptedModels, type Files } from '../../support/desk';
import { prose } from '../../support/prose';
import { createRepository } from '../../support/repository';
import { edits, finding, type Script } from '../../support/script';

const TEAM = `description: Writes release notes.
target: new
stages:
  - name: Read
    kind: research
    roles: lead, log-reader
  - name: Write
    kind: write
    roles: [writer]
    approve: true
`;
const ROLE =
  '---\nextends: researcher\nread: CHANGELOG.md\nchecklist: [Keep version numbers]\nmodel: small-one\n---\n\nSkip chores.\n';
const OWN = {
  '.bureau/teams/notes.yaml': TEAM,
  '.bureau/roles/log-reader.md': ROLE,
  'CHANGELOG.md': 'Release 2 is faster.',
  'plans.md': 'Release 3 is secret.',
};
const FACTS = '.bureau/memory/facts.md';

describe('a workspace’s own teams', () => {
  it('run from their files alone, within their roles’ rights, and wait where told to', async () => {
    const preferred: unknown[] = [];
    const desk = openDesk(OWN, { router: () => ({ team: 'notes' }) });
    const models = scriptedModels(desk.script, desk.calls);
    const { run, act } = openDesk(
      desk.root,
      {},
      {
        models: {
          ...models,
          ask: (request) => (preferred.push(request.preferred), models.ask(request)),
        },
      },
    );
    const ticket = await run({ objective: 'Release notes' });
    assert.deepEqual(
      [ticket.blocked?.checkpoint, ticket.evidence.map(({ path }) => path), preferred.at(-1)],
      ['stage', ['CHANGELOG.md'], 'small-one'],
    );
    assert.match(
      desk.calls.at(-1)!.system,
      /You pick evidence.*Skip chores.*- Keep version numbers/s,
    );
    assert.ok(desk.promptsOf('researcher').every((prompt) => !prompt.includes('secret')));
    assert.equal((await act(ticket.id, { type: 'resume' })).status, 'confirmed');
  });

  it('show a lead no heading of a file that it may not read', async () => {
    const desk = openDesk({
      '.bureau/roles/market-lead.md': '---\nextends: lead\nread: job.md\n---\n',
      'resume.md': '# Private life\n\nGo.\n',
      'job.md': '# Duties\n\nGo.\n',
    });
    await desk.run({
      objective: 'Tailor it',
      team: 'tailor',
      files: [{ path: 'resume.md' }, { path: 'job.md' }],
    });
    assert.deepEqual(desk.promptsOf('lead')[0].match(/Private|Duties/g), ['Duties']);
  });

  it('show a fact-checker no changed source that it may not read', async () => {
    const desk = openDesk({ 'doc.md': 'The limit is 3.\n', 'limit.txt': 'The limit is 3.\n' });
    const checked = await desk.run({
      objective: 'Check',
      team: 'fact-check',
      files: [{ path: 'doc.md' }],
    });
    await desk.runtime.accept(checked.id);
    desk.write({
      'limit.txt': 'The limit is 77.\n',
      '.bureau/roles/fact-checker.md': '---\nagent: verifier\nread: doc.md\n---\nCheck.',
    });
    const { stale } = await desk.runtime.settled((await desk.runtime.refresh([])).id);
    assert.equal(stale.length, 1);
    assert.ok(desk.promptsOf('checker').every((prompt) => !prompt.includes('77')));
  });

  it('review a change after noting facts', async () => {
    const repository = createRepository({
      '.bureau/teams/noted.yaml':
        'description: x\ntarget: change\nstages:\n- {name: F, kind: facts, roles: world}\n- {name: R, kind: review, roles: correctness}',
    });
    repository.write({ 'a.js': 'run();\n' });
    const { status, reports } = await openDesk(repository.root).run({
      objective: '',
      team: 'noted',
      change: { kind: 'uncommitted' },
    });
    assert.deepEqual(
      [status, reports[0].coverage.map(({ path }) => path)],
      ['confirmed', ['a.js']],
    );
  });

  it('load as people save them', async () => {
    const saved = (text: string) => `\uFEFF\n${text}\n\n`.replaceAll('\n', ' \r\n');
    const desk = openDesk({
      '.bureau/teams/notes.YML': saved(`# Mine\nname: notes\n${TEAM}`),
      '.bureau/roles/log-reader.md': saved(ROLE),
    });
    const { teams, problems } = await desk.runtime.catalog();
    assert.deepEqual([problems, teams.some(({ name }) => name === 'notes')], [[], true]);
  });

  const mistakes: [string, Files, RegExp][] = [
    [
      'an unquoted glob',
      { '.bureau/roles/log-reader.md': ROLE.replace('CHANGELOG.md', '*.md') },
      /log-reader\.md:3: Put a value that starts with \* in quotes/,
    ],
    [
      'an unknown role',
      { '.bureau/teams/notes.yaml': TEAM.replace('[writer]', '[wrtier]') },
      /notes\.yaml:9: There is no role named "wrtier"/,
    ],
    [
      'a misspelt setting',
      { '.bureau/teams/notes.yaml': TEAM.replace('approve', 'aprove') },
      /notes\.yaml:10: There is no setting named "aprove"/,
    ],
    [
      'a wrong kind',
      { '.bureau/teams/notes.yaml': TEAM.replace('kind: write', 'kind: Write') },
      /notes\.yaml:8: kind: .*"write"/,
    ],
    [
      'a tab',
      { '.bureau/teams/notes.yaml': TEAM.replace('    kind: write', '\tkind: write') },
      /notes\.yaml:8: Tabs/,
    ],
    [
      'a role in the wrong stage',
      { '.bureau/teams/notes.yaml': TEAM.replace('[writer]', '[editor]') },
      /notes\.yaml:9: The agent of "editor" is editor/,
    ],
    [
      'a cycle',
      { '.bureau/roles/researcher.md': '---\nextends: log-reader\n---\nX' },
      /log-reader\.md:2: .*cycle: log-reader → researcher → log-reader/,
    ],
    [
      'an excess right',
      { '.bureau/roles/log-reader.md': ROLE.replace('read:', 'edit:') },
      /log-reader\.md:3: Only a writer may edit/,
    ],
    [
      'a path outside',
      { '.bureau/roles/log-reader.md': ROLE.replace('CHANGELOG.md', '../x') },
      /log-reader\.md:3: .*outside the workspace/,
    ],
    [
      'an endpoint',
      { '.bureau/roles/log-reader.md': ROLE.replace('small-one', 'x@https://example.com') },
      /log-reader\.md:5: .*not an endpoint/,
    ],
    [
      'no front matter',
      { '.bureau/roles/log-reader.md': 'Skip chores.' },
      /log-reader\.md:1: A role starts with/,
    ],
  ];
  for (const [name, files, message] of mistakes) {
    it(`are refused for ${name}, with the file and line`, async () => {
      await assert.rejects(
        openDesk({ ...OWN, ...files }).run({ objective: 'Notes', team: 'notes' }),
        message,
      );
    });
  }
});

describe('shared memory', () => {
  const origins = (characters: string): Script => ({
    keeper: ({ system }) =>
      system.includes('characters of')
        ? { facts: [{ subject: 'the hero', field: 'Origin', value: characters }] }
        : undefined,
  });
  const STORY = { objective: 'A tale', team: 'story', out: 'tale.md' };

  it('catches two values for one fact before any chapter is written, and keeps the user’s choice', async () => {
    const desk = openDesk({}, origins('the tropics'));
    const { id, blocked } = await desk.run(STORY);
    assert.match(
      blocked!.message,
      /Hero · origin:\n1\. the frozen north \(world\)\n2\. the tropics \(characters\)/,
    );
    assert.ok(!desk.agents().includes('composer'));
    await desk.act(id, { type: 'settle', side: 1 });
    assert.match(desk.promptsOf('composer')[0], /origin: the tropics/);
    await desk.runtime.accept(id);
    assert.match(desk.read(FACTS), /\| Hero \| origin \| the tropics \| user \| 2\.\w+ \|/);
  });

  it('settles by weight, lets the user’s own row win, and records each rule', async () => {
    const heavy = await openDesk(
      {
        '.bureau/roles/characters.md': '---\nagent: keeper\nweight: 2\n---\nThe characters of it.',
      },
      origins('the tropics'),
    ).run(STORY);
    assert.deepEqual(
      [heavy.status, heavy.facts[0].value, heavy.rulings[0].rule],
      ['confirmed', 'the tropics', 'weight'],
    );
    const table =
      'My notes.\n\nSubject | Field | Value\n--|--|--\nHero | origin | the coast\n\nMore | notes.\n';
    const desk = openDesk({ [FACTS]: table }, origins('the tropics'));
    const ticket = await desk.run(STORY);
    await desk.runtime.accept(ticket.id);
    assert.deepEqual(
      ticket.rulings.map(({ rule }) => rule),
      ['user', 'user'],
    );
    assert.match(
      desk.read(FACTS),
      /^My notes\.\n.*Hero \| origin \| the coast\n\| Chapter 1 .*\n\nMore \| notes\.\n$/s,
    );
  });

  it('loses neither change when two writers change the same words', async () => {
    const desk = openDesk(
      {},
      {
        reviser: ({ system, user }) => {
          if (user.includes('Another writer')) return edits([1, 'traveller', 'weary traveller']);
          return edits([2, 'hero', system.includes('slurs') ? 'traveller' : 'weary one']);
        },
      },
    );
    const ticket = await desk.run(STORY);
    assert.match(draftOf(ticket.proposal[0]), /The weary traveller walks on/);
    assert.deepEqual(
      [ticket.status, ticket.rulings[0].rule, openFindings(ticket)],
      ['confirmed', 'in-turn', []],
    );
  });

  it('keeps the prompt for chapter 30 within 1.2 times that for chapter 5', async () => {
    let summary = '';
    const desk = openDesk(
      {},
      {
        keeper: ({ system }) =>
          system.includes('"Chapter 1"')
            ? {
                facts: Array.from({ length: 30 }, (_, index) => ({
                  subject: `Chapter ${index + 1}`,
                  field: 'events',
                  value: 'The hero travels on.',
                })),
              }
            : undefined,
        // This model ignores the limit on its summary.
        composer: ({ user }) => ({
          text: `## ${/Write only (.*),/.exec(user)![1]}\n\n${prose(300, 0, summary.length)}`,
          summary: (summary += prose(40, 0, summary.length)),
        }),
      },
    );
    const ticket = await desk.run(STORY);
    const prompts = desk.promptsOf('composer');
    assert.deepEqual(
      draftOf(ticket.proposal[0])
        .match(/Chapter \d+/g)!
        .slice(8, 11),
      ['Chapter 9', 'Chapter 10', 'Chapter 11'],
    );
    assert.ok(prompts.length === 30 && prompts[29].length <= 1.2 * prompts[4].length);
  });

  it('checks text against banned terms, and shows the editor the facts that it mentions', async () => {
    const memory = {
      '.bureau/memory/banned.md': '- Github -> GitHub\n- simply\n',
      [FACTS]: '| Acme | spelling | ACME |\n| Other | colour | red |\n',
    };
    const desk = openDesk({
      ...memory,
      'doc.md': 'Simply use Github, [GitHub](https://github.com) or Acme.\n',
    });
    const { findings } = await desk.proofread();
    assert.deepEqual(
      findings.map(({ anchor, fix }) => [anchor?.quote, fix]),
      [
        ['Simply', null],
        ['Github', 'GitHub'],
      ],
    );
    assert.deepEqual(
      [/ACME/.test(desk.calls[0].user), /red/.test(desk.calls[0].user)],
      [true, false],
    );
  });

  it('turns a hunk rejected with a comment into a lesson for that role alone', async () => {
    const desk = openDesk({ 'doc.md': 'It is teh end.\n' });
    const { id } = await desk.revise();
    await desk.act(id, { type: 'redo', hunk: 1, comment: 'Use shorter words' });
    const reflection = await desk.runtime.settled((await desk.runtime.reflect(id)).id);
    assert.match(desk.promptsOf('reflector')[0], /reviser: .*Use shorter words/);
    await desk.runtime.accept(reflection.id);
    desk.calls.length = 0;
    await desk.revise('doc.md', 'Again');
    assert.deepEqual(
      desk.calls.map(({ agent, system }) => [agent, system.includes('Prefer short words.')]),
      [
        ['reviser', true],
        ['editor', false],
      ],
    );
  });
});

describe('reflection', () => {
  it('can propose a change to the team, as the workspace’s own copy of it', async () => {
    const team = { stage: 'Write', change: 'wait for approval', why: 'Every hunk was rejected' };
    const desk = openDesk(
      { 'doc.md': 'It is teh end.\n' },
      { reflector: () => ({ lessons: [], team }) },
    );
    const { id } = await desk.runtime.reject((await desk.revise()).id);
    await desk.runtime.accept((await desk.runtime.settled((await desk.runtime.reflect(id)).id)).id);
    assert.match(desk.read('.bureau/teams/revise.yaml'), /name: Write.*approve: true/);
    assert.equal((await desk.revise()).blocked?.checkpoint, 'stage');
  });
});

describe('arbitration between reviewers', () => {
  function rivals(weight: number, fix: string | null) {
    const team =
      'description: x\ntarget: files\nstages:\n- {name: W, kind: write, roles: reviser}\n- {name: R, kind: review, roles: [editor, lawyer]}';
    const files = {
      '.bureau/teams/two.yaml': team,
      '.bureau/roles/lawyer.md': `---\nagent: editor\nweight: ${weight}\n---\nLaw.`,
      'doc.md': 'It is teh best.\n',
    };
    const desk = openDesk(files, {
      editor: ({ system, user }) =>
        user.includes('best') && !user.includes('"best"')
          ? system.startsWith('Law')
            ? finding('must', 1, 'best', 'Unprovable.', fix)
            : finding('must', 1, 'best', 'Weak.', 'greatest')
          : { findings: [] },
      reviser: ({ user }) => (user.includes('<findings>') ? edits([1, 'best', 'fine']) : undefined),
    });
    return {
      ...desk,
      start: () => desk.run({ objective: 'Fix', team: 'two', files: [{ path: 'doc.md' }] }),
    };
  }

  it('sends overlapping demands as one request', async () => {
    const desk = rivals(1, null);
    assert.deepEqual(
      (await desk.start()).rulings.map(({ rule }) => rule),
      ['combined', 'objection'],
    );
    assert.match(desk.promptsOf('reviser')[1], /Weak.*Unprovable/s);
  });

  it('gives contradictory demands to the heavier role, and at equal weight to the user', async () => {
    const [heavy, equal] = [rivals(2, 'good'), rivals(1, 'good')];
    await heavy.start();
    const { id, blocked } = await equal.start();
    assert.equal(blocked?.reason, 'conflict');
    assert.equal((await equal.act(id, { type: 'settle', side: 1 })).status, 'confirmed');
    for (const desk of [heavy, equal])
      assert.deepEqual(desk.promptsOf('reviser')[1].match(/Weak|Unprovable/g), ['Unprovable']);
  });
});

describe('the tailor team', () => {
  it('knows a résumé whose accents are stored apart, as on macOS', async () => {
    const path = 'résumé.md'.normalize('NFD');
    const { proposal } = await openDesk({ [path]: 'I wrote teh code.\n' }).run({
      objective: 'Tailor it',
      team: 'tailor',
      files: [{ path }],
    });
    assert.equal(proposal[0].hunks.length, 1);
  });

  it('leaves the posting alone when its folder is named like a résumé', async () => {
    const files = { 'resume/cv.md': 'I wrote teh code.\n', 'resume/job.md': 'Write teh code.\n' };
    const { proposal } = await openDesk(files).run({
      objective: 'Tailor it',
      team: 'tailor',
      files: Object.keys(files).map((path) => ({ path })),
    });
    assert.deepEqual(
      proposal.map(({ hunks }) => hunks.length),
      [1, 0],
    );
  });

  it('edits only the résumé, adds nothing that it lacks, and charts the fit', async () => {
    const files = {
      'resume.md': 'Built services in Go for 3 years.\n',
      'job.md': 'We need Go and Kubernetes for 5 years.\n',
    };
    const desk = openDesk(files, {
      reviser: () =>
        edits(
          [1, 'in Go', 'in Go and Kubernetes'],
          [1, '3 years', '5 years'],
          [1, 'Built', 'Built backend'],
        ),
    });
    const ticket = await desk.run({
      objective: 'Tailor it',
      team: 'tailor',
      files: Object.keys(files).map((path) => ({ path })),
    });
    assert.match(ticket.gaps.join('\n'), /adds “Kubernetes”.*adds “5”/s);
    await desk.act(ticket.id, { type: 'insert', exhibit: 0 });
    await desk.runtime.accept(ticket.id);
    assert.match(
      desk.read('resume.md'),
      /^Built backend services in Go for 3 years\.\n\n## At a glance\n\n\| {2}\| Speed .*\| Now \| 4 \| 2 \| 3 \|/s,
    );
    assert.deepEqual([desk.read('job.md'), ticket.exhibits[0].shape], [files['job.md'], 'radar']);
  });
});
