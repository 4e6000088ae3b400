import { byPosition, slice, splice, type Span } from '../span';
import { passwordsIn } from './passwords';

/** The shortest run of asterisks that stands for a secret. */
export const MASK = '******';
/** The kind of a secret that only its place gives away. */
export const CHOSEN = 'chosen password';

export interface Secret extends Span {
  /** Such as "GitHub token". */
  kind: string;
  /** True when its format says what it is, false when only its name and its randomness do. */
  certain: boolean;
}

// Every pattern starts at the edge of a word and has bounded repeats, which keeps the scan linear.
const FORMATS = Object.entries({
  'AWS access key': /(?:AKIA|ASIA)[A-Z2-7\d]{16}\b/,
  'GitHub token': /gh[pousr]_[A-Za-z\d]{36,255}|github_pat_\w{50,255}/,
  'GitLab token': /glpat-[\w-]{20,255}/,
  'Slack token': /xox[abeprs]-\d[\w-]{20,255}/,
  'Slack webhook': /hooks\.slack\.com\/services\/T\w{6,20}\/B\w{6,20}\/\w{20,40}/,
  'Stripe key': /[sr]k_live_[A-Za-z\d]{20,255}/,
  'Anthropic key': /sk-ant-[a-z]{3,6}\d\d-[\w-]{32,255}/,
  'OpenAI key': /sk-(?:proj|svcacct|admin)-[\w-]{40,255}|sk-[A-Za-z\d]{48}\b/,
  'Google API key': /AIza[\w-]{35}/,
  'npm token': /npm_[A-Za-z\d]{36}\b/,
  'PyPI token': /pypi-AgE[\w-]{50,500}/,
  'Hugging Face token': /hf_[A-Za-z]{34}\b/,
  'SendGrid key': /SG\.[\w-]{22}\.[\w-]{43}/,
}).map(([kind, { source }]) => ({ kind, pattern: new RegExp(`(?<![\\w-])(?:${source})`, 'g') }));

const GUESSES = Object.entries({
  'JSON web token': /(?<![\w-])(eyJ[\w-]{10,500}\.eyJ[\w-]{10,4000}\.[\w-]{20,700})/dg,
  'password in a URL': /:\/\/[^\s:/@]{0,100}:([^\s/@'"`]{8,200})@/dg,
  'bearer token': /\bBearer ([\w.~+/=-]{20,500})/dg,
});

const ASSIGNMENT =
  /(?:passw(?:or)?d|passphrase|pwd|secret|token|credential|key)s?(?:_?base)?["'\]]{0,2}(?:: ?&?\w{1,12})?[ \t]{0,20}(?::=|=>|[:=])[ \t]{0,20}(?:["'`]([^\s"'`]{8,500})["'`]|([\w+/=-]{16,500})[ \t]{0,20}$)/dgim;
const KEY_HEADER = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----/g;
const MAX_KEY_LENGTH = 16_000;

const PLACEHOLDER =
  /example|sample|dummy|fake|placeholder|change.?me|your[_-]|redacted|xxxx|\*\*\*|\.\.\.|123456|abcdef|0000000|\$\{|\{\{|%[s(]|^[$<]/i;

/** In order, and none overlapping another. */
export function secretsIn(text: string): Secret[] {
  const found = [privateKeysIn, tokensIn, guessesIn, chosenIn]
    .flatMap((find) => find(text))
    .sort(byPosition);
  const secrets: Secret[] = [];
  for (const secret of found) {
    const last = secrets.at(-1);
    if (!last || last.end <= secret.start) {
      secrets.push(secret);
      continue;
    }
    last.end = Math.max(last.end, secret.end);
    if (!last.certain && secret.certain) Object.assign(last, { kind: secret.kind, certain: true });
  }
  return secrets;
}

/** Keeps every offset and line as it was, so that anchors hold for the real text too. */
export function maskSecrets(text: string): string {
  const masks = secretsIn(text).map((secret) => ({
    ...secret,
    text: slice(text, secret).replace(/[^\r\n]/g, '*'),
  }));
  return splice(text, masks);
}

function privateKeysIn(text: string): Secret[] {
  const headers = [...text.matchAll(KEY_HEADER)];
  return headers.flatMap(({ index: start }, at) => {
    const limit = Math.min(start + MAX_KEY_LENGTH, headers[at + 1]?.index ?? Infinity);
    const block = text.slice(start, limit);
    // Code that only looks for the header has no key material after it.
    if (!/^[^]{0,250}?[A-Za-z\d+/]{40}/.test(block)) return [];
    const whole = /^[^]*?-----END [A-Z ]{0,40}-----/.exec(block);
    const [key] = whole ?? /^[^]{0,250}?[A-Za-z\d+/]{40}(?:[\w+/=\\]|\s+(?=\S{20}))*/.exec(block)!;
    return { start, end: start + key.length, kind: 'private key', certain: true };
  });
}

function tokensIn(text: string): Secret[] {
  return FORMATS.flatMap(({ kind, pattern }) =>
    [...text.matchAll(pattern)]
      .filter(([token]) => !PLACEHOLDER.test(token) && entropyOf(token) > 3)
      .map(({ 0: token, index }) => ({
        start: index,
        end: index + token.length,
        kind,
        certain: true,
      })),
  );
}

function guessesIn(text: string): Secret[] {
  const patterns = [...GUESSES, ['password or key', ASSIGNMENT] as const];
  return patterns.flatMap(([kind, pattern]) =>
    [...text.matchAll(pattern)].flatMap(({ indices }) => {
      const [start, end] = indices![1] ?? indices![2]!;
      return looksRandom(text.slice(start, end)) ? { start, end, kind, certain: false } : [];
    }),
  );
}

function chosenIn(text: string): Secret[] {
  return passwordsIn(text)
    .filter((span) => !PLACEHOLDER.test(slice(text, span)))
    .map((span) => ({ ...span, kind: CHOSEN, certain: false }));
}

/** Names, paths and sentences change between letters and digits seldom; random text does often. */
function looksRandom(value: string): boolean {
  if (PLACEHOLDER.test(value) || value.includes('://') || entropyOf(value) < 2.9) return false;
  const pieces = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  const inWords = pieces.filter((piece) => /^[A-Za-z]{4}/.test(piece)).join('').length;
  return /\d/.test(value) && pieces.length >= 5 && inWords < value.length * 0.55;
}

/** In bits per character. */
function entropyOf(value: string): number {
  const counts = new Map<string, number>();
  for (const character of value) counts.set(character, (counts.get(character) ?? 0) + 1);
  const shares = [...counts.values()].map((count) => count / value.length);
  return shares.reduce((sum, share) => sum - share * Math.log2(share), 0);
}
