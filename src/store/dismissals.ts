import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from './folder';

// The fingerprints of dismissed findings, one to a line. The version is in the file's name.

const NAME = 'dismissed.v1.txt';

export function dismissals(state: string): string[] {
  const file = join(state, NAME);
  return existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
}

export function rememberDismissal(state: string, fingerprint: string): void {
  appendFileSync(join(makeFolder(state), NAME), `${fingerprint}\n`);
}
