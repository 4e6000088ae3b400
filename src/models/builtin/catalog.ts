import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { t } from '@vscode/l10n';
import envPaths from 'env-paths';

export interface Offer {
  /** What the user's settings call it. */
  spec: string;
  name: string;
  repository: string;
  file: string;
  gigabytes: number;
  /** What to expect of it. */
  note: string;
}

// Both are under Apache 2.0 and read many languages. The default follows instructions well for its
// size, and spends no time on reasoning, which a laptop's processor cannot afford.
export const OFFERS: Offer[] = [
  {
    spec: 'builtin',
    name: 'Qwen3 4B Instruct',
    repository: 'unsloth/Qwen3-4B-Instruct-2507-GGUF',
    file: 'Qwen3-4B-Instruct-2507-Q4_K_M.gguf',
    gigabytes: 2.5,
    note: t`Likely 5 to 15 minutes a report on a laptop, in 5 GB of memory.`,
  },
  {
    spec: 'builtin:small',
    name: 'Qwen3 1.7B',
    repository: 'unsloth/Qwen3-1.7B-GGUF',
    file: 'Qwen3-1.7B-Q4_K_M.gguf',
    gigabytes: 1.1,
    note: t`About twice as fast, in 3 GB, but a weaker writer and editor.`,
  },
];

/** A GGUF file, and where to get it if it is not the user's own. */
export interface Weights {
  name: string;
  path: string;
  url?: string;
}

/** Resolves what follows `builtin:`, which is nothing, `small` or the path of a file. */
export function weightsOf(variant: string, env: NodeJS.ProcessEnv): Weights {
  const offer = OFFERS.find(({ spec }) => spec === (variant ? `builtin:${variant}` : 'builtin'));
  if (!offer) return { name: basename(variant, '.gguf'), path: variant };
  const folder = env.BUREAU_MODELS_DIR || join(envPaths('bureau', { suffix: '' }).cache, 'models');
  const hub = (env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
  return {
    name: offer.name,
    path: join(folder, offer.file),
    url: `${hub}/${offer.repository}/resolve/main/${offer.file}`,
  };
}

export function needsDownload({ url, path }: Weights): boolean {
  return url !== undefined && !existsSync(path);
}
