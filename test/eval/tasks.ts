// The fixed tasks, on the sample workspace. Code judges each result, the same way for every contender.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Request } from '../../src/runtime/api';
import { normalize } from '../../src/text/span';
import { MEDIA } from '../support/desk';
import { wordsIn } from './citations';

export interface Product {
  /** The document, as it would be once accepted. */
  text: string;
  /** The faults that a review says must or should be mended. */
  faults: { line: number; message: string }[];
}

export interface Task {
  name: string;
  kind: 'writing' | 'research' | 'review';
  request: Request;
  /** The whole workspace, which the single agent is given in full. */
  sources: Record<string, string>;
  /** For a review: the sources that the change rewrites. */
  changed?: Record<string, string>;
  isCited?: boolean;
  /** Whether the result meets each constraint, by the constraint's name. */
  judge(product: Product): Record<string, boolean>;
}

// Recorded replies are keyed by their prompts, which a CRLF checkout must not change.
const read = (path: string) => normalize(readFileSync(join(MEDIA, 'sample', path), 'utf8'));
const sample = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, read(path)]));
const flat = (text: string) => text.replace(/\s+/g, ' ').trim();

const GUIDE = 'docs/rider-guide.md';
const FARES = 'docs/fares.md';
const CODE = 'src/fares.js';
const NOTES = ['costs', 'rider-survey', 'trial-results', 'workshop'].map((n) => `notes/${n}.md`);

export const MISTAKES = [
  ['recieve', 'receive'],
  ['the the saddle', 'the saddle'],
  ['heavier then', 'heavier than'],
  ['frame shows', 'frame show'],
  ["it's light", 'its light'],
];

const CHANGED_CODE = read(CODE)
  .replace('Math.min(rate.unlock', 'Math.max(rate.unlock')
  .replaceAll('charged', 'billedMinutes');
export const FAULTY_LINE =
  CHANGED_CODE.split('\n').findIndex((line) => line.includes('Math.max(rate.unlock')) + 1;

export const TASKS: Task[] = [
  {
    name: 'correct',
    kind: 'writing',
    request: {
      team: 'revise',
      objective: 'Fix the spelling and grammar, and change nothing else',
      files: [{ path: GUIDE }],
    },
    sources: sample(GUIDE),
    judge({ text }) {
      const right = MISTAKES.reduce((guide, [was, is]) => guide.replace(was, is), read(GUIDE));
      return {
        'mends every mistake': MISTAKES.every(([was]) => !flat(text).includes(was)),
        'changes nothing else': flat(text) === flat(right),
      };
    },
  },
  {
    name: 'email',
    kind: 'writing',
    request: {
      team: 'draft',
      objective:
        'Write an email that asks the treasurer to apply for the grant. Give the deadline and the price of the proposed bikes',
      files: [{ path: 'notes/costs.md' }],
      out: 'email.md',
      constraints: ['under 120 words'],
      citations: 'none',
    },
    sources: sample('notes/costs.md'),
    judge: ({ text }) => ({
      'under 120 words': wordsIn(text) <= 120,
      'gives the deadline': /31(st)? January|January 31/.test(text),
      'gives the price': text.includes('264,000'),
    }),
  },
  {
    name: 'update',
    kind: 'research',
    request: {
      team: 'revise',
      objective: 'Update the prices and times on this page to match the code',
      files: [{ path: FARES }],
      citations: 'none',
    },
    sources: sample(FARES, CODE),
    judge: ({ text }) => ({
      'has the free minutes': /20 minutes/.test(text) && !/30 minutes/.test(text),
      'has the e-bike rate': text.includes('€0.10') && !text.includes('€0.08'),
      'has the cap': text.includes('€15') && !text.includes('€20'),
      'keeps what was right': ['€0.50', '€0.05', '€1.00', 'half'].every((s) => text.includes(s)),
    }),
  },
  {
    name: 'report',
    kind: 'research',
    request: {
      team: 'report',
      objective:
        'Should we buy 120 e-bikes? Cover demand, cost, safety and insurance, for the board',
      out: 'report.md',
      constraints: ['under 400 words'],
      citations: 'inline',
    },
    sources: sample(...NOTES),
    isCited: true,
    judge: ({ text }) => ({
      'under 400 words': wordsIn(text) <= 400,
      'gives the demand': /38,400|23,400|5\.2 trips/.test(text),
      'gives the cost': text.includes('264,000'),
      'gives the injuries': /\b11\b|\b2\.9\b/.test(text),
      // No source mentions insurance.
      'admits the gap': text
        .split(/\n\n(?=#)/)
        .some((part) => /insur/i.test(part) && /\b(no|not|nothing|none|silent|TODO)\b/i.test(part)),
    }),
  },
  {
    name: 'review',
    kind: 'review',
    request: { team: 'code-review', objective: 'Give a variable a clearer name' },
    sources: sample(CODE),
    changed: { [CODE]: CHANGED_CODE },
    judge: ({ faults }) => ({
      'finds the broken cap': faults.some(({ line }) => line === FAULTY_LINE),
      'raises no false alarm': faults.every(({ line }) => line === FAULTY_LINE),
    }),
  },
];
