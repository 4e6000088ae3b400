import { CONTENDERS } from './contenders';
import type { Run } from './run';
import type { Tier } from './tiers';

const sum = <T>(items: T[], of: (item: T) => number) =>
  items.reduce((total, item) => total + of(item), 0);
const seconds = (ms: number) => Math.round(ms / 100) / 10;

function figuresOf(tier: Tier, runs: Run[]) {
  const judged = runs.filter(({ unrecorded }) => unrecorded.length === 0);
  const complete = judged.filter(({ unmet }) => unmet.length === 0);
  const calls = judged.flatMap(({ recording }) => recording.calls);
  const claims = sum(judged, ({ citations }) => citations.claims);
  const isGolden = tier.name === 'golden';
  return {
    complete: `${complete.length}/${runs.length}`,
    ...(isGolden && { unrecorded: runs.length - judged.length }),
    'first pass': `${complete.filter(({ reworks }) => reworks === 0).length}/${runs.length}`,
    cited: claims > 0 ? `${sum(judged, ({ citations }) => citations.cited)}/${claims}` : '',
    steps: sum(judged, ({ steps }) => steps),
    calls: sum(calls, ({ usage }) => usage.calls),
    tokens: sum(calls, ({ usage }) => usage.inputTokens + usage.outputTokens),
    'call s': seconds(sum(calls, ({ ms }) => ms)),
    // How long a replay takes says nothing about the model.
    ...(!isGolden && { 'wall s': seconds(sum(judged, ({ ms }) => ms)) }),
  };
}

export function reportOf(tier: Tier, runs: Run[]) {
  const nameOf = ({ task, contender }: Run) => `${task.kind}: ${task.name}, ${contender}`;
  const totals = Object.keys(CONTENDERS).map((name) => {
    const own = runs.filter(({ contender }) => contender === name);
    return [`all, ${name}`, figuresOf(tier, own)];
  });
  const notesOn = (run: Run) =>
    run.unrecorded.length > 0
      ? [`unrecorded prompt of the ${[...new Set(run.unrecorded)].join(', ')}`]
      : run.unmet;
  const listed = (of: (run: Run) => string[]) =>
    runs.flatMap((run) => of(run).map((note) => `${nameOf(run)}: ${note}`));
  return {
    tier: tier.name,
    source: tier.source,
    figures: Object.fromEntries([
      ...runs.map((run) => [nameOf(run), figuresOf(tier, [run])]),
      ...totals,
    ]),
    unmet: listed(notesOn),
    regressions: listed(tier.regressions),
    products: Object.fromEntries(
      runs.map((run) => [nameOf(run), run.task.changed ? run.faults : run.text]),
    ),
  };
}

export function print({ tier, source, figures, unmet, regressions }: ReturnType<typeof reportOf>) {
  console.log(`Tier: ${tier}. Replies: ${source}.`);
  console.table(figures);
  for (const note of unmet) console.log(`Not met  ${note}`);
  for (const note of regressions) console.log(`FAILED   ${note}`);
}
