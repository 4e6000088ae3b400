import { secretsIn } from '../../text/code/secrets';
import { slice } from '../../text/span';
import type { Check } from './check';

/** Secrets that the change brings in. Models see them masked. */
export const secrets: Check = ({ page, before }) =>
  secretsIn(page.text)
    .filter((secret) => !before?.includes(slice(page.text, secret)))
    .map(({ start, end, kind, certain }) => ({
      level: certain ? 'must' : 'should',
      dimension: 'security',
      span: { start, end },
      message: `This ${certain ? 'is' : 'looks like'} a secret (${kind}). Take it out of the code, and replace it if it has been shared.`,
    }));
