import { MEDIA, contentsOf, openDesk } from '../support/desk';
import { prose } from '../support/prose';
import { createRepository } from '../support/repository';
import type { Call } from '../support/script';
import {
  countTokens,
  inSequence,
  median,
  overheadOf,
  percent,
  row,
  timed,
  tokensOf,
  wiredDesk,
} from './measure';

const SAMPLE = contentsOf(`${MEDIA}/sample`);
const QUESTION = 'Should we expand the e-bike trial?';

export async function calls() {
  const desk = await wiredDesk({ ...SAMPLE, 'doc.md': prose(300, 2) }, {}, 50);
  await desk.run({ objective: QUESTION, team: 'report' });
  row('A quick report: calls in sequence', inSequence(desk.endpoint.calls.splice(0)), '4');
  await desk.revise();
  row('A plain revision: calls in sequence', inSequence(desk.endpoint.calls), '2');
}

export async function instructions() {
  const files = {
    ...SAMPLE,
    'doc.md': prose(300, 2),
    'resume.md': 'Rode 3 bikes.',
    'a.js': 'eval(BUG);\n',
  };
  const repository = createRepository();
  repository.write(files);
  const desk = await wiredDesk(repository.root);
  for (const team of [undefined, 'deep-research', 'draft', 'story'])
    await desk.run({ objective: QUESTION, team });
  for (const team of ['revise', 'proofread', 'fact-check', 'tailor']) {
    await desk.run({
      objective: 'The e-bike trial',
      team,
      files: [{ path: 'doc.md' }, { path: 'resume.md' }],
    });
  }
  await desk.run({
    objective: '',
    team: 'code-review',
    change: { kind: 'files', paths: ['a.js'] },
    thorough: true,
  });
  // A reviewer's own instructions come last, after the prefix that reviewers share.
  const own = (call: Call) => (call.agent === 'reviewer' ? call.user.split('\n\n').at(-1)! : '');
  const sizes = [
    ...new Map(
      desk.endpoint.calls.map((call) => [
        call.system + own(call),
        overheadOf(call) + countTokens(own(call)),
      ]),
    ).values(),
  ];
  row(
    `Instructions and schema, largest of ${sizes.length} prompts (tokens)`,
    Math.max(...sizes),
    '700',
  );
  row(
    'Instructions and schema, mean (tokens)',
    Math.round(sizes.reduce((a, b) => a + b) / sizes.length),
    '450',
  );
}

export async function typos() {
  const desk = await wiredDesk({ 'doc.md': prose(970, 10) });
  await desk.revise();
  row(
    'Ten typos in 1,000 words, whole team (tokens)',
    tokensOf(desk.endpoint.calls),
    'under 3,900',
  );
}

export async function proofreading() {
  const text = prose(50_000);
  const desk = await wiredDesk({ 'doc.md': text });
  await desk.proofread();
  const first = tokensOf(desk.endpoint.calls.splice(0));
  desk.write({ 'doc.md': text.replace('## Part 60\n\n', '## Part 60\n\nOne more sentence. ') });
  await desk.proofread();
  row(
    'Proofreading 50,000 words again after one edit, of the first',
    percent(tokensOf(desk.endpoint.calls), first),
    'under 5%',
  );
}

export async function accepting() {
  const lines = Array.from({ length: 20_000 }, (_, line) =>
    line % 2 ? '' : `Line ${line} has ${line % 100 ? 'a' : 'teh'} word.`,
  );
  const desk = openDesk({ 'doc.md': lines.join('\n') });
  const { id, proposal } = await desk.revise();
  desk.write({ 'doc.md': `Typed since.\n\n${desk.read()}` });
  const times: number[] = [];
  for (const hunk of proposal[0].hunks.slice(0, 15))
    times.push(await timed(() => desk.runtime.accept(id, [hunk.id])));
  row(
    `Accepting one of ${proposal[0].hunks.length} hunks in 20,000 lines, saved (ms)`,
    median(times).toFixed(0),
    'under 50',
  );
}

export async function research() {
  const topics = ['council', 'team', 'region', 'service', 'group', 'board', 'customer', 'survey'];
  const files = Object.fromEntries(
    topics.map((topic, index) => [`${topic}.md`, prose(6000, 0, index + 1)]),
  );
  const lead = () => ({
    questions: topics.map((question, index) => ({
      section: `Part ${index % 4}`,
      question,
      keywords: '',
    })),
  });
  const desk = await wiredDesk(files, { lead }, 1000);
  await desk.runtime.search('council', 1);
  await desk.revise('team.md');
  desk.endpoint.calls.length = 0;
  const wall = await timed(() =>
    desk.run({ objective: 'The state of things', team: 'deep-research' }),
  );
  const chain = inSequence(desk.endpoint.calls) * 1000;
  row(
    'Deep research, 8 branches, 1 s calls: wall time over its chain',
    percent(wall - chain, chain),
    'under 5%',
  );

  // Workers that always want more spend the whole default budget of branches.
  let asked = 0;
  const picks = Array.from({ length: 12 }, (_, index) => 1 + index * 4);
  desk.endpoint.script.researcher = () => ({
    picks,
    gaps: [`winter contract ${100 + asked} ${200 + asked++}`],
    contribution: 'Some.',
    confidence: 'low',
  });
  desk.endpoint.delayMs = desk.endpoint.calls.length = 0;
  await desk.run({ objective: 'The state of everything', team: 'deep-research' });
  row(
    'Deep research that spends all its branches (tokens)',
    tokensOf(desk.endpoint.calls),
    'under 100,000',
  );
}
