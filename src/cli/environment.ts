import * as z from 'zod';
import { BureauError } from '../core/errors';
import type { Models } from '../core/ports';
import { BuiltinBackend } from '../models/builtin/backend';
import { weightsOf } from '../models/builtin/catalog';
import { ENGINE } from '../models/builtin/presence';
import { createModels } from '../models/ladder';
import { lineupOf, type Host, type ModelSettings } from '../models/lineup';
import { patientFetch } from '../models/network';
import { PROVIDER_IDS, providerAt, PROVIDERS } from '../models/providers';

export function modelsFromEnvironment(env: NodeJS.ProcessEnv): Models {
  return createModels(lineupOf(hostOf(env)));
}

export function hostOf(env: NodeJS.ProcessEnv): Host {
  const fetch = patientFetch(env);
  return {
    settings: () => settingsOf(env),
    key: (origin) => Promise.resolve(keyFor(origin, env)),
    fetch,
    schemes: {
      builtin(variant, window) {
        return new BuiltinBackend({
          weights: weightsOf(variant, env),
          engine: ENGINE,
          fetch,
          window,
        });
      },
    },
    advice:
      'Set BUREAU_MODEL, with OPENAI_BASE_URL and OPENAI_API_KEY as needed. ' +
      'BUREAU_MODEL=builtin needs neither.',
  };
}

function settingsOf(env: NodeJS.ProcessEnv): ModelSettings {
  const read = <T>(name: string, schema: z.ZodType<T>, expected: string): T | undefined => {
    if (!env[name]) return undefined;
    const { success, data } = schema.safeParse(env[name]);
    if (success) return data;
    throw new BureauError('setup', `${name} is "${env[name]}", but must be ${expected}.`);
  };
  const roles = listOf(env.BUREAU_ROLE_MODELS).map((pair): [string, string] => {
    const [, role, model] = /^([^=\s]+)\s*=\s*(.+)$/.exec(pair) ?? [];
    if (role && model) return [role, model];
    throw new BureauError('setup', `BUREAU_ROLE_MODELS holds "${pair}", which is not ROLE=MODEL.`);
  });
  return {
    model: env.BUREAU_MODEL?.trim() ?? '',
    endpoint: env.OPENAI_BASE_URL ?? '',
    provider: read('BUREAU_PROVIDER', z.enum(PROVIDER_IDS), `one of ${PROVIDER_IDS.join(', ')}`),
    window: read('BUREAU_WINDOW', z.coerce.number().int().min(1024), 'a token count from 1024'),
    roles: Object.fromEntries(roles),
    fallbacks: listOf(env.BUREAU_FALLBACKS),
  };
}

/** OPENAI_API_KEY belongs to OPENAI_BASE_URL. Any other origin gets its provider's key, or none. */
function keyFor(origin: string, env: NodeJS.ProcessEnv): string | undefined {
  const main = URL.parse(env.OPENAI_BASE_URL || PROVIDERS.openai.url)?.origin;
  if (origin === main && env.OPENAI_API_KEY) return env.OPENAI_API_KEY;
  const { keyVariable } = PROVIDERS[providerAt(origin)];
  return keyVariable && env[keyVariable];
}

function listOf(value = ''): string[] {
  const items = value.split(',').map((item) => item.trim());
  return items.filter(Boolean);
}
