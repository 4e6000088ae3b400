import { messageOf } from '../core/errors';
import { BuiltinBackend } from '../models/builtin/backend';
import { needsDownload } from '../models/builtin/catalog';
import { checkModel } from '../models/check';
import { backendOf, lineupOf, type Host } from '../models/lineup';
import { Model } from '../models/model';
import { hostOf } from './environment';

interface Check {
  name: string;
  ok: boolean;
  detail: string;
}

const PATIENCE = 120_000;

/** Tries every model that the environment names, and says what is wrong with each. */
export async function doctor(env: NodeJS.ProcessEnv): Promise<{ ok: boolean; checks: Check[] }> {
  const host = hostOf(env);
  const settings = await check('Settings', () => Promise.resolve(describeSettings(host, env)));
  const checks = [settings];
  if (settings.ok) {
    const { model, roles, fallbacks } = host.settings();
    for (const spec of new Set([model, ...Object.values(roles), ...fallbacks])) {
      checks.push(await check(`Model ${spec}`, () => tryModel(spec, host)));
    }
  }
  return { ok: checks.every(({ ok }) => ok), checks };
}

async function check(name: string, run: () => Promise<string>): Promise<Check> {
  try {
    return { name, ok: true, detail: await run() };
  } catch (error) {
    return { name, ok: false, detail: messageOf(error) };
  }
}

function describeSettings(host: Host, env: NodeJS.ProcessEnv): string {
  const [{ backend }] = lineupOf(host)('');
  const names = ['OPENAI_API_KEY', 'HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY'];
  const set = names.filter((name) => env[name] ?? env[name.toLowerCase()]);
  return `${backend.name} at ${backend.endpoint}${set.length > 0 ? `, with ${set.join(', ')}` : ''}`;
}

async function tryModel(spec: string, host: Host): Promise<string> {
  const backend = backendOf(spec, host.settings(), host);
  if (backend instanceof BuiltinBackend && needsDownload(backend.options.weights)) {
    return `Not tried: the first ticket will download it to ${backend.options.weights.path}.`;
  }
  const signal = AbortSignal.timeout(PATIENCE);
  try {
    return await checkModel(new Model(backend), signal);
  } catch (error) {
    throw signal.aborted ? new Error(`No answer came in ${PATIENCE / 1000} s.`) : error;
  }
}
