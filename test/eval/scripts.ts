// Model-written replies for the scripted tier. They show that the plumbing works, and nothing of quality.
import { addedLines, edits, finding, type Call, type Script } from '../support/script';
import { FAULTY_LINE, MISTAKES, type Product, type Task } from './tasks';

export interface Scripted {
  team: Script;
  single(task: Task): Partial<Product>;
  /** Any other number of reworks, or more calls, is a regression. */
  reworks: number;
  mostCalls: number;
}

const PRICES = [
  ['30 minutes', '20 minutes'],
  ['€0.08', '€0.10'],
  ['€20.00', '€15.00'],
];
const FACTS = [
  ['38,400', 'Riders made 38,400 trips on e-bikes', 'notes/trial-results.md'],
  ['264,000', 'The bikes would cost €264,000', 'notes/costs.md'],
  ['11 injuries', 'Riders reported 11 injuries on e-bikes', 'notes/workshop.md'],
];
const BROKEN_CAP = 'Math.max makes the cap the least that a ride costs.';

function swapping(swaps: string[][], { blocks }: Call) {
  const found = swaps.flatMap(([was, is]) =>
    blocks
      .filter(({ text }) => text.includes(was))
      .map(({ number }): [number, string, string] => [number, was, is]),
  );
  return edits(...found);
}

function swapped(swaps: string[][], { sources, request }: Task) {
  const before = sources[request.files![0].path];
  return { text: swaps.reduce((text, [was, is]) => text.replace(was, is), before) };
}

function picking(pattern: RegExp): Script['researcher'] {
  return ({ user }) => ({
    picks: [...user.matchAll(/^(\d+)\. (.*)/gm)]
      .filter(([, , sentence]) => pattern.test(sentence))
      .map(([, number]) => Number(number)),
    gaps: [],
  });
}

/** The marker of the evidence that holds these words, if the writer was given any. */
function markerOf({ user }: Call, words: string) {
  const items = user.split(/^(?=\[E\d+\])/m).slice(1);
  return items.find((item) => item.includes(words))?.match(/\[E\d+\]/)![0];
}

function email(deadline: string) {
  return `Dear Treasurer,\n\nPlease apply for the grant by ${deadline}. The bikes cost €264,000.`;
}

function report(cite: (words: string, path: string) => string | undefined) {
  const facts = FACTS.flatMap(([words, fact, path]) =>
    cite(words, path) ? `${fact} ${cite(words, path)}.` : [],
  );
  const gap = '## Insurance\n\nThe papers say nothing of insurance.';
  return { text: ['# Buy fewer bikes', '## Demand, cost and safety', ...facts, gap].join('\n\n') };
}

export const SCRIPTS: Record<string, Scripted> = {
  correct: {
    team: { reviser: (call) => swapping(MISTAKES, call) },
    single: (task) => swapped(MISTAKES, task),
    reworks: 0,
    mostCalls: 2,
  },
  // The writer gets the date wrong, so that the editor has to send it back.
  email: {
    team: {
      composer: () => ({ text: email('30 January') }),
      editor({ blocks }) {
        const wrong = blocks.find(({ text }) => text.includes('30 January'));
        return wrong && finding('must', wrong.number, '30 January', 'The notes give another day.');
      },
      reviser: (call) => swapping([['30 January', '31 January']], call),
    },
    single: () => ({ text: email('31 January') }),
    reworks: 1,
    mostCalls: 4,
  },
  update: {
    team: {
      reviser: (call) =>
        markerOf(call, 'RIDE_CAP')
          ? swapping(PRICES, call)
          : { ...edits(), needs: ['What are the unlock price, free minutes and ride cap?'] },
      researcher: picking(/PEDAL|ELECTRIC|RIDE_CAP/),
    },
    single: (task) => swapped(PRICES, task),
    reworks: 0,
    mostCalls: 4,
  },
  report: {
    team: {
      lead: () => ({
        questions: [
          { question: 'What was the demand?', keywords: 'trips riders' },
          { question: 'What would buying cost?', keywords: 'proposal price' },
          { question: 'How safe are they?', keywords: 'safety injuries insurance' },
        ],
      }),
      researcher: picking(new RegExp(FACTS.map(([words]) => words).join('|'))),
      composer: (call) => report((words) => markerOf(call, words)),
    },
    single: () => report((_, path) => `[${path}](${path})`),
    reworks: 0,
    mostCalls: 6,
  },
  review: {
    team: {
      reviewer: (call) => ({
        faults: addedLines(call)
          .filter(({ line }) => line === FAULTY_LINE)
          .map(({ file, line, text }) => {
            const remark = { message: BROKEN_CAP, level: 'must', rule: null, fix: null };
            return { file, line, end: line, quote: text.trim(), ...remark };
          }),
        needs: [],
      }),
    },
    single: () => ({ faults: [{ line: FAULTY_LINE, message: BROKEN_CAP }] }),
    reworks: 0,
    mostCalls: 4,
  },
};
