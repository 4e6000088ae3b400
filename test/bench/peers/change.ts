// A made-up change to a small code base, of any size, with a few real faults in it.
import { seeded } from '../../support/prose';
import { createRepository, type Files } from '../../support/repository';

const NOUNS = ['order', 'invoice', 'parcel', 'refund', 'ticket', 'booking', 'coupon', 'route'];
const FIELDS = ['amount', 'weight', 'minutes', 'distance', 'quantity', 'discount'];
const FUNCTION_LINES = 10;

export const FAULT = {
  pattern: /index <= \w+\.length/,
  message: 'The loop reads one past the end of the list, so every call throws a TypeError.',
  fix: (line: string) => line.replace('<=', '<'),
};

function functionOf(serial: number, isFaulty = false) {
  const random = seeded(serial * 7919);
  const [noun, field] = [NOUNS[random(NOUNS.length)], FIELDS[random(FIELDS.length)]];
  return [
    `export function ${noun}Total${serial}(${noun}s, limit = ${10 + random(900)}) {`,
    '  let total = 0;',
    `  for (let index = 0; index ${isFaulty ? '<=' : '<'} ${noun}s.length; index++) {`,
    `    const ${noun} = ${noun}s[index];`,
    `    if (${noun}.cancelled || ${noun}.${field} > limit) continue;`,
    `    total += ${noun}.${field} * ${2 + random(20)};`,
    '  }',
    '  return Math.round(total);',
    '}',
    '\n',
  ].join('\n');
}

/** Each file gains runs of new functions between its old ones. The change is left uncommitted. */
export function changeOf(lines: number, fileCount: number, faultCount: number) {
  const count = lines / FUNCTION_LINES;
  const faulty = Array.from({ length: faultCount }, (_, index) =>
    Math.floor(((index + 0.5) * count) / faultCount),
  );
  const [before, after]: Files[] = [{}, {}];
  const added: { path: string; name: string }[] = [];
  for (let file = 0; file < fileCount; file++) {
    const path = `src/${NOUNS[file % NOUNS.length]}-${file + 1}.js`;
    const [first, middle, last] = [1, 2, 3].map((place) => functionOf(1000 * place + file));
    const serials = [...Array(count).keys()].filter((serial) => serial % fileCount === file);
    const fresh = serials.map((serial) => functionOf(serial, faulty.includes(serial)));
    const half = Math.ceil(fresh.length / 2);
    before[path] = first + middle + last;
    after[path] = [first, ...fresh.slice(0, half), middle, ...fresh.slice(half), last].join('');
    added.push(...fresh.map((code) => ({ path, name: /\w+\(/.exec(code)![0] })));
  }
  const faults = Object.entries(after).flatMap(([path, code]) => {
    const rows = String(code).split('\n');
    return rows.flatMap((text, index) => {
      const name = /\w+\(/.exec(rows[index - 2])?.[0] ?? '';
      return FAULT.pattern.test(text) ? [{ path, line: index + 1, text, name }] : [];
    });
  });
  const repository = createRepository(before);
  repository.write(after);
  return { root: repository.root, diff: `${repository.git('diff')}\n`, added, faults };
}

export type Change = ReturnType<typeof changeOf>;
