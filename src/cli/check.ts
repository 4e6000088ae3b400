import type { Command } from 'commander';
import type { CheckedClaim } from '../runtime/evidence/check';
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
    .option('--mend', 'propose mending the links to quotes that have moved')
    .option('--refresh', 'open a ticket for the stale claims')
    .action(async (given: string[], { web, mend, refresh }: Options) => {
      const [runtime, output, paths] = [
        openRuntime(),
        program.opts<Output>(),
        given.map(workspacePath),
      ];
      if (mend || refresh) {
        return follow(runtime, output, undefined, () =>
          refresh ? runtime.refresh(paths, { web }) : runtime.mend(paths),
        );
      }
      const claims = await runtime.check(paths, { web });
      print(output, claims.map(claimData), () => checkText(claims));
      process.exitCode = claims.some(({ state }) => state === 'stale') ? EXIT.findings : EXIT.clean;
    });
}

export function claimData({
  document: path,
  line,
  record,
  state,
  reason,
  sources,
}: CheckedClaim): object {
  return {
    path,
    line,
    claim: record.claim,
    verdict: record.verdict,
    state,
    reason,
    sources,
    origin: record.origin,
  };
}

function checkText(claims: CheckedClaim[]): string {
  if (claims.length === 0) {
    return 'No claims are recorded here. Accept a cited draft, or run the fact-check team on a document.';
  }
  const oneLine = (text = ''): string => text.replace(/\s+/g, ' ').trim();
  const problems = claims
    .filter(({ state }) => state !== 'fresh')
    .flatMap(({ document, line, record, state, reason, sources }) => [
      `${document}:${line}: ${state}: ${reason}`,
      `  Claim: ${record.claim}`,
      ...sources
        .filter((source) => source.state === 'stale')
        .flatMap(({ recorded, now }) => [
          `  Was:   ${oneLine(recorded.quote) || '(not recorded, as git ignores the file)'}`,
          `  Now:   ${now ? `${oneLine(now.text)} (${now.path}:${now.line})` : '(nothing like it)'}`,
        ]),
    ]);
  const count = (state: string): number => claims.filter((claim) => claim.state === state).length;
  const hasMoved = claims.some(
    ({ sources, document, filedAs }) =>
      document !== filedAs || sources.some(({ state }) => state === 'moved'),
  );
  return [
    ...problems,
    `${count('fresh')} fresh, ${count('stale')} stale, ${count('unchecked')} unchecked.`,
    ...(count('stale') > 0 ? ['To update the stale claims: bureau check --refresh'] : []),
    ...(hasMoved
      ? ['Some sources or documents have moved. To mend the links: bureau check --mend']
      : []),
  ].join('\n');
}
