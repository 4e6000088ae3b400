// The evaluation. docs/evaluation.md is its manual.
import { parseArgs } from 'node:util';
import { messageOf } from '../../src/core/errors';
import { print, reportOf } from './report';
import { TASKS } from './tasks';
import { golden, live, saveGolden, scripted } from './tiers';

const USAGE = `Usage: npm run eval -- [--golden NAME | --live [--record NAME]] [--json] [TASK]...
Tasks: ${TASKS.map(({ name }) => name).join(', ')}. A recording takes them all.`;

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      golden: { type: 'string' },
      live: { type: 'boolean' },
      record: { type: 'string' },
      json: { type: 'boolean' },
    },
  });
  const tasks = TASKS.filter(({ name }) => positionals.length === 0 || positionals.includes(name));
  const isWrong =
    tasks.length < positionals.length ||
    (values.golden !== undefined && values.live) ||
    (values.record !== undefined && (!values.live || positionals.length > 0)) ||
    !/^[\w.-]+$/.test(values.golden ?? values.record ?? 'none');
  if (isWrong) throw new Error(USAGE);

  const tier = values.live ? await live() : values.golden ? golden(values.golden) : scripted;
  const runs = await Promise.all(
    tasks.flatMap((task) => [
      tier.run({ task, contender: 'team' }),
      tier.run({ task, contender: 'single' }),
    ]),
  );
  const report = reportOf(tier, runs);
  if (values.json) console.log(JSON.stringify(report, null, 2));
  else print(report);
  if (report.regressions.length > 0) process.exitCode = 1;
  else if (values.record) await saveGolden(values.record, tier.source, runs);
}

main().catch((error) => {
  console.error(messageOf(error));
  process.exitCode = 2;
});
