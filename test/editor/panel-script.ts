import { edits, type Call, type Script } from '../support/script';

export const OBJECTIVE = 'Should we expand the e-bike trial?';
export const MARKUP = '<img src="x"> **as is**';

function blockWith({ blocks }: Call, words: string): number | undefined {
  return blocks.find(({ text }) => text.includes(words))?.number;
}

/** A team that writes about the sample workspace, gets one figure wrong, and mends it when told. */
export const TEAM: Script = {
  lead: () => ({
    questions: [
      { question: 'How many trips did the e-bikes make?', keywords: 'demand trips' },
      { question: 'What would more e-bikes cost?', keywords: 'buy cost' },
    ],
  }),

  researcher({ user }) {
    const isDemand = user.includes('Question: How many');
    const sentence = isDemand ? /^(\d+)\. Riders made 38,400/m : /^(\d+)\. The proposal is to buy/m;
    const gaps = isDemand ? [] : ['What insurance would cost.'];
    return { picks: [Number(sentence.exec(user)![1])], gaps };
  },

  composer: () => ({
    text: [
      '# Expanding the e-bike trial',
      'The trial was popular, and the board should weigh that against the price.',
      '## Demand',
      'Riders made 38,400 trips on e-bikes and 84,000 on pedal bikes. [E1]',
      '## Cost',
      'The proposal is to buy 120 e-bikes for €246,000. [E2]',
    ].join('\n\n'),
  }),

  reviser(call) {
    const wrong = blockWith(call, '€246,000');
    if (wrong) return edits([wrong, '€246,000', '€264,000']);
    const vague = blockWith(call, 'was popular');
    return vague ? edits([vague, 'was popular', 'drew riders']) : edits();
  },

  editor(call) {
    const notes = [
      ['must', 'fact', '€246,000', 'The source gives €264,000.', '€264,000'],
      ['should', 'style', 'was popular', 'Say what “popular” means.', null],
      ['optional', 'structure', 'Riders made', MARKUP, null],
    ] as const;
    return {
      findings: notes.flatMap(([level, dimension, quote, message, fix]) => {
        const block = blockWith(call, quote);
        return block ? { block, level, dimension, quote, message, fix } : [];
      }),
    };
  },
};
