import { t } from '@vscode/l10n';
import { BureauError } from '../core/errors';
import type { Backend } from './backend';
import type { Lineup } from './ladder';
import { Model } from './model';
import type { Endpoint, Fetch } from './network';
import { type ProviderId, providerAt, PROVIDERS } from './providers';
import { ServerBackend } from './server';

/** The user's models. Each is `NAME`, `NAME@URL`, or `SCHEME:REST` for one that needs no server. */
export interface ModelSettings {
  model: string;
  /** Where a bare name is served. */
  endpoint: string;
  /** What serves that endpoint, where its address does not tell. */
  provider?: ProviderId;
  /** The context window of the main model. */
  window?: number;
  roles: Record<string, string>;
  fallbacks: string[];
}

/** What the editor and the terminal each supply in their own way. */
export interface Host {
  /** Read for each call, so that a change applies to running tickets. */
  settings(): ModelSettings;
  key(origin: string): Promise<string | undefined>;
  fetch: Fetch;
  /** Opens the models that need no server, by scheme. */
  schemes: Record<string, (rest: string, window?: number) => Backend>;
  /** Tells the user how to choose a model. */
  advice: string;
}

export function lineupOf(host: Host): Lineup {
  // A model is kept for as long as its settings are, with all that was learned about it.
  const opened = new Map<string, Model>();
  return (role, preferred) => {
    const settings = host.settings();
    const open = (spec: string): Model => {
      const id = JSON.stringify([spec, settings.endpoint, settings.provider, settings.window]);
      const model = opened.get(id) ?? new Model(backendOf(spec, settings, host));
      opened.set(id, model);
      return model;
    };
    const first =
      (Object.hasOwn(settings.roles, role) && settings.roles[role]) ||
      besideMain(preferred, settings, host);
    if (!first) {
      throw new BureauError('setup', t`No model is chosen. ${host.advice}`, {
        type: 'choose-model',
      });
    }
    const fallbacks = [...new Set(settings.fallbacks)].filter((spec) => spec !== first);
    return [open(first), ...fallbacks.map(open)];
  };
}

/** A role's file may come from a clone, so the model that it names is asked for only where the main one is. */
function besideMain(name: string | undefined, { model }: ModelSettings, { schemes }: Host): string {
  const hasNoServer = Object.keys(schemes).some((scheme) => `${model}:`.startsWith(`${scheme}:`));
  return !name || !model || hasNoServer ? model : name + (/@https?:\/\/.+$/.exec(model)?.[0] ?? '');
}

export function backendOf(spec: string, settings: ModelSettings, host: Host): Backend {
  const window = spec === settings.model ? settings.window : undefined;
  for (const [scheme, open] of Object.entries(host.schemes)) {
    if (`${spec}:`.startsWith(`${scheme}:`)) return open(spec.slice(scheme.length + 1), window);
  }
  const [, name = spec, address] = /^(.+?)@(https?:\/\/.+)$/.exec(spec) ?? [];
  const main = settings.endpoint || PROVIDERS.openai.url;
  const endpoint = endpointAt(address ?? main, host);
  const told = (address ?? main) === main ? settings.provider : undefined;
  return new ServerBackend(name, endpoint, told ?? providerAt(endpoint.url), window);
}

export function endpointAt(address: string, host: Pick<Host, 'key' | 'fetch'>): Endpoint {
  const problem = problemWithAddress(address);
  if (problem) throw new BureauError('setup', problem, { type: 'choose-model' });
  const { origin, pathname } = new URL(address);
  const path = pathname.replace(/\/+$/, '').replace(/\/chat\/completions$/, '');
  const key = async (): Promise<string | undefined> => (await host.key(origin))?.trim();
  return { url: origin + path, key, fetch: host.fetch };
}

export function problemWithAddress(address: string): string | undefined {
  if (!/^\s*https?:\/\//i.test(address) || !URL.canParse(address)) {
    return t`The endpoint "${address}" is not a URL such as https://example.com/v1.`;
  }
  const { username, password, search } = new URL(address);
  if (username || password || search) {
    return t`An endpoint cannot hold a password or a query. Give the base URL, and the key by itself.`;
  }
  return undefined;
}
