// Usage: tsx test/bench/repository.ts REPOSITORY
// Tries Bureau along the history of a real repository, in a clone of it, with git as the judge.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { claimsText, recordPathOf } from '../../src/core/claim';
import { stated } from '../../src/core/evidence';
import { claimSourceOf, flatten } from '../../src/core/freshness';
import { folderWith, openDesk } from '../support/desk';
import { seeded } from '../support/prose';
import { wiredDesk } from './measure';

const root = folderWith();
const git = (...args: string[]) =>
  execFileSync('git', args, { cwd: root, encoding: 'utf8', maxBuffer: 1e9 });
const lines = (text: string) => text.split('\n').filter(Boolean);
const history = (count: number) =>
  lines(git('rev-list', '--first-parent', `-${count}`, 'origin/HEAD')).reverse();

async function reviewCommits() {
  const { run } = await wiredDesk(root);
  let agreed = 0;
  for (const rev of history(100)) {
    const { status, reports } = await run({
      objective: '',
      team: 'code-review',
      change: { kind: 'commit', rev },
    });
    const listed = git('diff', '--name-only', '-z', '-M', `${rev}^`, rev)
      .split('\0')
      .filter(Boolean)
      .sort();
    const covered = reports
      .at(-1)!
      .coverage.map(({ path }) => path)
      .sort();
    if (status === 'confirmed' && listed.join() === covered.join()) agreed++;
  }
  console.log(`Reviews whose coverage equals git's list of changed files: ${agreed} of 100`);
}

interface Watched {
  path: string;
  line: number;
  height: number;
  claim: string;
}

function recordSpans(count: number): Watched[] {
  const random = seeded(8);
  const origin = {
    ticket: 't',
    step: null,
    role: null,
    judges: [],
    reviews: 0,
    date: '2027-01-01',
  };
  const files = lines(git('ls-files')).filter((path) =>
    /\.(go|py|js|ts|rs|c|lua|java)$/.test(path),
  );
  const [spans, claims] = [[] as Watched[], []];
  while (spans.length < count) {
    const path = files[random(files.length)];
    const text = readFileSync(join(root, path), 'utf8');
    const [line, height] = [1 + random(text.split('\n').length), 1 + random(3)];
    const quoted = text.split('\n').slice(line - 1, line - 1 + height);
    if (quoted.length < height || quoted.some((row) => !/\w\w/.test(row))) continue;
    const evidence = {
      ...stated(quoted.join('\n')),
      path,
      startLine: line,
      endLine: line + height - 1,
    };
    const claim = `Claim ${spans.length}.`;
    spans.push({ path, line, height, claim });
    claims.push({
      claim,
      verdict: 'supported' as const,
      sources: [claimSourceOf(evidence, flatten(path, text), false)],
      origin,
    });
  }
  openDesk(root).write({
    'watched.md': spans.map(({ claim }) => claim).join('\n\n'),
    [recordPathOf('watched.md')]: claimsText(claims),
  });
  return spans;
}

/** Moves each span as git's diff does, and returns those whose own lines it changes. */
function follow(spans: Watched[], from: string, to: string) {
  const changed = new Set<Watched>();
  for (const file of git('diff', '-U0', '-b', '--ignore-blank-lines', '-M', from, to)
    .split(/^diff --git a\//m)
    .slice(1)) {
    const [, before, after] = /^(.*) b\/(.*)/.exec(file)!;
    const hunks = [
      ...git('diff', '-U0', '-b', '-M', from, to, '--', before, after).matchAll(
        /^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))?/gm,
      ),
    ];
    for (const span of spans.filter(({ path }) => path === before)) {
      let shift = 0;
      for (const [start, removed, added] of hunks.map((hunk) =>
        hunk.slice(1).map((figure) => Number(figure ?? 1)),
      )) {
        const last = span.line + span.height - 1;
        if (
          removed > 0
            ? start <= last && start + removed > span.line
            : start >= span.line && start < last
        )
          changed.add(span);
        else if (start < span.line) shift += added - removed;
      }
      Object.assign(span, { path: after, line: span.line + shift });
    }
  }
  return changed;
}

async function watchQuotes() {
  const commits = history(201);
  git('checkout', '-q', commits[0]);
  let spans = recordSpans(300);
  const { runtime } = openDesk(root);
  const tally = { changed: 0, flagged: 0, falselyFlagged: 0 };
  for (const [index, commit] of commits.slice(1).entries()) {
    const changed = follow(spans, commits[index], commit);
    git('checkout', '-q', commit);
    const checked = new Map((await runtime.check([])).map((claim) => [claim.record.claim, claim]));
    for (const span of spans) {
      const {
        state,
        sources: [{ recorded, now }],
      } = checked.get(span.claim)!;
      const note = (what: string) =>
        console.log(
          `${what} at ${commit.slice(0, 8)}: ${recorded.path}:${recorded.line} → ${now?.path}:${now?.line} ${JSON.stringify(recorded.quote)}`,
        );
      if (changed.has(span)) {
        tally.changed++;
        if (state === 'stale') tally.flagged++;
        else note('Changed by the diff, but found whole');
      } else if (state === 'stale') {
        tally.falselyFlagged++;
        changed.add(span);
        note('Flagged, though the diff only moved it');
      }
    }
    spans = spans.filter((span) => !changed.has(span));
  }
  console.log(`300 quotes along ${commits.length - 1} commits:`, tally);
}

async function main(repository: string) {
  execFileSync('git', ['clone', '-q', repository, root]);
  await reviewCommits();
  await watchQuotes();
  process.exit(0);
}

if (process.argv[2]) void main(process.argv[2]);
else console.error('Usage: tsx test/bench/repository.ts REPOSITORY');
