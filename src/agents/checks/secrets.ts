import { t } from '@vscode/l10n';
import { worded } from '../../core/finding';
import { CHOSEN, secretsIn } from '../../text/code/secrets';
import { slice } from '../../text/span';
import type { Check } from './check';

/** The other kinds go by the name of a product or a standard. */
const KINDS: Record<string, string> = {
  'private key': t`private key`,
  'password in a URL': t`password in a URL`,
  'password or key': t`password or key`,
};

/** Secrets that the change brings in. Models see them masked. */
export const secrets: Check = ({ page, before }) =>
  secretsIn(page.text)
    // Most of these are in tests, so a reviewer judges them.
    .filter(({ kind }) => kind !== CHOSEN)
    .filter((secret) => !before?.includes(slice(page.text, secret)))
    .map(({ start, end, kind, certain }) => ({
      level: certain ? 'must' : 'should',
      dimension: 'security',
      span: { start, end },
      ...worded(
        certain
          ? t`This is a secret (${KINDS[kind] ?? kind}). Take it out of the code, and replace it if it has been shared.`
          : t`This looks like a secret (${KINDS[kind] ?? kind}). Take it out of the code, and replace it if it has been shared.`,
        `This ${certain ? 'is' : 'looks like'} a secret (${kind}). Take it out of the code, and replace it if it has been shared.`,
      ),
    }));
