// Made-up prose of any length, the same on every run.
import { TYPOS } from './script';

const SUBJECTS = [
  'The council',
  'Our team',
  'Each region',
  'The new service',
  'A small group',
  'The board',
  'Every customer',
  'The survey',
];
const VERBS = [
  'reviewed',
  'expects',
  'has questioned',
  'will publish',
  'rarely mentions',
  'depends on',
  'approved',
  'still needs',
];
const OBJECTS = [
  'the plan for winter',
  'a longer contract',
  'the cost of repairs',
  'clear rules for storage',
  'the first results',
  'a second supplier',
  'better training',
  'the old schedule',
];
const ENDINGS = [
  'before the end of the year',
  'in most of its offices',
  'despite the delay',
  'when demand is high',
  'with some care',
  'as the report explains',
  'after a long debate',
  'for the time being',
];

export function seeded(seed: number) {
  return (bound: number) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * bound);
  };
}

/** Paragraphs of about 80 words, under a heading for every fifth, with typos spread evenly. */
export function prose(words: number, typos = 0, seed = 1) {
  const random = seeded(seed);
  const sentence = () =>
    `${[SUBJECTS, VERBS, OBJECTS, ENDINGS].map((list) => list[random(list.length)]).join(' ')}.`;
  const paragraphs: string[] = [];
  for (let count = 0; count < words; count += paragraphs.at(-1)!.split(' ').length) {
    paragraphs.push(Array.from({ length: 5 + random(3) }, sentence).join(' '));
  }
  const misspellings = Object.keys(TYPOS);
  for (let index = 0; index < typos; index++) {
    const at = Math.floor((index * paragraphs.length) / typos);
    paragraphs[at] += ` They ${misspellings[index % misspellings.length]} it.`;
  }
  return `${paragraphs.map((text, index) => (index % 5 === 0 ? `## Part ${index / 5 + 1}\n\n${text}` : text)).join('\n\n')}\n`;
}
