import { Option, type Command } from 'commander';
import { isOutside } from '../core/evidence';
import type { CheckedClaim, CheckedSource } from '../runtime/evidence/check';
import { contrast } from '../text/contrast';
import { count } from '../text/count';
import { harmless, oneLine } from './print';
import { EXIT, follow, openRuntime, print, workspacePath, type Output } from './terminal';

interface Options {
  web?: boolean;
  mend?: boolean;
  refresh?: boolean;
}

export function addCheck(program: Command): void {
  program
    .command('check [paths...]')
    .description('hold the recorded claims of documents against their sources; needs no model')
    .option('--web', 'fetch web sources again too')
    .addOption(
      new Option('--mend', 'propose mending the links to quotes that have moved').conflicts(
        'refresh',
      ),
    )
    .option('--refresh', 'open a ticket for the stale claims; needs a model')
    .action(async (given: string[], { web, mend, refresh }: Options) => {
      const runtime = openRuntime();
      const output = program.opts<Output>();
      const paths = given.map(workspacePath);
      if (mend || refresh) {
        return follow(runtime, output, undefined, () =>
          refresh ? runtime.refresh(paths, { web }) : runtime.mend(paths),
        );
      }
      const claims = await runtime.check(paths, { web });
      print(output, claims.map(claimData), () =>
        [...claims.flatMap(problemOf), checkOutcome(claims)].join('\n'),
      );
      if (output.json || output.events) console.error(harmless(checkOutcome(claims)));
      process.exitCode = claims.some(({ state }) => state === 'stale') ? EXIT.findings : EXIT.clean;
    });
}

export function claimData({
  document,
  line,
  record,
  state,
  reason,
  sources,
}: CheckedClaim): object {
  const { claim, verdict, origin } = record;
  return { path: document, line, claim, verdict, state, reason, sources, origin };
}

function problemOf({
  document,
  line,
  words,
  record,
  state,
  reason,
  sources,
}: CheckedClaim): string[] {
  if (state === 'fresh') return [];
  return [
    `${document}:${line}: ${state}: ${reason}`,
    `  Claim: ${record.claim}`,
    ...(words === record.claim ? [] : [`  Reads: ${words}`]),
    ...sources.filter((source) => source.state === 'stale').flatMap(wasAndNow),
  ];
}

function wasAndNow({ recorded, now }: CheckedSource): string[] {
  const [was, found] =
    recorded.quote && now
      ? contrast(recorded.quote, now.text)
      : [recorded.quote ?? '(not recorded, as git ignores the file)', now?.text ?? ''];
  return [
    `  Was:   ${oneLine(was)}`,
    `  Now:   ${now ? `${oneLine(found)} (${now.path}:${now.line})` : '(nothing like it)'}`,
  ];
}

/** The tally, and what to do. Unchecked claims leave the exit status at 0, so the words must warn. */
export function checkOutcome(claims: CheckedClaim[]): string {
  if (claims.length === 0) {
    return 'Nothing was checked: no claims are recorded here. Accept a cited draft, or run the fact-check team on a document.';
  }
  const tally = (state: string): number => claims.filter((claim) => claim.state === state).length;
  const reworded = claims.filter(({ words, record }) => words !== record.claim);
  const sources = claims.flatMap((claim) => claim.sources);
  const hasMoved = claims.some(({ needsMending }) => needsMending);
  return [
    `${tally('fresh')} fresh, ${tally('stale')} stale, ${tally('unchecked')} unchecked.`,
    tally('unchecked') > 0 &&
      `This is not a pass: ${count(tally('unchecked'), 'claim')} could not be checked, and may be wrong.`,
    ...[...new Set(reworded.map(({ document }) => document))].map(
      (path) => `To check what was reworded: bureau run Check --team fact-check --file "${path}"`,
    ),
    sources.some(({ state, recorded }) => state === 'unchecked' && isOutside(recorded.path)) &&
      'To fetch the web sources: bureau check --web',
    tally('stale') > 0 && 'To update the stale claims: bureau check --refresh',
    hasMoved && 'Some sources or documents have moved. To mend the links: bureau check --mend',
  ]
    .filter(Boolean)
    .join('\n');
}
