// Workspaces and scripts for the tickets that the panel's tests look at.
import type { Request } from '../../../src/runtime/api';
import { addedLines, type Script } from '../../support/script';

export const ISLAND = {
  'ferry.md': 'A ferry ticket costs 90 crowns.\n',
  'train.md': 'The train fare is 130 crowns.\n',
  'weather.md': 'Storms close the harbour in winter.\n',
  'bicycles.md': 'Bicycles travel free.\n',
  'parking.md': 'Parking needs a permit.\n',
};

export const RESEARCH: Request = {
  objective: 'How should we reach the island?',
  team: 'deep-research',
  out: 'island.md',
};

export const RESEARCHERS: Script = {
  lead: () => ({
    questions: [
      ['Ferry', 'What does a ferry ticket cost?'],
      ['Train', 'How much is the train fare?'],
      ['Weather', 'When do storms close the harbour?'],
    ].map(([section, question]) => ({ section, question, keywords: '' })),
  }),
  researcher: ({ user }) => ({
    picks: [1],
    gaps: user.includes('Question: What does a ferry') ? ['Do bicycles travel free?'] : [],
    contribution: 'One source answers this directly.',
    confidence: 'high',
  }),
};

export const STORY: Request = { objective: 'A tale of the road', team: 'story', out: 'tale.md' };

export const RIVALS: Script = {
  keeper: ({ system }) =>
    system.includes('characters of')
      ? { facts: [{ subject: 'Hero', field: 'origin', value: 'the tropics' }] }
      : undefined,
};

const FAULTS = [
  ['const last = items[items.length];', 'must', 'This reads past the end.', 'confirmed'],
  ['const mean = total / count;', 'should', 'The count may be zero.', 'refuted'],
  ['void save(order);', 'should', 'A failed save is lost.', 'unverified'],
  ['const d = new Date();', 'optional', 'Name this for what it holds.', null],
] as const;

export const FAULTY_CODE = FAULTS.map(([line]) => `${line}\n`).join('\n\n\n\n');

export const REVIEWERS: Script = {
  reviewer: (call) => ({
    needs: [],
    faults: addedLines(call).flatMap(({ file, line, text }) =>
      FAULTS.filter(([quote]) => quote === text.trim()).map(([quote, level, message]) => {
        return { file, line, end: line, quote, message, level, rule: null, fix: null };
      }),
    ),
  }),
  verifier: ({ user }) => ({
    verdicts: user.split(/^(?=Finding \d+)/m).flatMap((part) => {
      const number = /^Finding (\d+)/.exec(part)?.[1];
      const verdict = FAULTS.find(([, , message]) => part.includes(message))?.[3];
      const reason = verdict === 'refuted' ? 'The caller checks it.' : 'The code shows it.';
      return number && verdict !== 'unverified' ? { finding: Number(number), verdict, reason } : [];
    }),
  }),
};
