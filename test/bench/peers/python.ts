import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/** tiktoken downloads its tables on first use. LiteLLM, which both Python peers need, ships them. */
export function offlineEnvironment(venv: string) {
  const python = readdirSync(join(venv, 'lib')).find((name) => name.startsWith('python'))!;
  const litellm = join(venv, 'lib', python, 'site-packages/litellm');
  return {
    TIKTOKEN_CACHE_DIR: join(litellm, 'litellm_core_utils/tokenizers'),
    LITELLM_LOCAL_MODEL_COST_MAP: 'True',
    LITELLM_TELEMETRY: 'False',
  };
}
