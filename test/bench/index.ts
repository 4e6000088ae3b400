// Usage: npm run bench [-- NAME...]
// Bureau's own figures, against a scripted endpoint on loopback. Tokens are o200k.
import * as review from './review';
import * as scale from './scale';
import * as writing from './writing';

async function main(names: string[]) {
  for (const [name, measure] of Object.entries({ ...writing, ...review, ...scale })) {
    if (names.length === 0 || names.includes(name)) await measure();
  }
  // The endpoints are still listening.
  process.exit(0);
}

void main(process.argv.slice(2));
