import { t } from '@vscode/l10n';
import { worded, type Level } from '../../core/finding';
import { CHOSEN, secretsIn, type Secret } from '../../text/code/secrets';
import { slice } from '../../text/span';
import type { Check } from './check';

/** The other kinds go by the name of a product or a standard. */
const KINDS: Record<string, string> = {
  'private key': t`private key`,
  'password in a URL': t`password in a URL`,
  'password or key': t`password or key`,
};

/** The secrets that code reports: those that the change brings in. Models see them masked. */
export function newSecrets(text: string, before: string | null): (Secret & { level: Level })[] {
  // Most chosen passwords are in tests, so a reviewer judges them.
  return secretsIn(text)
    .filter((secret) => secret.kind !== CHOSEN && !before?.includes(slice(text, secret)))
    .map((secret) => ({ ...secret, level: secret.certain ? 'must' : 'should' }));
}

export const secrets: Check = ({ page, before }) =>
  newSecrets(page.text, before).map(({ start, end, kind, certain, level }) => ({
    level,
    dimension: 'security',
    span: { start, end },
    ...worded(
      certain
        ? t`This is a secret (${KINDS[kind] ?? kind}). Take it out of the code, and replace it if it has been shared.`
        : t`This looks like a secret (${KINDS[kind] ?? kind}). Take it out of the code, and replace it if it has been shared.`,
      `This ${certain ? 'is' : 'looks like'} a secret (${kind}). Take it out of the code, and replace it if it has been shared.`,
    ),
  }));
