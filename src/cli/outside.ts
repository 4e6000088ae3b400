import { BureauError } from '../core/errors';
import type { OutsideChoice } from '../runtime/api';

/** The runtime checks the values, and names any that is wrong. */
export function outsideFromEnvironment(env: NodeJS.ProcessEnv): OutsideChoice {
  const list = (value = ''): string[] => value.split(/[\s,]+/).filter(Boolean);
  return {
    services: list(env.BUREAU_SEARCH?.toLowerCase()) as OutsideChoice['services'],
    key: (service: string) => Promise.resolve(env[`${service.toUpperCase()}_API_KEY`]),
    searxng: env.BUREAU_SEARXNG_URL || undefined,
    mcp: serversIn(env.BUREAU_MCP),
    allow: list(env.BUREAU_ALLOW_SITES),
    deny: list(env.BUREAU_DENY_SITES),
    hosts: list(env.BUREAU_PRIVATE_HOSTS),
  };
}

function serversIn(json: string | undefined): OutsideChoice['mcp'] {
  try {
    return JSON.parse(json || '{}') as OutsideChoice['mcp'];
  } catch {
    throw new BureauError(
      'setup',
      'BUREAU_MCP must be JSON, such as {"docs":{"command":"docs-server"}}.',
    );
  }
}
